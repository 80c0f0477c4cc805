-- Maps made with Tiled, from its Lua export or its decoded JSON.
local check = require "gridpath.check"
local core = require "gridpath.core"
local data = require "gridpath.maps.tiled_data"
local grids = require "gridpath.grids"
local new_rule = require "gridpath.maps.tiled_rule"
local read_object = require "gridpath.maps.tiled_objects"
local shapes = require "gridpath.maps.shapes"

local OPTIONS =
  grids.option_names("layers", "properties", "terrain", "tilesets", "legend", "flip_y")

---@param map any
local function check_map(map)
  if type(map) ~= "table" or type(map.layers) ~= "table" then
    local format =
      "map must be the table of a Tiled map, from its Lua export or its decoded JSON, not %s"
    check.fail(format, type(map) == "table" and "a table without layers" or core.describe(map))
  elseif map.orientation and map.orientation ~= "orthogonal" and map.orientation ~= "isometric" then
    local format =
      "the map's orientation is %s; in Tiled, Map Properties > Orientation must be Orthogonal or Isometric"
    check.fail(format, core.describe(map.orientation))
  end
  core.check_number(map.tilewidth, "the map's tilewidth", 1e-3, 1e9)
  core.check_number(map.tileheight, "the map's tileheight", 1e-3, 1e9)
end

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
---@param layer gridpath.TiledLayer
---@param area gridpath.TileBlock
---@param names string[] each cell's terrain, row by row
local function lay_tiles(rule, layer, area, names)
  local terrains, yields, blocked = {}, {}, {}
  for _, block in ipairs(data.blocks(layer)) do
    local left, top = block.x - area.x, block.y - area.y
    if
      left < 0
      or top < 0
      or left + block.width > area.width
      or top + block.height > area.height
    then
      check.fail("the layer %s reaches beyond the map", core.describe(layer.name))
    end
    local gids = data.gids(layer, block)
    for row = 0, block.height - 1 do
      local shift = (top + row) * area.width + left - row * block.width
      for i = row * block.width + 1, (row + 1) * block.width do
        local gid = gids[i]
        local terrain = terrains[gid]
        if terrain == nil then
          local found, gives_way = rule:terrain_of(layer, gid)
          terrain, terrains[gid], yields[gid] = found, found or false, gives_way
        end
        if terrain then
          local below = names[i + shift]
          if blocked[below] == nil then
            blocked[below] = rule:blocks(below)
          end
          names[i + shift] = yields[gid] and blocked[below] and below or terrain
        end
      end
    end
  end
end

---@param options table
---@param area gridpath.TileBlock
---@param tile_size number[]
---@return table
local function layout(options, area, tile_size)
  local given = grids.with({ cell_size = tile_size }, options)
  local unit = grids.blank(1, 1, given) -- reads and checks the caller's units
  local first_x, first_y = unit:bounds()
  local top = options.flip_y and area.y ~= 0 and -area.y - area.height or area.y
  local origin = { first_x + area.x, first_y + top }
  return grids.with(
    given,
    { origin = origin, offset = { unit:to_world(origin[1] - 0.5, origin[2] - 0.5) } }
  )
end

---@param rule gridpath.TiledRule
---@param area gridpath.TileBlock
---@param options table
---@return gridpath.Grid grid
---@return boolean has_walls
local function read_tiles(rule, area, options)
  local names, rows = {}, {}
  for i = 1, area.width * area.height do
    names[i] = "floor"
  end
  for _, layer in ipairs(rule.layers) do
    if layer.source.type == "tilelayer" then
      lay_tiles(rule, layer, area, names)
    end
  end
  options.terrains = rule.terrains
  local numbering = grids.number_terrains(rule.terrains)
  for row = 1, area.height do
    rows[row] = core.pack(names, (row - 1) * area.width + 1, area.width, numbering)
  end
  local grid, cells = grids.from_numbers(rows, options, numbering), table.concat(rows)
  for number, name in ipairs(numbering) do
    if rule:blocks(name) and cells:find(string.char(number), 1, true) then
      return grid, true
    end
  end
  return grid, false
end

---@param rule gridpath.TiledRule
---@param grid gridpath.Grid
---@param space gridpath.TiledSpace
---@return gridpath.MapObject[] objects
---@return boolean has_walls
local function read_objects(rule, grid, space)
  local objects, has_walls = {}, false
  for _, layer in ipairs(rule.layers) do
    for _, source in ipairs(data.list(layer.source.objects)) do
      local object, covered = read_object(source, layer, space)
      objects[#objects + 1] = object
      for _, cell in ipairs(rule:names(layer) and covered or {}) do
        grid:set(cell.x, cell.y, "wall")
        has_walls = true
      end
    end
  end
  return objects, has_walls
end

---A grid from a Tiled map. Tiles and tile layers with a true `solid`, `collides` or `collidable`
---property are walls.
---@param map table
---@param options gridpath.TiledOptions?
---@return gridpath.Grid grid
---@return gridpath.MapObject[] objects
return function(map, options)
  local given = check.options(options, OPTIONS)
  check_map(map)
  local rule, isometric = new_rule(map, given), map.orientation == "isometric"
  local area = area_of(map, rule.layers)
  local tile_size = { isometric and map.tileheight or map.tilewidth, map.tileheight }
  local grid, tiles_block = read_tiles(rule, area, layout(given, area, tile_size))
  local objects, objects_block = read_objects(rule, grid, {
    canvas = shapes.canvas(grid, given.flip_y),
    tilesets = rule.tilesets,
    isometric = isometric,
    aspect = map.tilewidth / map.tileheight,
    left = area.x,
    top = area.y,
    tile_width = tile_size[1],
    tile_height = tile_size[2],
  })
  if not tiles_block and not objects_block then
    rule:fail(
      "nothing in the map is blocked. In Tiled, give the wall tiles or their layer the property %s = true, "
        .. 'or name the layers that block, as in layers = { "walls" }',
      core.describe(rule.blocking_properties[1] or "solid")
    )
  end
  return grid, objects
end
