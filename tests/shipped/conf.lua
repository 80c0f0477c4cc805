function love.conf(settings)
  settings.identity = "shipped"
  for _, name in ipairs { "audio", "sound", "graphics", "window", "joystick" } do
    settings.modules[name] = false
  end
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end
