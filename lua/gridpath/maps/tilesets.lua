-- The tilesets and templates of a Tiled map, wherever they are kept.
local check = require "gridpath.check"
local core = require "gridpath.core"
local data = require "gridpath.maps.tiled_data"
local files = require "gridpath.maps.files"
local grids = require "gridpath.grids"

local FLIP_FLAGS = 0x10000000 -- the four bits from here up

---@class gridpath.Tileset
---@field name string
---@field first integer
---@field file string? if it is not embedded
---@field source table? nil until it is needed and has been found
---@field tiles table<integer, table>?

---@class gridpath.PlacedTile
---@field info gridpath.Tile
---@field shapes table[] its collision shapes
---@field shape_properties table<string, any> of them all
---@field width number of its picture
---@field height number
---@field offset number[]
---@field alignment string as an object
---@field fits_grid boolean
---@field is_mirrored boolean
---@field is_upended boolean
---@field is_transposed boolean

---@class gridpath.Tilesets
---@field map table
---@field all gridpath.Tileset[]
---@field passed table
---@field load (fun(path: string): table)?
---@field fail fun(format: string, ...: any)
local Tilesets = {}
Tilesets.__index = Tilesets

---@param reference any
---@param folder_of string the file that holds the reference
---@return gridpath.Tileset
local function describe(reference, folder_of)
  check.type(reference, "a tileset", "table")
  local file = reference.exportfilename or reference.source or reference.filename
  file = type(file) == "string" and files.beside(folder_of, file) or nil
  return {
    name = tostring(reference.name or file and file:gsub("^.*/", ""):gsub("%.[^.]*$", "") or ""),
    first = core.check_number(reference.firstgid, "a tileset's firstgid", 1, FLIP_FLAGS, true),
    file = file,
    source = (not file or reference.tiles or reference.image) and reference or nil,
  }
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
    tiles[id] = grids.with(tiles[id] or {}, { properties = properties })
  end
  return tiles
end

---@param tileset gridpath.Tileset
---@return any
function Tilesets:passed_for(tileset)
  local passed, file = self.passed, tileset.file or ""
  local base = file:gsub("^.*/", "")
  local stem = base:gsub("%.[^.]*$", "")
  local found = passed[tileset.name] or passed[file] or passed[base] or passed[stem]
  for _, listed in ipairs(passed) do
    if type(listed) == "table" and (listed.name == tileset.name or listed.name == stem) then
      found = found or listed
    end
  end
  return found
end

---@param tileset gridpath.Tileset
---@return table source, table<integer, table> tiles
function Tilesets:open(tileset)
  if not tileset.tiles then
    local name = core.describe(tileset.name)
    local source = tileset.file and self:passed_for(tileset)
      or tileset.source
      or self.load and self.load(tileset.file)
    if not source then
      self.fail(
        "the tileset %s is in %s, so its tiles' properties are unknown. Export with --embed-tilesets, "
          .. "or pass load = function(path) ... end, or tilesets = { [%s] = ... }",
        name,
        core.describe(tileset.file),
        name
      )
    end
    tileset.source = files.check_table(source, "the tileset " .. name)
    tileset.tiles = tiles_by_id(tileset.source)
  end
  return tileset.source, tileset.tiles
end

---@param value any
---@return number
local function size_of(value)
  return core.check_number(value, "a tile's size", 1e-3, 1e9)
end

---@param flagged_gid any
---@param among gridpath.Tileset[]? in place of the map's own
---@return gridpath.PlacedTile? tile nil for an empty cell
function Tilesets:tile(flagged_gid, among)
  local number = core.check_number(flagged_gid, "a tile's id", -2 ^ 31, 2 ^ 32, true) % 2 ^ 32
  local gid, flags, owner = math.floor(number % FLIP_FLAGS), math.floor(number / FLIP_FLAGS), nil
  if gid == 0 then
    return nil
  end
  for _, tileset in ipairs(among or self.all) do
    owner = tileset.first <= gid and (not owner or tileset.first > owner.first) and tileset or owner
  end
  local id, tileset, tiles = gid - (owner and owner.first or 1), {}, {}
  if owner then
    tileset, tiles = self:open(owner)
  end
  local source, offset = tiles[id] or {}, data.list(tileset.tileoffset)
  local group = data.list(source.objectGroup or source.objectgroup)
  return {
    info = {
      gid = gid,
      id = id,
      class = data.class(source),
      properties = data.properties(source),
      tileset = owner and owner.name,
    },
    shapes = data.list(group.objects),
    shape_properties = data.properties(group),
    width = size_of(source.width or source.imagewidth or tileset.tilewidth or self.map.tilewidth),
    height = size_of(
      source.height or source.imageheight or tileset.tileheight or self.map.tileheight
    ),
    offset = { data.offset(offset.x), data.offset(offset.y) },
    alignment = tostring(tileset.objectalignment or "unspecified"),
    fits_grid = tileset.tilerendersize == "grid",
    is_mirrored = flags >= 8,
    is_upended = flags % 8 >= 4,
    is_transposed = flags % 4 >= 2 and self.map.orientation ~= "hexagonal",
  }
end

---An object with all that its template gives it, and its tile if it has one.
---@param object any
---@return table object
---@return gridpath.PlacedTile?
function Tilesets:whole_object(object)
  local path = check.type(object, "an object", "table").template
  if type(path) ~= "string" then
    return object, self:tile(object.gid or 0)
  elseif not self.load then
    self.fail(
      "an object is made from the template %s. Export with --detach-templates, or pass load = function(path) ... end",
      core.describe(path)
    )
  end
  local template = self.load(path)
  local defaults =
    check.type(template.object, "the object of the template " .. core.describe(path), "table")
  local whole = grids.with(defaults, object)
  whole.properties = grids.with(data.properties(defaults), data.properties(object))
  local among = not object.gid and template.tileset and { describe(template.tileset, path) } or nil
  return whole, self:tile(whole.gid or 0, among)
end

---@param map table
---@param options table
---@param fail fun(format: string, ...: any)
---@return gridpath.Tilesets
return function(map, options, fail)
  local all = {}
  for i, reference in ipairs(data.list(map.tilesets)) do
    all[i] = describe(reference, "")
  end
  local passed = check.optional(options.tilesets, "tilesets", "table") or {}
  return setmetatable(
    { map = map, all = all, passed = passed, load = files.loader(options.load), fail = fail },
    Tilesets
  )
end
