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
  love.math.setRandomSeed(1)
  love.mousepressed(420, 300, 1)
  love.mousemoved(420, 560, 0, 260)
  love.mousereleased()
  love.keypressed "d"
  love.keypressed "space"
  play(2.5)
  screenshot "editor.png"
  for _ = 1, 300 do
    update(stage() == first and 1 / 60 or 0)
  end
  assert(stage() ~= first, "the walker did not reach the goal")
  love.keypressed "t"
  for _, leg in ipairs { { 0, 0, 3 }, { 1, -0.1, 1.6 }, { 0.1, -1, 0.9 }, { -1, -0.35, 0.8 } } do
    stage().stick = function()
      return leg[1], leg[2]
    end
    play(leg[3])
  end
  screenshot "arena.png"
  local function fight()
    for _ = 1, 5 do
      play(1)
      love.keypressed "space"
    end
    return stage().world:checksum()
  end
  love.keypressed "m"
  love.filesystem.setIdentity "gridpath-tour" -- so that it leaves the player's quick save alone
  love.keypressed "f5"
  local checksum = fight()
  love.keypressed "f9"
  assert(fight() == checksum, "the fight went differently after a quick load")
  screenshot "fight.png"
  love.event.quit()
end
