-- The terrain that the tile layers of a Tiled map give each cell.
local check = require "gridpath.check"
local core = require "gridpath.core"
local data = require "gridpath.maps.tiled_data"
local outlines = require "gridpath.maps.tiled_shapes"
local shapes = require "gridpath.maps.shapes"

---A terrain, and the cells that get it, as columns and rows from the tile's own.
---@class gridpath.Stamp
---@field terrain string
---@field yields boolean? whether a blocked terrain below stays all the same
---@field cells integer[][]

local OWN_CELL = { { 0, 0 } }

---A picture stands on the bottom left of its tile.
---@param tile gridpath.PlacedTile
---@param space gridpath.TiledSpace
---@param x number the pixel of the tile's middle
---@param y number
---@return gridpath.Frame
local function frame_of(tile, space, x, y)
  local width, height = tile.width, tile.height
  if tile.fits_grid then
    width, height = space.tile_width, space.tile_height
  elseif tile.is_transposed then
    width, height = height, width
  end
  local left, bottom =
    x - space.tile_width / 2 + tile.offset[1], y + space.tile_height / 2 + tile.offset[2]
  return { left = left, top = bottom - height, width = width, height = height }
end

---The cells that some outlines mostly cover, from that of a pixel.
---@param found gridpath.Outline[]
---@param space gridpath.TiledSpace
---@param x number
---@param y number
---@return integer[][]
local function footprint(found, space, x, y)
  local column, row = shapes.locate(space.stagger, space.from_pixels(x, y))
  local bounds =
    { column - space.width, row - space.height, column + space.width, row + space.height }
  local coverage, cells = shapes.coverage(bounds, space.stagger), {}
  for _, outline in ipairs(found) do
    coverage:add(outlines.is_line(outline) and {} or outlines.in_cells(outline, space))
  end
  for i, cell in ipairs(coverage:cells(0.5)) do
    cells[i] = { cell[1] - column, cell[2] - row }
  end
  return cells
end

---Only on an orthogonal map does a large picture lie on the ground. Elsewhere it stands upright.
---@param rule gridpath.TiledRule
---@param layer gridpath.TiledLayer
---@param gid any
---@param x number the pixel of the middle of a tile that has it
---@param y number
---@return gridpath.Stamp[]
local function stamps_of(rule, layer, gid, x, y)
  local tile, space, stamps = rule.tilesets:tile(gid), rule.space, {}
  if not tile then
    return stamps
  end
  local terrain, yields, solid_shapes = rule:judge_tile(layer, tile)
  local frame = frame_of(tile, space, x, y)
  if terrain then
    local is_large = space.orientation == "orthogonal"
      and (frame.width > space.tile_width or frame.height > space.tile_height)
    local cells = is_large and footprint({ outlines.of_frame(frame) }, space, x, y) or {}
    stamps[1] = { terrain = terrain, yields = yields, cells = cells[1] and cells or OWN_CELL }
  end
  if solid_shapes[1] then
    stamps[#stamps + 1] = {
      terrain = "wall",
      cells = footprint(outlines.in_frame(tile, solid_shapes, frame), space, x, y),
    }
  end
  for _, stamp in ipairs(stamps) do
    rule:note(layer, stamp.cells[1] and stamp.terrain)
  end
  return stamps
end

---An offset of less than a tile only nudges the picture.
---@param layer gridpath.TiledLayer
---@param space gridpath.TiledSpace
---@return number x, number y
local function offset_of(layer, space)
  local x, y = layer.offset[1], layer.offset[2]
  return math.abs(x) >= space.tile_width and x or 0, math.abs(y) >= space.tile_height and y or 0
end

---@param rule gridpath.TiledRule
---@param names string[]
---@param stamp gridpath.Stamp
---@param column integer
---@param row integer
local function press(rule, names, stamp, column, row)
  local width, height = rule.space.width, rule.space.height
  for i = 1, #stamp.cells do
    local x, y = column + stamp.cells[i][1], row + stamp.cells[i][2]
    local index = y * width + x + 1
    if
      x >= 0
      and x < width
      and y >= 0
      and y < height
      and not (stamp.yields and rule:blocks(names[index]))
    then
      names[index] = stamp.terrain
    end
  end
end

---@param rule gridpath.TiledRule
---@param layer gridpath.TiledLayer
---@param block gridpath.TileBlock
---@param names string[]
---@param known table<integer, table> the layer's stamps, by the parity of a tile's line and by its id
local function lay_block(rule, layer, block, names, known)
  local space, gids = rule.space, data.gids(layer, block)
  local offset_x, offset_y = offset_of(layer, space)
  local function pixel_of(across, down)
    local x, y = space.tile_middle(block.x + across, block.y + down)
    return x + offset_x, y + offset_y
  end
  local function cell_of(across, down)
    return shapes.locate(space.stagger, space.from_pixels(pixel_of(across, down)))
  end
  local is_straight = space.orientation == "orthogonal" or space.orientation == "isometric"
  local left, top = cell_of(0, 0)
  for down = 0, block.height - 1 do
    for across = 0, block.width - 1 do
      local gid, column, row = gids[down * block.width + across + 1], left + across, top + down
      if gid ~= 0 then
        if not is_straight then
          column, row = cell_of(across, down)
        end
        local own = known[space.stagger and (space.stagger.by_column and column or row) % 2 or 0]
        local stamps = own[gid] or stamps_of(rule, layer, gid, pixel_of(across, down))
        own[gid] = stamps
        for i = 1, #stamps do
          press(rule, names, stamps[i], column, row)
        end
      end
    end
  end
end

---The corners of a staggered map's grid are not part of the map.
---@param space gridpath.TiledSpace
---@param area gridpath.TileBlock
---@return string[]
local function bare_ground(space, area)
  local names, is_turned = {}, space.orientation == "staggered"
  for i = 1, space.width * space.height do
    names[i] = is_turned and "wall" or "floor"
  end
  for i = 0, is_turned and area.width * area.height - 1 or -1 do
    local x, y = space.tile_middle(area.x + i % area.width, area.y + math.floor(i / area.width))
    local column, row = shapes.locate(nil, space.from_pixels(x, y))
    names[row * space.width + column + 1] = "floor"
  end
  return names
end

---@param rule gridpath.TiledRule
---@param area gridpath.TileBlock
---@return string[] names each cell's terrain, row by row
return function(rule, area)
  local names = bare_ground(rule.space, area)
  for _, layer in ipairs(rule.layers) do
    local known = { [0] = {}, {} }
    for _, block in ipairs(layer.source.type == "tilelayer" and data.blocks(layer) or {}) do
      local right, bottom = block.x + block.width, block.y + block.height
      if
        block.x < area.x
        or block.y < area.y
        or right > area.x + area.width
        or bottom > area.y + area.height
      then
        check.fail("the layer %s reaches beyond the map", core.describe(layer.name))
      end
      lay_block(rule, layer, block, names, known)
    end
  end
  return names
end
