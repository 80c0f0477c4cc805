-- Plays in LÖVE's main thread, or in three others at once.
function love.load(arguments)
  local threads = {}
  for i = 1, arguments[1] == "threads" and 3 or 0 do
    threads[i] = love.thread.newThread "play.lua"
    threads[i]:start()
  end
  for _, thread in ipairs(threads) do
    thread:wait()
    assert(not thread:getError(), thread:getError())
  end
  if not threads[1] then
    require "play"
  end
  love.event.quit()
end
