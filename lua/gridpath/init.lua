-- Grids, paths, and agents that chase moving targets.
local name = (... or "gridpath"):gsub("[./]init$", "")
require(name .. ".locate")(name)

local core = require "gridpath.core"
core.mark_library()

local grids = require "gridpath.grids"
local tables = require "gridpath.maps.tables"
local text = require "gridpath.maps.text"
require "gridpath.describe"

local gridpath = {
  _VERSION = "0.2.0",
  grid = grids.grid,
  maze = grids.maze,
  from_text = text.from_text,
  from_movingai = text.from_movingai,
  from_rows = tables.from_rows,
  from_array = tables.from_array,
  from_tiled = require "gridpath.maps.tiled",
  from_ldtk = require "gridpath.maps.ldtk",
  world = require "gridpath.world",
  load = require "gridpath.load",
  states = require "gridpath.states",
  methods = require "gridpath.methods",
  behaviours = require "gridpath.behaviours",
  draw = require "gridpath.draw",
}

package.loaded.gridpath = gridpath -- so that a copy under libs answers to its plain name too
return gridpath
