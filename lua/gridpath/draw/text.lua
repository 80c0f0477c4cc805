-- A picture in characters, plain or with a terminal's colours.
local check = require "gridpath.check"
local new_scene = require "gridpath.draw.scene"

-- Indices into the terminal's 256 colours.
local TERRAIN_COLOURS =
  { floor = 240, wall = 248, blocked = 33, opaque = 34, trigger = 214, cheap = 187, rough = 137 }
local TEAM_COLOURS = { [0] = 231, 226, 203, 120, 213, 87 }
local FIELD_COLOURS = { 226, 220, 214, 208, 168, 134, 98, 62 }
local PATH_COLOUR, UNSEEN_COLOUR = 45, 236
local ARROWS = {
  [-1] = { [-1] = "\\", [0] = "^", "/" },
  [0] = { [-1] = "<", [0] = "o", ">" },
  { [-1] = "/", [0] = "v", "\\" },
}

local FENCES = {
  [-1] = { [-1] = "/", [0] = "-", "\\" },
  [0] = { [-1] = "|", [1] = "|" },
  { [-1] = "\\", [0] = "-", "/" },
}

---The direction from one cell to another on the page, as -1, 0 or 1 on each axis.
---@param scene gridpath.Scene
---@param from gridpath.Point
---@param to gridpath.Point
---@return integer across, integer down
local function heading(scene, from, to)
  local x, y = scene.page.place(from.x, from.y)
  local to_x, to_y = scene.page.place(to.x, to.y)
  return to_x > x and 1 or to_x < x and -1 or 0, to_y > y and 1 or to_y < y and -1 or 0
end

---@param scene gridpath.Scene
---@param x integer
---@param y integer
---@return string
local function arrow(scene, x, y)
  local next_x, next_y = scene.options.field:step(x, y)
  local to = { x = next_x or x, y = next_y or y }
  local across, down = heading(scene, { x = x, y = y }, to)
  return math.max(math.abs(to.x - x), math.abs(to.y - y)) > 1 and "%" or ARROWS[down][across] -- a link
end

---What paths and agents put over the cells, by row and column.
---@param scene gridpath.Scene
---@return table<integer, table<integer, table>>
local function overlays(scene)
  local rows = {}
  local function put(x, y, glyph, colour)
    rows[y] = rows[y] or {}
    rows[y][x] = { glyph, colour }
  end
  for _, points in ipairs(scene.paths) do
    for i, point in ipairs(points) do
      put(point.x, point.y, i == 1 and "S" or i == #points and "G" or "*", PATH_COLOUR)
    end
  end
  for _, figure in ipairs(scene.figures) do
    local left, top = figure.agent:cell()
    local colour = TEAM_COLOURS[figure.team == 0 and 0 or (figure.team - 1) % #TEAM_COLOURS + 1]
    for i = 0, figure.size * figure.size - 1 do
      put(left + i % figure.size, top + math.floor(i / figure.size), figure.glyph, colour)
    end
  end
  return rows
end

---@param grid gridpath.Grid
---@param scene gridpath.Scene
---@param overlay table?
---@param x integer
---@param y integer
---@return string glyph
---@return integer colour
local function cell_look(grid, scene, overlay, x, y)
  local look, nearness = scene.looks[grid:get(x, y)], scene.nearness(x, y)
  if not scene.lit(x, y) then
    return scene.options.colour and look.glyph or " ", UNSEEN_COLOUR
  elseif overlay then
    return overlay[1], overlay[2]
  elseif nearness then
    return arrow(scene, x, y), FIELD_COLOURS[1 + math.floor(nearness * (#FIELD_COLOURS - 1))]
  end
  return look.glyph, TERRAIN_COLOURS[look.kind]
end

---A function that gives a cell's column and line. Fences need room between the cells.
---@param scene gridpath.Scene
---@return fun(x: integer, y: integer): integer, integer
local function layout(scene)
  local page, spread = scene.page, scene.has_fences and 2 or 1
  local across = page.lines == "rows" and 2 or page.lines and 2 / page.pitch or 1
  local down = page.lines == "rows" and 1 / page.pitch or page.lines and 2 or 1
  return function(x, y)
    local left, top = page.place(x, y)
    return 1 + math.floor(left * across * spread + 0.5), 1 + math.floor(top * down * spread + 0.5)
  end
end

---@class gridpath.TextLine
---@field glyphs table<integer, string>
---@field colours table<integer, integer>
---@field length integer

---@param line gridpath.TextLine
---@param coloured boolean?
---@return string
local function join(line, coloured)
  local parts, last_colour = {}, nil
  for column = 1, line.length do
    local glyph, colour = line.glyphs[column] or " ", line.colours[column] or last_colour
    parts[column] = coloured and colour ~= last_colour and ("\27[38;5;%dm%s"):format(colour, glyph)
      or glyph
    last_colour = colour
  end
  return table.concat(parts) .. (coloured and "\27[0m" or "")
end

---The grid as lines of text.
---@param grid gridpath.Grid
---@param options gridpath.DrawOptions?
---@return string
return function(grid, options)
  local scene = new_scene(grid, options)
  local coloured = check.optional(scene.options.colour, "colour", "boolean")
  local lines, over, place = {}, overlays(scene), layout(scene)
  local function put(column, row, glyph, colour)
    for missing = #lines + 1, row do
      lines[missing] = { glyphs = {}, colours = {}, length = 0 }
    end
    local line = lines[row]
    line.glyphs[column], line.colours[column], line.length =
      glyph, colour, math.max(line.length, column)
  end
  for y = scene.top, scene.bottom do
    for x = scene.left, scene.right do
      local column, row = place(x, y)
      put(column, row, cell_look(grid, scene, over[y] and over[y][x], x, y))
    end
  end
  for _, fence in ipairs(scene.fences) do
    local column, row = place(fence.from.x, fence.from.y)
    local to_column, to_row = place(fence.to.x, fence.to.y)
    local across, down = heading(scene, fence.to, fence.from)
    local glyph = not fence.one_way and FENCES[down][across]
      or down == 0 and ARROWS[0][across]
      or ARROWS[down][0]
    put(
      math.floor((column + to_column) / 2),
      math.floor((row + to_row) / 2),
      glyph,
      TERRAIN_COLOURS.wall
    )
  end
  local texts = {}
  for row, line in ipairs(lines) do
    texts[row] = join(line, coloured)
  end
  return table.concat(texts, "\n")
end
