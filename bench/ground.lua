-- Dearer ground for the benchmark maps, which have none.
local new_random = require "spec.support.random"

local ground = {}

ground.TERRAINS = { mud = { cost = 2 }, swamp = { cost = 5 } }

---Patches of dearer ground on about a quarter of the floor.
---@param grid gridpath.Grid
function ground.add_patches(grid)
  local random, width, height = new_random(1), grid:size()
  for _ = 1, width * height / 500 do
    local left, top = random:cell(grid)
    local side, terrain = random:between(3, 20), random:pick { "mud", "swamp" }
    for i = 0, side * side - 1 do
      local x, y = left + i % side, top + math.floor(i / side)
      if grid:is_open(x, y) then
        grid:set(x, y, terrain)
      end
    end
  end
end

---Dearer ground on two cells in five.
---@param grid gridpath.Grid
function ground.add_noise(grid)
  local random = new_random(3)
  grid:paint(function(x, y)
    return grid:is_open(x, y) and random:pick { "floor", "floor", "floor", "mud", "swamp" } or nil
  end)
end

return ground
