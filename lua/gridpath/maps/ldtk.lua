-- Levels made with LDtk, from decoded JSON.
local check = require "gridpath.check"
local core = require "gridpath.core"
local grids = require "gridpath.grids"
local shapes = require "gridpath.maps.shapes"
local table_maps = require "gridpath.maps.tables"

local OPTIONS = grids.option_names("level", "layer", "legend", "flip_y")

-- JSON's null may be decoded as anything but a list.
---@param value any
---@return table[]
local function tables_in(value)
  local found = {}
  for i, item in ipairs(type(value) == "table" and value or {}) do
    found[i] = check.type(item, "an entry of an LDtk list", "table")
  end
  return found
end

---The one with the wanted name, or the only one.
---@param candidates table[]
---@param key string
---@param wanted any
---@param what string
---@param option string
---@return table
local function choose(candidates, key, wanted, what, option)
  local names = {}
  for i, candidate in ipairs(candidates) do
    if
      wanted == nil and #candidates == 1
      or wanted ~= nil and (candidate[key] == wanted or i == wanted)
    then
      return candidate
    end
    names[i] = tostring(candidate[key])
  end
  if wanted == nil and #candidates > 1 then
    check.fail(
      "there are several %ss; choose one with the option %s, from %s",
      what,
      option,
      check.list(names)
    )
  end
  check.fail(
    "there is no %s%s; the choices are %s",
    what,
    wanted and " " .. core.describe(wanted) or "",
    check.list(names)
  )
  return {}
end

---@param source any
---@param wanted any
---@return table[]
local function layers_of(source, wanted)
  local level = check.type(source, "level", "table")
  if source.levels or source.worlds then
    local levels = tables_in(source.levels)
    for _, world in ipairs(tables_in(source.worlds)) do
      for _, listed in ipairs(tables_in(world.levels)) do
        levels[#levels + 1] = listed
      end
    end
    level = choose(levels, "identifier", wanted, "level", "level")
  end
  local layers = tables_in(level.layerInstances)
  if #layers == 0 and type(level.externalRelPath) == "string" then
    check.fail(
      "the level is saved in its own file; decode %s and pass that",
      core.describe(level.externalRelPath)
    )
  elseif #layers == 0 then
    check.fail "level must be an LDtk level or project, decoded from JSON, but it has no layerInstances"
  end
  return layers
end

---@param owner table
---@param key string|integer
---@param absent number?
---@return number
local function number_in(owner, key, absent)
  return core.check_number(
    check.type(owner, "a position", "table")[key] or absent,
    "LDtk's " .. key,
    -1e9,
    1e9
  )
end

---@param layer table
---@param walls table the IntGrid layer
---@return fun(x: number, y: number): gridpath.Corner
local function pixels_to_cells(layer, walls)
  local size = core.check_number(walls.__gridSize, "LDtk's __gridSize", 1, 1e9)
  local dx = number_in(layer, "__pxTotalOffsetX", 0) - number_in(walls, "__pxTotalOffsetX", 0)
  local dy = number_in(layer, "__pxTotalOffsetY", 0) - number_in(walls, "__pxTotalOffsetY", 0)
  return function(x, y)
    return { (x + dx) / size, (y + dy) / size }
  end
end

---The entity's fields, with LDtk's points as cells of the grid.
---@param entity table
---@param to_point fun(value: any): any
---@return table<string, any>
local function read_fields(entity, to_point)
  local properties = {}
  for _, field in ipairs(tables_in(entity.fieldInstances)) do
    local value = to_point(field.__value)
    if field.__type == "Array<Point>" then
      value = {}
      for _, point in ipairs(type(field.__value) == "table" and field.__value or {}) do
        value[#value + 1] = to_point(point)
      end
    end
    properties[tostring(field.__identifier)] = value
  end
  return properties
end

---@param entity table
---@param layer table
---@param walls table
---@param canvas gridpath.Canvas
---@return gridpath.MapObject
local function read_entity(entity, layer, walls, canvas)
  local to_cells, size =
    pixels_to_cells(layer, walls), number_in(layer, "__gridSize", walls.__gridSize)
  local width, height = number_in(entity, "width", size), number_in(entity, "height", size)
  local left = number_in(entity.px, 1) - width * number_in(entity.__pivot or {}, 1, 0)
  local top = number_in(entity.px, 2) - height * number_in(entity.__pivot or {}, 2, 0)
  local corners = shapes.rectangle(left, top, width, height)
  for i, corner in ipairs(corners) do
    corners[i] = to_cells(corner[1], corner[2])
  end
  local function to_point(value)
    if type(value) ~= "table" or not value.cx then
      return value
    end
    return shapes.cell_of(
      canvas,
      to_cells((number_in(value, "cx") + 0.5) * size, (number_in(value, "cy") + 0.5) * size)
    )
  end
  local object = entity.__grid
      and to_point { cx = number_in(entity.__grid, 1), cy = number_in(entity.__grid, 2) }
    or shapes.cell_of(canvas, to_cells(left + width / 2, top + height / 2))
  ---@cast object gridpath.MapObject
  object.id, object.name, object.class =
    entity.iid, tostring(entity.__identifier), tostring(entity.__identifier)
  object.layer, object.shape = tostring(layer.__identifier), "rectangle"
  object.properties, object.cells =
    read_fields(entity, to_point), shapes.cells_of(canvas, corners, true)
  return object
end

---A grid from the IntGrid layer of an LDtk level: 0 is floor and 1 is wall.
---@param level table a level, or a whole project
---@param options gridpath.LdtkOptions?
---@return gridpath.Grid grid
---@return gridpath.MapObject[] entities
return function(level, options)
  local given = check.options(options, OPTIONS)
  local layers, int_grids, entities = layers_of(level, given.level), {}, {}
  for _, layer in ipairs(layers) do
    int_grids[#int_grids + 1] = layer.__type == "IntGrid" and layer or nil
  end
  local walls = choose(int_grids, "__identifier", given.layer, "IntGrid layer", "layer")
  local values = check.type(walls.intGridCsv, "the layer's intGridCsv", "table")
  core.check_size(walls.__cWid, walls.__cHei)
  if #values ~= walls.__cWid * walls.__cHei then
    check.fail("the layer is %d by %d, but has %d values", walls.__cWid, walls.__cHei, #values)
  end
  local offset =
    { number_in(walls, "__pxTotalOffsetX", 0), number_in(walls, "__pxTotalOffsetY", 0) }
  local settings = grids.with({ cell_size = walls.__gridSize, offset = offset }, given)
  settings.level, settings.layer = nil, nil
  local grid = table_maps.from_array(values, walls.__cWid, settings)
  local canvas = shapes.canvas(grid, given.flip_y)
  for _, layer in ipairs(layers) do
    for _, entity in ipairs(tables_in(layer.entityInstances)) do
      entities[#entities + 1] = read_entity(entity, layer, walls, canvas)
    end
  end
  return grid, entities
end
