-- Plays both stages through the game's own callbacks, and saves a screenshot of each.
---@param folder string
---@param update fun(dt: number)
---@param stage fun(): table
return function(folder, update, stage)
  local function play(seconds)
    for _ = 1, seconds * 60 do
      update(1 / 60)
    end
  end
  local function screenshot(name)
    love.graphics.captureScreenshot(function(image)
      local file = assert(io.open(folder .. "/" .. name, "wb"))
      file:write(image:encode("png"):getString())
      file:close()
    end)
    coroutine.yield()
  end

  local first = stage()
  love.mousepressed(420, 300, 1)
  love.mousemoved(420, 560, 0, 260)
  love.mousereleased()
  love.keypressed "d"
  love.keypressed "space"
  play(2.5)
  screenshot "editor.png"
  play(5)
  assert(stage() ~= first, "the walker did not reach the goal")
  love.keypressed "m"
  love.mousepressed(250, 200, 1)
  play(6)
  screenshot "chase.png"
  love.event.quit()
end
