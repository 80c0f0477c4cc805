-- Turns an editor's shapes into cells. Corners are measured in cells from the grid's top left.
local shapes = {}

---@alias gridpath.Corner number[] x and y

-- A shape that only touches a cell's border does not cover it.
local HAIR = 1e-6

---How hexagons lie. Shapes take them for bricks, each as deep as from one line to the next.
---@class gridpath.Stagger
---@field by_column boolean
---@field shifted integer the parity of the lines that are
---@field tip number how far a line's zigzag reaches, in all, as a share of a brick's depth

---@class gridpath.Canvas
---@field stagger gridpath.Stagger?
---@field width integer
---@field height integer
---@field point fun(column: integer, row: integer): gridpath.Point both count from 0

---@param grid gridpath.Grid
---@param flipped boolean?
---@param stagger gridpath.Stagger?
---@return gridpath.Canvas
function shapes.canvas(grid, flipped, stagger)
  local width, height = grid:size()
  local min_x, min_y, _, max_y = grid:bounds()
  local function point(column, row)
    return { x = min_x + column, y = flipped and max_y - row or min_y + row }
  end
  return { width = width, height = height, point = point, stagger = stagger }
end

---@param stagger gridpath.Stagger?
---@param line integer
---@return number
local function shift_of(stagger, line)
  return stagger and line % 2 == stagger.shifted and 0.5 or 0
end

---@param stagger gridpath.Stagger?
---@param corner gridpath.Corner
---@return integer column, integer row
function shapes.locate(stagger, corner)
  if not stagger then
    return math.floor(corner[1]), math.floor(corner[2])
  end
  local along, across =
    corner[stagger.by_column and 2 or 1], corner[stagger.by_column and 1 or 2] + stagger.tip / 2
  local line = math.floor(across)
  if across - line < stagger.tip * math.abs((along - shift_of(stagger, line)) % 1 * 2 - 1) then
    line = line - 1
  end
  local place = math.floor(along - shift_of(stagger, line))
  return stagger.by_column and line or place, stagger.by_column and place or line
end

---How much of each cell some polygons cover, by a few scan lines through each row.
---@class gridpath.Coverage
---@field bounds integer[] the first column and row that count, and the last
---@field stagger gridpath.Stagger?
---@field lines table<integer, table<integer, number>>
local Coverage = {}
Coverage.__index = Coverage

local SCANS = 16

