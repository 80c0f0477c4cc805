-- Decides which terrain each of Tiled's tiles makes.
local check = require "gridpath.check"
local core = require "gridpath.core"
local data = require "gridpath.maps.tiled_data"
local grids = require "gridpath.grids"

---@class gridpath.TiledRule
---@field layers gridpath.TiledLayer[]
---@field tilesets gridpath.Tileset[]
---@field options table
---@field terrains table<string, gridpath.Terrain> the caller's, and one for each cost met
---@field blocking_layers string[]
---@field blocking_properties string[]
---@field needs_tilesets boolean
local Rule = {}
Rule.__index = Rule

---@param value any
---@param name string
---@return string[]?
local function names_in(value, name)
  if value == nil or type(value) == "string" then
    return value and { value }
  end
  for _, item in pairs(check.type(value, name, "table")) do
    check.type(item, "a name in " .. name, "string")
  end
  return value
end

---Raises an error that lists the map's layers.
---@param format string
---@param ... any
function Rule:fail(format, ...)
  local names = {}
  for i, layer in ipairs(self.layers) do
    names[i] = layer.name
  end
  check.fail("%s. The map's layers are %s", format:format(...), check.list(names))
end

---@param layer gridpath.TiledLayer
---@return boolean
function Rule:names(layer)
  for _, name in ipairs(self.blocking_layers) do
    if layer.names[name] then
      return true
    end
  end
  return false
end

---@param properties table<string, any>
---@return boolean
function Rule:is_solid(properties)
  for _, name in ipairs(self.blocking_properties) do
    if properties[name] == true or properties[name] == "true" then
      return true
    end
  end
  return false
end

---@param name string
---@return boolean
function Rule:blocks(name)
  local terrain = self.terrains[name]
  if terrain and terrain.blocked ~= nil then
    return terrain.blocked == true
  end
  return name == "wall"
end

---@param tile gridpath.Tile
---@return string?
function Rule:terrain_for_cost(tile)
  local cost = tile.properties.cost
  if cost == nil then
    return nil
  end
  local what = ("the cost of tile %d of the tileset %s"):format(
    tile.id,
    core.describe(tile.tileset)
  )
  cost = core.check_number(tonumber(cost) or cost, what, 0.01, 1000)
  local name = cost == 1 and "floor" or ("cost_%.14g"):format(cost)
  self.terrains[name] = self.terrains[name] or { cost = cost }
  return name
end

---@param layer gridpath.TiledLayer
---@param gid any
---@return string? terrain nil leaves the cell as the layers below made it
---@return boolean? yields whether a blocked terrain below stays all the same
function Rule:terrain_of(layer, gid)
  local tile, tileset = data.tile(self.tilesets, gid)
  if not tile then
    return nil
  end
  tile.layer = layer.name
  local legend, choose = self.options.legend or {}, self.options.terrain
  local chosen = choose and choose(tile) or legend[tile.gid] or legend[tile.class]
  if chosen then
    if chosen ~= "floor" and chosen ~= "wall" and not self.terrains[chosen] then
      grids.terrain_number(grids.number_terrains(self.terrains), chosen, "the terrain function")
    end
    return chosen
  elseif self:names(layer) or self:is_solid(layer.properties) or self:is_solid(tile.properties) then
    return "wall"
  elseif self.needs_tilesets and tileset and not tileset.tiles then
    local name = core.describe(tileset.name)
    self:fail(
      "the tileset %s is not embedded, so its tiles' properties are unknown. Export with embedded tilesets, "
        .. 'pass it as tilesets = { [%s] = ... }, or name the layers that block, as in layers = { "walls" }',
      name,
      name
    )
  end
  return self:terrain_for_cost(tile), true
end

function Rule:check_layer_names()
  for _, name in ipairs(self.blocking_layers) do
    local known = false
    for _, layer in ipairs(self.layers) do
      known = known or layer.name == name
    end
    if not known then
      self:fail("there is no layer %s", core.describe(name))
    end
  end
end

---@param map table
---@param options table
---@return gridpath.TiledRule
return function(map, options)
  grids.read_legend({}, options.legend, grids.number_terrains(options.terrains))
  check.optional(options.terrain, "terrain", "function")
  local rule = setmetatable({
    layers = data.layers(map),
    tilesets = data.tilesets(map, check.optional(options.tilesets, "tilesets", "table") or {}),
    options = options,
    terrains = grids.with(options.terrains or {}, {}),
    blocking_layers = names_in(options.layers, "layers") or {},
    blocking_properties = names_in(options.properties, "properties")
      or { "solid", "collides", "collidable" },
    needs_tilesets = not options.terrain and not options.legend,
  }, Rule)
  rule:check_layer_names()
  for _, layer in ipairs(rule.layers) do
    if layer.source.type == "tilelayer" and rule:names(layer) then
      rule.needs_tilesets = false
    end
  end
  rule.needs_tilesets = rule.needs_tilesets or options.properties ~= nil
  return rule
end
