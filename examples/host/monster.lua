-- What the C host loads. It returns the function that the host calls on each step.
local gridpath = require "gridpath"

local grid, marks = gridpath.from_text(
  [[
  ###########
  #H...#....#
  #....#..O.#
  #.........#
  ###########]],
  { marks = "HO" }
)

local world, blows = gridpath.world(grid), 0
local hero = assert(world:spawn { at = marks.H[1], solid = false })
local orc = assert(world:spawn { at = marks.O[1], speed = 4 })

orc:run(function(me)
  while me:chase(hero) == "arrived" do
    blows = blows + 1
    me:wait(0.5)
  end
end)

---The host moves its player freely, and tells the world which cell that is in.
---@param dt number
---@param player_x number
---@param player_y number
---@return number x, number y, integer blows
return function(dt, player_x, player_y)
  local x, y = grid:to_cell(player_x, player_y)
  if x and y then
    hero:place(x, y --[[@as integer]])
  end
  world:tick(dt)
  local orc_x, orc_y = grid:to_world(orc:position())
  return orc_x, orc_y, blows
end