---@param corners gridpath.Corner[]
---@param along integer the axis
---@param height number
---@return number[]
local function crossings_at(corners, along, height)
  local crossings, across = {}, 3 - along
  for i, a in ipairs(corners) do
    local b = corners[i % #corners + 1]
    if (a[across] <= height) ~= (b[across] <= height) then
      crossings[#crossings + 1] = a[along]
        + (b[along] - a[along]) * (height - a[across]) / (b[across] - a[across])
    end
  end
  table.sort(crossings)
  return crossings
end

---Adds a polygon, and gives the largest share that it has of any cell.
---@param corners gridpath.Corner[]
---@return number
function Coverage:add(corners)
  local along = self.stagger and self.stagger.by_column and 2 or 1
  local across, bounds, top, bottom, most = 3 - along, self.bounds, 1e15, -1e15, 0
  for _, corner in ipairs(corners) do
    top, bottom = math.min(top, corner[across]), math.max(bottom, corner[across])
  end
  for line = math.max(math.floor(top), bounds[across]), math.min(math.floor(bottom), bounds[across + 2]) do
    local own, shares, shift = {}, self.lines[line] or {}, shift_of(self.stagger, line)
    for scan = 1, SCANS do
      local crossings = crossings_at(corners, along, line + (scan - 0.5) / SCANS)
      for i = 2, #crossings, 2 do
        local from, to = crossings[i - 1] - shift, crossings[i] - shift
        for place = math.max(math.floor(from), bounds[along]), math.min(math.floor(to), bounds[along + 2]) do
          own[place] = (own[place] or 0) + (math.min(to, place + 1) - math.max(from, place)) / SCANS
        end
      end
    end
    for place, share in pairs(own) do
      shares[place], most = (shares[place] or 0) + share, math.max(most, share - HAIR)
    end
    self.lines[line] = shares
  end
  return most
end

---The columns and rows of the cells of which more than that share is covered, in no order.
---@param least number
---@return integer[][]
function Coverage:cells(least)
  local cells, by_column = {}, self.stagger and self.stagger.by_column
  for line, shares in pairs(self.lines) do
    for place, share in pairs(shares) do
      cells[#cells + 1] = share > least + HAIR
          and (by_column and { line, place } or { place, line })
        or nil
    end
  end
  return cells
end

---@param bounds integer[]
---@param stagger gridpath.Stagger?
---@return gridpath.Coverage
function shapes.coverage(bounds, stagger)
  return setmetatable({ bounds = bounds, stagger = stagger, lines = {} }, Coverage)
end

---@param canvas gridpath.Canvas
---@param corner gridpath.Corner
---@return gridpath.Point
function shapes.cell_of(canvas, corner)
  return canvas.point(shapes.locate(canvas.stagger, corner))
end

---@param canvas gridpath.Canvas
---@param covered table<integer, boolean>
---@param column integer
---@param top number
---@param bottom number
local function cover_column(canvas, covered, column, top, bottom)
  for row = math.max(math.floor(top), 0), math.min(math.floor(bottom), canvas.height - 1) do
    covered[row * canvas.width + column] = true
  end
end

---@param a gridpath.Corner
---@param b gridpath.Corner
---@param x number
---@return number
local function height_at(a, b, x)
  return a[2] + (b[2] - a[2]) * (x - a[1]) / (b[1] - a[1])
end

---@param canvas gridpath.Canvas
---@param covered table<integer, boolean>
---@param a gridpath.Corner
---@param b gridpath.Corner
---@param margin number
local function cover_edge(canvas, covered, a, b, margin)
  local left, right = math.min(a[1], b[1]), math.max(a[1], b[1])
  local last = math.min(math.floor(right - margin), canvas.width - 1)
  for column = math.max(math.floor(left + margin), 0), last do
    local enters, leaves = a[2], b[2]
    if right - left > HAIR then
      enters = height_at(a, b, math.max(left, column))
      leaves = height_at(a, b, math.min(right, column + 1))
    end
    local top, bottom = math.min(enters, leaves), math.max(enters, leaves)
    cover_column(canvas, covered, column, top + margin, bottom - margin)
  end
end

---@param canvas gridpath.Canvas
---@param covered table<integer, boolean>
---@param corners gridpath.Corner[]
local function cover_inside(canvas, covered, corners)
  local crossings = {}
  for i, a in ipairs(corners) do
    local b = corners[i % #corners + 1]
    local last = math.min(math.ceil(math.max(a[1], b[1]) - 0.5), canvas.width) - 1
    for column = math.max(math.ceil(math.min(a[1], b[1]) - 0.5), 0), last do
      crossings[column] = crossings[column] or {}
      table.insert(crossings[column], height_at(a, b, column + 0.5))
    end
  end
  for column, heights in pairs(crossings) do
    table.sort(heights)
    for i = 2, #heights, 2 do
      cover_column(canvas, covered, column, heights[i - 1] + 0.5, heights[i] - 0.5)
    end
  end
end

---@param canvas gridpath.Canvas
---@param covered table<integer, boolean>
---@param corners gridpath.Corner[]
---@param closed boolean
local function cover_hexagons(canvas, covered, corners, closed)
  local function cover(column, row)
    if column >= 0 and column < canvas.width and row >= 0 and row < canvas.height then
      covered[row * canvas.width + column] = true
    end
  end
  local coverage = shapes.coverage({ 0, 0, canvas.width - 1, canvas.height - 1 }, canvas.stagger)
  coverage:add(closed and corners or {})
  for _, cell in ipairs(coverage:cells(0.2)) do -- less may be only the tip of a neighbour
    cover(cell[1], cell[2])
  end
  for i = 1, closed and 0 or #corners do
    local a, b = corners[i], corners[math.min(i + 1, #corners)]
    local steps = math.ceil(8 * math.min(math.abs(b[1] - a[1]) + math.abs(b[2] - a[2]), 1e5)) + 1
    for step = 0, steps do
      local share = step / steps
      cover(
        shapes.locate(
          canvas.stagger,
          { a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share }
        )
      )
    end
  end
end

---The cells of the grid that a polygon overlaps or a line passes through, row by row.
---@param canvas gridpath.Canvas
---@param corners gridpath.Corner[]
---@param closed boolean
---@return gridpath.Point[]
function shapes.cells_of(canvas, corners, closed)
  local covered, indices, cells = {}, {}, {}
  for i = 1, canvas.stagger and 0 or closed and #corners or math.max(#corners - 1, 1) do
    cover_edge(canvas, covered, corners[i], corners[i % #corners + 1], closed and HAIR or 0)
  end
  if canvas.stagger then
    cover_hexagons(canvas, covered, corners, closed)
  elseif closed then
    cover_inside(canvas, covered, corners)
  end
  for index in pairs(covered) do
    indices[#indices + 1] = index
  end
  table.sort(indices)
  for i, index in ipairs(indices) do
    cells[i] = canvas.point(index % canvas.width, math.floor(index / canvas.width))
  end
  return cells
end

---@param left number
---@param top number
---@param width number
---@param height number
---@return gridpath.Corner[]
function shapes.rectangle(left, top, width, height)
  local right, bottom = left + width, top + height
  return { { left, top }, { right, top }, { right, bottom }, { left, bottom } }
end

return shapes
