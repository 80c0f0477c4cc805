-- For save.c. Any error of the loader must be one of its own.
local gridpath = require "gridpath"

local OPTIONS = { known = dofile("spec/support/keepsake.lua").known }

local function look_at(world)
  for _, agent in ipairs(world:agents()) do
    agent:route()
    agent:get "velocity"
    agent:get "blocker"
    agent:last_seen()
    agent:outcome()
    agent:sees(world:agents()[1])
  end
end

return function(data)
  local ok, world = pcall(gridpath.load, data, OPTIONS)
  if not ok then
    assert(world:find "the save" or world:find "not a saved world", world)
    return
  end
  local grid = world:grid()
  world:on("finish", function() end)
  world:on("enter", function() end)
  look_at(world)
  for _, dt in ipairs { 1 / 60, 0.1, 0.5 } do
    pcall(world.tick, world, dt) -- a script may fail on what its memory now holds
  end
  look_at(world)
  world:checksum()
  if #data % 8 == 0 then
    world:restore(data, OPTIONS)
  end
  grid:close()
end
