-- Making grids, and what the map readers share.
local check = require "gridpath.check"
local core = require "gridpath.core"

local grids = {}

local GRID_OPTIONS = {
  "diagonal",
  "diagonal_cost",
  "terrains",
  "origin",
  "cell_size",
  "offset",
  "hex",
  "hex_side",
  "isometric",
}

---The names of the options of every grid, and some more.
---@param ... string
---@return string[]
function grids.option_names(...)
  local names = { ... }
  for _, name in ipairs(GRID_OPTIONS) do
    names[#names + 1] = name
  end
  return names
end

---Terrains' numbers by name, and names by number. They are sorted, so that replays match.
---@param terrains table<string, gridpath.Terrain>?
---@return table
function grids.number_terrains(terrains)
  local numbering = {}
  for name, terrain in pairs(check.optional(terrains, "terrains", "table") or {}) do
    check.type(name, "a terrain's name", "string")
    check.type(terrain, "the terrain " .. core.describe(name), "table")
    if name ~= "floor" and name ~= "wall" then
      numbering[#numbering + 1] = name
    end
  end
  table.sort(numbering, core.precedes)
  table.insert(numbering, 1, "wall")
  table.insert(numbering, 1, "floor")
  for number, name in ipairs(numbering) do
    numbering[name] = number
  end
  return numbering
end

---@param numbering table
---@param name any
---@param source string what gave the name
---@return integer
function grids.terrain_number(numbering, name, source)
  local number = type(name) == "string" and numbering[name]
  if not number then
    local format = "%s gives %s, which is no terrain; use %s, or add it to the option terrains"
    check.fail(format, source, core.describe(name), check.list(numbering))
  end
  return number --[[@as integer]]
end

---The terrain number for each character or value.
---@param defaults table<any, string>
---@param legend table<any, string>?
---@param numbering table
---@return table<any, integer>
function grids.read_legend(defaults, legend, numbering)
  local numbers = {}
  for _, source in ipairs { defaults, check.optional(legend, "legend", "table") } do
    for value, name in pairs(source) do
      numbers[value] = grids.terrain_number(numbering, name, "the legend")
    end
  end
  return numbers
end

---A copy of the options, with more.
---@param options table
---@param more table
---@return table
function grids.with(options, more)
  local merged = {}
  for _, source in ipairs { options, more } do
    for name, value in pairs(source) do
      merged[name] = value
    end
  end
  return merged
end

---@param width integer
---@param height integer
---@param options table
---@param numbering table?
---@return gridpath.Grid
function grids.blank(width, height, options, numbering)
  numbering = numbering or grids.number_terrains(options.terrains)
  return core.new_grid(width, height, options, numbering, options.terrains or {})
end

---Joins rows of one byte a cell, in the order that `flip_y` asks for.
---@param rows string[]
---@param options table
---@return string
function grids.join(rows, options)
  if not check.optional(options.flip_y, "flip_y", "boolean") then
    return table.concat(rows)
  end
  local flipped = {}
  for i, row in ipairs(rows) do
    flipped[#rows + 1 - i] = row
  end
  return table.concat(flipped)
end

---@param rows string[] with a terrain number in each byte
---@param options table
---@param numbering table
---@return gridpath.Grid
function grids.from_numbers(rows, options, numbering)
  local grid = grids.blank(#rows[1], #rows, options, numbering)
  core.write(grid, grids.join(rows, options))
  return grid
end

---A grid that is all floor.
---@param width integer
---@param height integer
---@param options gridpath.GridOptions?
---@return gridpath.Grid
function grids.grid(width, height, options)
  return (grids.blank(width, height, check.options(options, GRID_OPTIONS)))
end

local MAZE_OPTIONS = grids.option_names("seed", "algorithm", "loops")

---A maze with a wall all round. Both sides must be odd.
---@param width integer
---@param height integer
---@param options gridpath.MazeOptions?
---@return gridpath.Grid
function grids.maze(width, height, options)
  local grid = grids.blank(width, height, check.options(options, MAZE_OPTIONS))
  core.carve(grid, options)
  return grid
end

-- It asks for every cell before it changes any, so an error leaves the grid as it was.
---@param grid gridpath.Grid
---@param terrain_at fun(x: integer, y: integer): string?
function core.methods.grid.paint(grid, terrain_at)
  local min_x, min_y, max_x, max_y = core.methods.grid.bounds(grid)
  check.type(terrain_at, "fn", "function")
  local numbering = core.own(grid).terrains
  local numbers = { [false] = 0 }
  for number, name in ipairs(numbering) do
    numbers[name] = number
  end
  local rows, names = {}, {}
  for y = min_y, max_y do
    for x = min_x, max_x do
      names[x - min_x + 1] = terrain_at(x, y) or false
    end
    local row, column = core.pack(names, 1, max_x - min_x + 1, numbers)
    if not row then
      local source = ("at %d, %d, the function"):format(min_x + column - 1, y)
      grids.terrain_number(numbering, names[column], source)
    end
    rows[#rows + 1] = row
  end
  core.write(grid, table.concat(rows))
end

return grids
