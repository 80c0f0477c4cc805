-- Maps held in Lua tables, with one value a cell.
local check = require "gridpath.check"
local core = require "gridpath.core"
local grids = require "gridpath.grids"
local text_maps = require "gridpath.maps.text"

local table_maps = {}

local OPTIONS = grids.option_names("legend", "flip_y")

---@param options table
---@return table<any, integer> numbers
---@return table numbering
local function read_legend(options)
  local numbering = grids.number_terrains(options.terrains)
  local defaults = { [0] = "floor", "wall", ["0"] = "floor", ["1"] = "wall" }
  defaults["."], defaults["#"] = "floor", "wall"
  for _, name in ipairs(numbering) do
    defaults[name] = name
  end
  return grids.read_legend(defaults, options.legend, numbering), numbering
end

---@param value any
---@param y integer
---@param x integer
local function refuse_value(value, y, x)
  if value == nil then
    check.fail("row %d, column %d is missing; the map must have no holes", y, x)
  end
  local example = type(value) == "boolean" and '[true] = "wall", [false] = "floor"'
    or ('[%s] = "wall"'):format(core.describe(value))
  local format = "row %d, column %d has the unknown value %s; say what it is, as in legend = { %s }"
  check.fail(format, y, x, core.describe(value), example)
end

-- The length operator is of no use where there may be holes. A list starts at 1, or lower.
---@param list table
---@return integer first
---@return integer last
local function extent(list)
  local first, last = 1, -math.huge
  for key in next, list do
    if type(key) == "number" and key % 1 == 0 then
      first, last = math.min(first, key), math.max(last, key)
    end
  end
  return first, math.max(last, first - 1) --[[@as integer]]
end

---@param rows table
---@param y integer
---@return table
local function row_at(rows, y)
  local row = rawget(rows, y)
  if type(row) == "string" then
    return text_maps.characters(row)
  elseif type(row) ~= "table" then
    local hint = type(row) == "number" and "; from_array reads a flat list" or ""
    check.fail("row %d must be a list of cells, not %s%s", y, core.describe(row), hint)
  end
  return row
end

---A grid from `rows[y][x]`: 0 is floor and 1 is wall. Cells keep the rows' own numbering.
---@param rows table
---@param options gridpath.MapOptions?
---@return gridpath.Grid
function table_maps.from_rows(rows, options)
  local given = check.options(options, OPTIONS)
  local numbers, numbering = read_legend(given)
  local top, bottom = extent(check.type(rows, "rows", "table"))
  if bottom < top then
    check.fail "the map is empty: rows has none"
  end
  local left, right = extent(row_at(rows, top))
  local width, packed = right - left + 1, {}
  core.check_size(width, bottom - top + 1)
  for y = top, bottom do
    local row = row_at(rows, y)
    local bytes, x = core.pack(row, left, width, numbers)
    if not bytes or #row > right or row[left - 1] ~= nil or row[right + 1] ~= nil then
      local first, last = extent(row)
      if x and x <= last then
        refuse_value(rawget(row, x), y, x)
      end
      text_maps.check_row_length(y, last - first + 1, width)
    end
    packed[y - top + 1] = bytes
  end
  return (grids.from_numbers(packed, grids.with({ origin = { left, top } }, given), numbering))
end

---A grid from one flat list, row after row: 0 is floor and 1 is wall.
---@param values table
---@param width integer
---@param options gridpath.MapOptions?
---@return gridpath.Grid
function table_maps.from_array(values, width, options)
  local given = check.options(options, OPTIONS)
  local numbers, numbering = read_legend(given)
  local first, last = extent(check.type(values, "values", "table"))
  core.check_size(width, 1)
  local count, packed = last - first + 1, {}
  if count == 0 then
    check.fail "the map is empty: values has none"
  end
  local height = math.ceil(count / width)
  core.check_size(width, height)
  for y = 1, height do
    local start = first + (y - 1) * width
    local bytes, index = core.pack(values, start, width, numbers)
    if not bytes and index > last then
      text_maps.check_row_length(y, index - start, width)
    elseif not bytes then
      refuse_value(rawget(values, index), y, index - start + 1)
    end
    packed[y] = bytes
  end
  return (grids.from_numbers(packed, given, numbering))
end

return table_maps
