-- The objects of a Tiled map, with their cells and the walls that they make.
local data = require "gridpath.maps.tiled_data"
local grids = require "gridpath.grids"
local outlines = require "gridpath.maps.tiled_shapes"
local shapes = require "gridpath.maps.shapes"

local number_in = outlines.number

---A tile object hangs from its bottom left, or on an isometric map from its bottom, unless its
---tileset says otherwise. The frame is measured from the object's position.
---@param object table
---@param tile gridpath.PlacedTile
---@param space gridpath.TiledSpace
---@return gridpath.Frame
local function frame_of(object, tile, space)
  local usual = space.orientation == "isometric" and "bottom" or "bottomleft"
  local alignment = tile.alignment == "unspecified" and usual or tile.alignment
  local width, height = number_in(object, "width"), number_in(object, "height")
  width, height = width > 0 and width or tile.width, height > 0 and height or tile.height
  local across = alignment:find "left" and 0 or alignment:find "right" and 1 or 0.5
  local down = alignment:find "top" and 0 or alignment:find "bottom" and 1 or 0.5
  local left, top = tile.offset[1] * width / tile.width, tile.offset[2] * height / tile.height
  return { left = left - width * across, top = top - height * down, width = width, height = height }
end

---Among diamonds a picture stands upright, on the one tile behind its foot.
---@param tile gridpath.PlacedTile
---@param frame gridpath.Frame
---@param space gridpath.TiledSpace
---@return gridpath.Outline
local function ground_of(tile, frame, space)
  if space.orientation ~= "isometric" and space.orientation ~= "staggered" then
    return outlines.of_frame(frame)
  end
  local width, height = space.tile_width / 2, space.tile_height / 2
  local x = space.orientation == "isometric" and 0 or frame.left + frame.width / 2
  local y = tile.alignment == "center" and 0 or tile.alignment:find "top" and height or -height
  return {
    corners = { { x, y - height }, { x + width, y }, { x, y + height }, { x - width, y } },
    shape = "tile",
  }
end

---@param canvas gridpath.Canvas
---@param corners gridpath.Corner[]
---@param is_line boolean
---@return gridpath.Point[]
local function overlapped(canvas, corners, is_line)
  local cells = shapes.cells_of(canvas, corners, not is_line)
  return cells[1] and cells or shapes.cells_of(canvas, corners, false) -- it has no area
end

---@param corners gridpath.Corner[]
---@param shape string
---@param canvas gridpath.Canvas
---@return gridpath.MapObject
local function locate(corners, shape, canvas)
  local is_line, centre = shape == "polyline" or shape == "point", { 0, 0 }
  for _, corner in ipairs(corners) do
    centre = { centre[1] + corner[1] / #corners, centre[2] + corner[2] / #corners }
  end
  local found = shapes.cell_of(canvas, is_line and corners[1] or centre) --[[@as gridpath.MapObject]]
  if is_line or shape == "polygon" then
    found.points = {}
    for i, corner in ipairs(corners) do
      found.points[i] = shapes.cell_of(canvas, corner)
      found[i] = shape ~= "point" and found.points[i] or nil
    end
  end
  found.shape, found.cells = shape, is_line and found.points or overlapped(canvas, corners, false)
  return found
end

---@param rule gridpath.TiledRule
---@param source any
---@param layer gridpath.TiledLayer
---@param canvas gridpath.Canvas
---@return gridpath.MapObject object
---@return gridpath.Outline[] walls
local function read_object(rule, source, layer, canvas)
  local space, object, tile = rule.space, rule.tilesets:whole_object(source)
  local x, y = space.from_object(number_in(object, "x"), number_in(object, "y"))
  local function placed(outline)
    return outlines.placed(outline, object, x + layer.offset[1], y + layer.offset[2])
  end
  local frame = tile and frame_of(object, tile, space)
  local outline = placed(
    tile and frame and ground_of(tile, frame, space)
      or outlines.moved(outlines.of_object(object), space.from_object)
  )
  local found = locate(outlines.in_cells(outline, space), outline.shape, canvas)
  found.id, found.name, found.layer = object.id, tostring(object.name or ""), layer.name
  found.class = data.class(object) == "" and tile and tile.info.class or data.class(object)
  found.properties = grids.with(tile and tile.info.properties or {}, data.properties(object))

  local solid_shapes, is_whole = tile and rule:solid_shapes(tile) or {}, rule:names(layer)
  found.solid = is_whole
    or solid_shapes[1] ~= nil
    or rule:is_solid(found.properties, layer.properties)
  if not (is_whole or found.solid and found.name == "" and found.class == "") then
    return found, {}
  elseif is_whole or not (tile and frame and solid_shapes[1]) then
    return found, { outline }
  end
  local walls = outlines.in_frame(tile, solid_shapes, frame)
  for i, wall in ipairs(walls) do
    walls[i] = placed(wall)
  end
  return found, walls
end

---Walls block the cells that they mostly cover, together. One too thin for that blocks those that it
---passes through, so that it is not lost.
---@param walls gridpath.Outline[]
---@param space gridpath.TiledSpace
---@param canvas gridpath.Canvas
---@return gridpath.Point[]
local function blocked_cells(walls, space, canvas)
  local cells, coverage =
    {}, shapes.coverage({ 0, 0, space.width - 1, space.height - 1 }, space.stagger)
  for _, wall in ipairs(walls) do
    local corners, is_line = outlines.in_cells(wall, space), outlines.is_line(wall)
    local is_thin = is_line or coverage:add(corners) <= 0.5
    for _, cell in ipairs(is_thin and overlapped(canvas, corners, is_line) or {}) do
      cells[#cells + 1] = cell
    end
  end
  for _, cell in ipairs(coverage:cells(0.5)) do
    cells[#cells + 1] = canvas.point(cell[1], cell[2])
  end
  return cells
end

---Lists the objects, and puts their walls on the grid.
---@param rule gridpath.TiledRule
---@param grid gridpath.Grid
---@return gridpath.MapObject[]
return function(rule, grid)
  local canvas, objects, walls =
    shapes.canvas(grid, rule.options.flip_y, rule.space.stagger), {}, {}
  for _, layer in ipairs(rule.layers) do
    for _, source in ipairs(data.list(layer.source.objects)) do
      local object, own_walls = read_object(rule, source, layer, canvas)
      objects[#objects + 1] = object
      for _, wall in ipairs(own_walls) do
        walls[#walls + 1] = wall
        rule:note(layer, "wall")
      end
    end
  end
  for _, cell in ipairs(blocked_cells(walls, rule.space, canvas)) do
    grid:set(cell.x, cell.y, "wall")
  end
  return objects
end
