-- Decides which terrain each of Tiled's tiles makes, and which objects are solid.
local check = require "gridpath.check"
local core = require "gridpath.core"
local data = require "gridpath.maps.tiled_data"
local files = require "gridpath.maps.files"
local grids = require "gridpath.grids"
local new_tilesets = require "gridpath.maps.tilesets"

---@class gridpath.TiledRule
---@field layers gridpath.TiledLayer[]
---@field tilesets gridpath.Tilesets
---@field space gridpath.TiledSpace
---@field options table
---@field terrains table<string, gridpath.Terrain> the caller's, and one for each cost met
---@field blocking_layers string[]
---@field blocking_properties string[]
---@field all_shapes_block boolean though no property says so
---@field has_shapes boolean whether any tile that was met has collision shapes
---@field made table<string, boolean> the terrains that have been laid
---@field choices table<gridpath.TiledLayer, table<integer, string|false>> the caller's, by tile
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

local TRUTHS = { [true] = true, [1] = true, ["1"] = true, ["true"] = true, True = true }

---Whether the properties say so, or, where they say nothing, those of what holds their owner.
---@param properties table<string, any>
---@param inherited table<string, any>?
---@return boolean
function Rule:is_solid(properties, inherited)
  local is_denied = false
  for name, value in pairs(properties) do
    local plain = files.plain_name(tostring(name))
    for _, blocking in ipairs(self.blocking_properties) do
      if plain == blocking:lower() then
        if TRUTHS[value] then
          return true
        end
        is_denied = true
      end
    end
  end
  return inherited ~= nil and not is_denied and self:is_solid(inherited)
end

---@param tile gridpath.PlacedTile
---@return table[]
function Rule:solid_shapes(tile)
  local solid = {}
  for _, shape in ipairs(tile.shapes) do
    local properties = data.properties(check.type(shape, "a tile's shape", "table"))
    local blocks =
      self:is_solid(properties, self.all_shapes_block and { solid = true } or tile.shape_properties)
    solid[#solid + 1] = blocks and shape or nil
    self.has_shapes = true
  end
  return solid
end

---Notes that a layer has laid a terrain.
---@param layer gridpath.TiledLayer
---@param terrain string?
function Rule:note(layer, terrain)
  if terrain and terrain ~= "floor" then
    self.made[terrain] = true
    if layer.has_parallax then
      check.fail(
        "the layer %s has parallax, so its walls or costs have no fixed place",
        core.describe(layer.name)
      )
    end
  end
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

---What `terrain` or `legend` makes of a tile.
---@param layer gridpath.TiledLayer
---@param tile gridpath.Tile
---@return string|false
function Rule:choice_for(layer, tile)
  local choices = self.choices[layer] or {}
  self.choices[layer] = choices
  if choices[tile.gid] == nil then
    tile.layer = layer.name
    local legend, choose = self.options.legend or {}, self.options.terrain
    local chosen = choose and choose(tile) or legend[tile.gid] or legend[tile.class] or false
    if chosen and chosen ~= "floor" and chosen ~= "wall" and not self.terrains[chosen] then
      grids.terrain_number(grids.number_terrains(self.terrains), chosen, "the terrain function")
    end
    choices[tile.gid] = chosen
  end
  return choices[tile.gid]
end

---@param layer gridpath.TiledLayer
---@param tile gridpath.PlacedTile
---@return string? terrain of its whole picture; nil leaves that as the layers below made it
---@return boolean yields whether a blocked terrain below stays all the same
---@return table[] shapes those of its own that are walls
function Rule:judge_tile(layer, tile)
  local chosen = self:choice_for(layer, tile.info)
  if chosen then
    return chosen, false, {}
  elseif
    self:names(layer)
    or self:is_solid(layer.properties)
    or self:is_solid(tile.info.properties)
  then
    return "wall", false, {}
  end
  return self:terrain_for_cost(tile.info), true, self:solid_shapes(tile)
end

---@return boolean
function Rule:has_made_walls()
  for terrain in pairs(self.made) do
    if self:blocks(terrain) then
      return true
    end
  end
  return false
end

---@param layer gridpath.TiledLayer
---@return boolean
local function is_picture(layer)
  return layer.source.type == "imagelayer"
end

---Whether any layer is known to block, though it may be empty.
---@return boolean
function Rule:has_blocking_layer()
  for _, layer in ipairs(self.layers) do
    if not is_picture(layer) and (self:names(layer) or self:is_solid(layer.properties)) then
      return true
    end
  end
  return false
end

---Lets the layers block whose names say that they do. False if there are none.
---@return boolean
function Rule:go_by_names()
  for _, layer in ipairs(self.layers) do
    if files.names_walls(layer.name) and not is_picture(layer) then
      table.insert(self.blocking_layers, layer.name)
    end
  end
  return self.blocking_layers[1] ~= nil
end

function Rule:check_layers()
  local known = {}
  for _, layer in ipairs(self.layers) do
    known[layer.name] = true
    if is_picture(layer) and self:is_solid(data.properties(layer.source)) then
      self:fail(
        "the layer %s is solid, but is an image, which has no tiles to read",
        core.describe(layer.name)
      )
    end
  end
  for _, name in ipairs(self.blocking_layers) do
    if not known[name] then
      self:fail("there is no layer %s", core.describe(name))
    end
  end
end

---@param map table
---@param layers gridpath.TiledLayer[]
---@param space gridpath.TiledSpace
---@param options table
---@return gridpath.TiledRule
return function(map, layers, space, options)
  grids.read_legend({}, options.legend, grids.number_terrains(options.terrains))
  check.optional(options.terrain, "terrain", "function")
  local rule = setmetatable({
    layers = layers,
    space = space,
    options = options,
    terrains = grids.with(options.terrains or {}, {}),
    blocking_layers = names_in(options.layers, "layers") or {},
    blocking_properties = names_in(options.properties, "properties")
      or { "solid", "collides", "collidable" },
    all_shapes_block = false,
    has_shapes = false,
    made = {},
    choices = {},
  }, Rule)
  rule.tilesets = new_tilesets(map, options, function(...)
    rule:fail(...)
  end)
  rule:check_layers()
  return rule
end
