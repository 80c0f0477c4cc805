local core = require "gridpath.core"
local grids = require "gridpath.grids"
local new_world = require "gridpath.world"

---A new world on a new grid, from what `world:save` gave.
---@param data string
---@param options gridpath.LoadOptions?
---@return gridpath.World world
---@return any extra
return function(data, options)
  local width, height, numbering, grid_options, is_free = core.read_setup(data)
  local grid = grids.blank(width, height, grid_options, numbering)
  local world = new_world(grid, { movement = is_free and "free" or "cells" })
  return world, world:restore(data, options)
end
