-- Workers who carry goods from a mine to a depot, through a corridor between two halls.
local gridpath = require "gridpath"
local scene = require "spec.support.scene"

-- Gives the world, and a function that plays it for some minutes and gives deliveries a minute.
return function(corridor_width, count, teams)
  local grid, deliveries = scene.halls(50, 21, corridor_width), 0
  grid:set(5, 11, "wall")
  grid:set(45, 11, "wall")
  local world, places = gridpath.world(grid), scene.block(8, 3, 6, 17)
  local function go(me, x)
    repeat
    until me:go_to(x, 11, { within = 1 }) == "arrived"
  end
  for i = 1, count do
    world:spawn({ at = places[i], team = i % (teams or 1) + 1 }):run(function(me)
      while true do
        go(me, 45)
        me:wait(1)
        go(me, 5)
        deliveries = deliveries + 1
        me:wait(0.2)
      end
    end)
  end
  return world,
    function(minutes)
      deliveries = 0
      scene.play(world, 60 * minutes, nil, 1 / 20)
      return deliveries / minutes
    end
end
