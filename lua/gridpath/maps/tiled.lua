-- Maps made with Tiled, from its Lua export or its decoded JSON.
local check = require "gridpath.check"
local core = require "gridpath.core"
local data = require "gridpath.maps.tiled_data"
local files = require "gridpath.maps.files"
local grids = require "gridpath.grids"
local lay_tiles = require "gridpath.maps.tiled_tiles"
local new_rule = require "gridpath.maps.tiled_rule"
local new_space = require "gridpath.maps.tiled_space"
local read_objects = require "gridpath.maps.tiled_objects"

local OPTIONS =
  grids.option_names("layers", "properties", "terrain", "tilesets", "load", "legend", "flip_y")

---The area in Tiled's tiles. An infinite map covers its chunks.
---@param map table
---@param layers gridpath.TiledLayer[]
---@return gridpath.TileBlock
local function area_of(map, layers)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, layer in ipairs(layers) do
    for _, block in ipairs(layer.source.chunks and data.blocks(layer) or {}) do
      left, right = math.min(left, block.x), math.max(right, block.x + block.width)
      top, bottom = math.min(top, block.y), math.max(bottom, block.y + block.height)
    end
  end
  local area = left < right and { x = left, y = top, width = right - left, height = bottom - top }
    or { x = 0, y = 0, width = map.width, height = map.height }
  core.check_size(area.width, area.height)
  area.width, area.height = math.floor(area.width), math.floor(area.height)
  return area
end

---@param rule gridpath.TiledRule
---@param area gridpath.TileBlock
---@return gridpath.Grid grid
---@return gridpath.MapObject[] objects
local function read(rule, area)
  local space, names, rows = rule.space, lay_tiles(rule, area), {}
  local numbering = grids.number_terrains(rule.terrains)
  for row = 1, space.height do
    rows[row] = core.pack(names, (row - 1) * space.width + 1, space.width, numbering)
  end
  local grid =
    grids.from_numbers(rows, grids.with(space.options, { terrains = rule.terrains }), numbering)
  return grid, read_objects(rule, grid)
end

---A grid from a Tiled map. What has a true `solid`, `collides` or `collidable` property blocks. Where
---nothing has, a layer with a name such as "walls" does, or else the tiles' collision shapes.
---@param map table
---@param options gridpath.TiledOptions?
---@return gridpath.Grid grid
---@return gridpath.MapObject[] objects
return function(map, options)
  local given = files.check_options(options, OPTIONS)
  if type(files.check_table(map, "map").layers) ~= "table" then
    check.fail "map must be the table of a Tiled map, from its Lua export or its decoded JSON, but it has no layers"
  end
  local layers = data.layers(map)
  local area = area_of(map, layers)
  local rule = new_rule(map, layers, new_space(map, area, given), given)
  local grid, objects = read(rule, area)
  if not rule:has_made_walls() and not given.layers and not given.properties then
    local has_names = rule:go_by_names()
    rule.all_shapes_block = not has_names and rule.has_shapes
    if has_names or rule.all_shapes_block then
      grid:close()
      grid, objects = read(rule, area)
    end
  end
  if not next(rule.made) and not rule:has_blocking_layer() then
    rule:fail(
      "nothing in the map is blocked. In Tiled, give the wall tiles or their layer the property %s = true, "
        .. 'or name the layers that block, as in layers = { "walls" }. If a class gives the property, '
        .. "export with --resolve-types-and-properties",
      core.describe(rule.blocking_properties[1] or "solid")
    )
  end
  return grid, objects
end
