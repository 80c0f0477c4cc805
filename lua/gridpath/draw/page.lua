-- Where a grid's cells and fences lie in a picture, in which neighbours are one unit apart.
local core = require "gridpath.core"

local PITCH = math.sqrt(3) / 2 -- between two rows, or columns, of hexagons
local STEPS =
  { { 1, 0 }, { 1, 1 }, { 0, 1 }, { -1, 1 }, { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, -1 } }

---@class gridpath.Page
---@field lines "rows"|"columns"? of hexagons
---@field place fun(x: number, y: number): number, number from the first cell of the picture
---@field pitch number

---@class gridpath.DrawnFence
---@field from gridpath.Point a cell that it keeps from entering the other
---@field to gridpath.Point
---@field one_way boolean

local page = {}

---@param grid gridpath.Grid
---@param scene gridpath.Scene
---@return gridpath.Page
function page.of(grid, scene)
  local parity, lines = (grid:hex() or ""):match "(%a+)_(%a+)"
  local first_x, first_y = grid:bounds()
  local function shift(line)
    local odd = 1 - math.abs(line % 2 - 1)
    return (parity == "odd" and odd or 1 - odd) / 2
  end
  local function place(x, y)
    if lines == "rows" then
      return x - scene.left + shift(y - first_y), (y - scene.top) * PITCH
    elseif lines == "columns" then
      return (x - scene.left) * PITCH, y - scene.top + shift(x - first_x)
    end
    return x - scene.left, y - scene.top
  end
  return { lines = lines, place = place, pitch = PITCH }
end

---@param bits integer
---@param direction integer counts from 0
---@return boolean
local function has_bit(bits, direction)
  return math.floor(bits / 2 ^ direction) % 2 == 1
end

---The fences between the cells of the picture that are lit.
---@param grid gridpath.Grid
---@param scene gridpath.Scene
---@return gridpath.DrawnFence[] fences
---@return boolean has_any lit or not
function page.fences(grid, scene)
  local fences, has_any = {}, false
  for y = scene.top, scene.bottom do
    for x = scene.left, scene.right do
      local bars = core.fences(grid, x, y)
      for direction = 0, bars > 0 and 7 or -1 do
        local to_x, to_y = x + STEPS[direction + 1][1], y + STEPS[direction + 1][2]
        local is_inside = to_x >= scene.left
          and to_x <= scene.right
          and to_y >= scene.top
          and to_y <= scene.bottom
        if is_inside and has_bit(bars, direction) then
          local one_way = not has_bit(core.fences(grid, to_x, to_y), (direction + 4) % 8)
          has_any = true
          if (one_way or direction < 4) and (scene.lit(x, y) or scene.lit(to_x, to_y)) then
            fences[#fences + 1] =
              { from = { x = x, y = y }, to = { x = to_x, y = to_y }, one_way = one_way }
          end
        end
      end
    end
  end
  return fences, has_any
end

return page
