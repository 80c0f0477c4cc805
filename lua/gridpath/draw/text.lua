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

---@param field gridpath.Field
---@param x integer
---@param y integer
---@return string
local function arrow(field, x, y)
  local next_x, next_y = field:step(x, y)
  local row = ARROWS[(next_y or y) - y]
  return row and row[(next_x or x) - x] or "%" -- a link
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
    return arrow(scene.options.field, x, y),
      FIELD_COLOURS[1 + math.floor(nearness * (#FIELD_COLOURS - 1))]
  end
  return look.glyph, TERRAIN_COLOURS[look.kind]
end

---The grid as lines of text.
---@param grid gridpath.Grid
---@param options gridpath.DrawOptions?
---@return string
return function(grid, options)
  local scene = new_scene(grid, options)
  local coloured = check.optional(scene.options.colour, "colour", "boolean")
  local lines, over = {}, overlays(scene)
  for y = scene.top, scene.bottom do
    local parts, last_colour = {}, nil
    for x = scene.left, scene.right do
      local glyph, colour = cell_look(grid, scene, over[y] and over[y][x], x, y)
      parts[#parts + 1] = coloured
          and colour ~= last_colour
          and ("\27[38;5;%dm%s"):format(colour, glyph)
        or glyph
      last_colour = colour
    end
    lines[#lines + 1] = table.concat(parts) .. (coloured and "\27[0m" or "")
  end
  return table.concat(lines, "\n")
end
