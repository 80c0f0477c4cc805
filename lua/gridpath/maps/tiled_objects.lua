-- The objects of a Tiled map, with their cells.
local check = require "gridpath.check"
local core = require "gridpath.core"
local data = require "gridpath.maps.tiled_data"
local shapes = require "gridpath.maps.shapes"

local ELLIPSE_CORNERS = 32

---@class gridpath.TiledSpace
---@field canvas gridpath.Canvas
---@field tilesets gridpath.Tileset[]
---@field isometric boolean
---@field aspect number a tile's width over its height, on the screen
---@field left integer the grid's first column, in Tiled's tiles
---@field top integer
---@field tile_width number in the units of objects
---@field tile_height number

---@param owner any
---@param name string
---@return number
local function number_in(owner, name)
  local value = check.type(owner, "an object or its corner", "table")[name]
  return core.check_number(value or 0, "an object's " .. name, -1e9, 1e9)
end

-- A tile object hangs from its bottom left, unless its tileset says otherwise. On an isometric map
-- its picture stands upright, on the one tile behind its foot.
---@param object table
---@param tileset gridpath.Tileset?
---@param space gridpath.TiledSpace
---@return gridpath.Corner[]
local function tile_outline(object, tileset, space)
  local alignment = tostring(tileset and tileset.alignment or "unspecified")
  if space.isometric then
    local side = space.tile_height
    local share = alignment == "center" and 0.5 or alignment:find "top" and 0 or 1
    return shapes.rectangle(-side * share, -side * share, side, side)
  end
  alignment = alignment == "unspecified" and "bottomleft" or alignment
  local width, height = number_in(object, "width"), number_in(object, "height")
  width, height =
    width > 0 and width or space.tile_width, height > 0 and height or space.tile_height
  local across = alignment:find "left" and 0 or alignment:find "right" and 1 or 0.5
  local down = alignment:find "top" and 0 or alignment:find "bottom" and 1 or 0.5
  return shapes.rectangle(-width * across, -height * down, width, height)
end

---@param object table
---@return gridpath.Corner[] corners measured from the object's position
---@return string shape
local function outline(object)
  local width, height = number_in(object, "width"), number_in(object, "height")
  local vertices, corners = data.list(object.polyline or object.polygon), {}
  if #vertices > 0 then
    for i, vertex in ipairs(vertices) do
      corners[i] = { number_in(vertex, "x"), number_in(vertex, "y") }
    end
    return corners, object.polyline and "polyline" or "polygon"
  elseif width == 0 and height == 0 then
    return { { 0, 0 } }, "point"
  elseif object.ellipse ~= true and object.shape ~= "ellipse" then
    return shapes.rectangle(0, 0, width, height), "rectangle"
  end
  for i = 1, ELLIPSE_CORNERS do
    local angle = 2 * math.pi * i / ELLIPSE_CORNERS
    corners[i] = { width * (1 + math.cos(angle)) / 2, height * (1 + math.sin(angle)) / 2 }
  end
  return corners, "ellipse"
end

---Turns the corners about the object's position, and measures them in cells.
---@param corners gridpath.Corner[]
---@param object table
---@param space gridpath.TiledSpace
---@return gridpath.Corner centre
local function place(corners, object, space)
  local angle = math.rad(number_in(object, "rotation"))
  local cos, sin, centre = math.cos(angle), math.sin(angle), { 0, 0 }
  local squash = space.isometric and space.aspect or 1
  for _, corner in ipairs(corners) do
    local x, y = corner[1], corner[2]
    if space.isometric and angle ~= 0 then -- Tiled turns the shape as it appears on the screen
      local across, down = (x - y) * squash / 2, (x + y) / 2
      across, down = (across * cos - down * sin) / squash, across * sin + down * cos
      x, y = down + across, down - across
    else
      x, y = x * cos - y * sin, x * sin + y * cos
    end
    corner[1] = (number_in(object, "x") + x) / space.tile_width - space.left + 1e-9
    corner[2] = (number_in(object, "y") + y) / space.tile_height - space.top + 1e-9
    centre = { centre[1] + corner[1] / #corners, centre[2] + corner[2] / #corners }
  end
  return centre
end

---@param object table
---@param layer gridpath.TiledLayer
---@param space gridpath.TiledSpace
---@return gridpath.MapObject object
---@return gridpath.Point[] covered the cells that it would block
return function(object, layer, space)
  local corners, shape = outline(object)
  local tile, tileset = data.tile(space.tilesets, object.gid or 0)
  local class, properties = data.class(object), tile and tile.properties or {}
  if tile then
    corners, shape = tile_outline(object, tileset, space), "tile"
    class = class ~= "" and class or tile.class
  end
  for name, value in pairs(data.properties(object)) do
    properties[name] = value
  end
  local centre = place(corners, object, space)
  local is_line = shape == "polyline" or shape == "point"
  local covered = shapes.cells_of(space.canvas, corners, not is_line)
  covered = #covered > 0 and covered or shapes.cells_of(space.canvas, corners, false) -- it has no area
  local found = shapes.cell_of(space.canvas, is_line and corners[1] or centre) --[[@as gridpath.MapObject]]
  found.id, found.name, found.class = object.id, tostring(object.name or ""), class
  found.layer, found.shape, found.properties, found.cells = layer.name, shape, properties, covered
  if is_line or shape == "polygon" then
    found.points = {}
    for i, corner in ipairs(corners) do
      found.points[i] = shapes.cell_of(space.canvas, corner)
      found[i] = shape ~= "point" and found.points[i] or nil
    end
    found.cells = is_line and found.points or covered
  end
  return found, covered
end
