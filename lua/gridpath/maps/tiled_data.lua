-- Evens out Tiled's two exports and its versions: properties, tilesets, layers and tile data.
local check = require "gridpath.check"
local core = require "gridpath.core"

local data = {}

local FLIP_FLAGS = 0x10000000 -- the four bits from here up
local DEEPEST_GROUP = 100

---@param value any
---@return table
function data.list(value)
  return type(value) == "table" and value or {}
end

---By name. Lua exports give them so, and JSON as a list.
---@param owner table
---@return table<string, any>
function data.properties(owner)
  local properties = {}
  for key, value in pairs(data.list(owner.properties)) do
    if type(key) ~= "number" then
      properties[key] = value
    elseif type(value) == "table" and type(value.name) == "string" then
      properties[value.name] = value.value
    end
  end
  return properties
end

---Tiled 1.9 calls it `class`, and other versions `type`.
---@param owner table
---@return string
function data.class(owner)
  local class = owner.class ~= "" and owner.class or owner.type
  return type(class) == "string" and class or ""
end

---@class gridpath.TiledLayer
---@field source table
---@field name string
---@field names table<string, boolean> its own and its groups'
---@field properties table<string, any> with those of its groups

---@param layers table
---@param group gridpath.TiledLayer
---@param found gridpath.TiledLayer[]
---@param depth integer
local function collect_layers(layers, group, found, depth)
  if depth > DEEPEST_GROUP then
    check.fail("the map's groups may be nested at most %d deep", DEEPEST_GROUP)
  end
  for _, source in ipairs(layers) do
    local name = tostring(check.type(source, "a layer", "table").name or "")
    local layer = {
      source = source,
      name = name,
      names = setmetatable({ [name] = true }, { __index = group.names }),
      properties = setmetatable(data.properties(source), { __index = group.properties }),
    }
    found[#found + 1] = layer
    collect_layers(data.list(source.layers), layer, found, depth + 1)
  end
end

---Every layer and group, from the bottom up.
---@param map table
---@return gridpath.TiledLayer[]
function data.layers(map)
  local found = {}
  collect_layers(map.layers, { source = map, name = "", names = {}, properties = {} }, found, 1)
  return found
end

---@class gridpath.Tileset
---@field name string
---@field first integer
---@field alignment string?
---@field tiles table<integer, table>? nil if it is neither embedded nor passed in

---@param reference table
---@param passed table
---@return string name
---@return table? tileset
local function resolve(reference, passed)
  local file = reference.source or reference.filename or reference.exportfilename
  if type(file) ~= "string" then
    return tostring(reference.name or ""), reference
  end
  local base = file:gsub("^.*[/\\]", "")
  local stem = base:gsub("%.[^.]*$", "")
  local name = reference.name or stem
  local tileset = passed[name] or passed[file] or passed[base] or passed[stem]
  for _, listed in ipairs(passed) do
    if type(listed) == "table" and (listed.name == name or listed.name == stem) then
      tileset = tileset or listed
    end
  end
  return tostring(name), tileset or reference.tiles and reference or nil
end

---@param tileset table
---@return table<integer, table>
local function tiles_by_id(tileset)
  local tiles = {}
  for key, tile in pairs(data.list(tileset.tiles)) do
    local id = check.type(tile, "a tile", "table").id or tonumber(key)
    tiles[core.check_number(id, "a tile's id", 0, FLIP_FLAGS, true)] = tile
  end
  for key, properties in pairs(data.list(tileset.tileproperties)) do -- JSON before Tiled 1.2
    local id = core.check_number(tonumber(key), "a tile's id", 0, FLIP_FLAGS, true)
    tiles[id] = { type = (tiles[id] or {}).type, properties = properties }
  end
  return tiles
end

---@param map table
---@param passed table
---@return gridpath.Tileset[]
function data.tilesets(map, passed)
  local tilesets = {}
  for i, reference in ipairs(data.list(map.tilesets)) do
    local name, tileset = resolve(check.type(reference, "a tileset", "table"), passed)
    check.optional(tileset, "the tileset " .. core.describe(name), "table")
    tilesets[i] = {
      name = name,
      first = core.check_number(reference.firstgid, "a tileset's firstgid", 1, FLIP_FLAGS, true),
      alignment = tileset and tileset.objectalignment,
      tiles = tileset and tiles_by_id(tileset),
    }
  end
  return tilesets
end

---@param tilesets gridpath.Tileset[]
---@param flagged_gid any
---@return gridpath.Tile? tile nil for an empty cell
---@return gridpath.Tileset? tileset
function data.tile(tilesets, flagged_gid)
  local gid =
    math.floor(core.check_number(flagged_gid, "a tile's id", -2 ^ 31, 2 ^ 32, true) % FLIP_FLAGS)
  local owner
  for _, tileset in ipairs(tilesets) do
    if tileset.first <= gid and (not owner or tileset.first > owner.first) then
      owner = tileset
    end
  end
  if gid == 0 then
    return nil
  end
  local id = gid - (owner and owner.first or 1)
  local source = owner and owner.tiles and owner.tiles[id] or {}
  local tile =
    { gid = gid, id = id, class = data.class(source), properties = data.properties(source) }
  tile.tileset = owner and owner.name
  return tile, owner
end

---@class gridpath.TileBlock
---@field x integer
---@field y integer
---@field width integer
---@field height integer
---@field data any

---The chunks of a tile layer, or the whole of it as one.
---@param layer gridpath.TiledLayer
---@return gridpath.TileBlock[]
function data.blocks(layer)
  local blocks = {}
  for i, block in
    ipairs(type(layer.source.chunks) == "table" and layer.source.chunks or { layer.source })
  do
    check.type(block, "a chunk", "table")
    blocks[i] = {
      x = core.check_number(block.x or 0, "a layer's x", -1e8, 1e8, true),
      y = core.check_number(block.y or 0, "a layer's y", -1e8, 1e8, true),
      width = core.check_number(block.width, "a layer's width", 0, 1e8, true),
      height = core.check_number(block.height, "a layer's height", 0, 1e8, true),
      data = block.data,
    }
  end
  return blocks
end

---@param layer gridpath.TiledLayer
---@param block gridpath.TileBlock
---@return any[]
function data.gids(layer, block)
  local count, name = block.width * block.height, core.describe(layer.name)
  local compression = layer.source.compression or ""
  if count == 0 then
    return {}
  elseif type(block.data) == "table" and #block.data == count then
    return block.data
  elseif type(block.data) ~= "string" then
    check.fail("the layer %s must have %d tiles, but has %d", name, count, #data.list(block.data))
  elseif compression ~= "" and compression ~= "zlib" and compression ~= "gzip" then
    check.fail(
      "the layer %s has the compression %s%s; in Tiled, set Map Properties > Tile Layer Format to CSV, zlib or gzip",
      name,
      core.describe(compression),
      compression == "zstd" and " (Zstandard)" or ""
    )
  end
  local gids, fault = core.unpack_tiles(block.data, compression ~= "", count)
  if not gids then
    check.fail("the data of the layer %s %s", name, fault)
  end
  return gids
end

return data
