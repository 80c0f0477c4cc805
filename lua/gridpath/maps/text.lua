-- Maps written as text, with one character a cell.
local check = require "gridpath.check"
local core = require "gridpath.core"
local grids = require "gridpath.grids"

local text_maps = {}

local CHARACTER = ".[\128-\191]*"
local BYTE_ORDER_MARK = "\239\187\191"
local EMOJI_SELECTOR = "\239\184\143" -- invisible, and added by some keyboards but not others

---@param text string
---@return string[]
function text_maps.characters(text)
  local characters = {}
  for character in text:gsub(EMOJI_SELECTOR, ""):gmatch(CHARACTER) do
    characters[#characters + 1] = character
  end
  return characters
end

---@param text string
---@return string[]
local function split_lines(text)
  check.type(text, "text", "string")
  local start = text:sub(1, 2)
  if start == "\255\254" or start == "\254\255" or start:find("\0", 1, true) then
    check.fail "the text is UTF-16 or binary; save it as UTF-8"
  end
  local ending = text:find("\n", 1, true) and "\n" or "\r"
  local lines, from = {}, text:sub(1, 3) == BYTE_ORDER_MARK and 4 or 1
  while from <= #text do
    local stop = text:find(ending, from, true) or #text + 1
    local last = stop - 1
    while last >= from and text:byte(last) == 13 do
      last = last - 1
    end
    lines[#lines + 1] = text:sub(from, last)
    from = stop + 1
  end
  return lines
end

---@param lines string[]
---@param first integer
---@return string[]
local function trimmed_rows(lines, first)
  local rows = {}
  for i = first, #lines do
    local from = lines[i]:find "[^ \t]"
    local is_bare = from == 1 and lines[i]:find("[^ \t]", -1)
    rows[#rows + 1] = is_bare and lines[i] or from and lines[i]:match("^.*[^ \t]", from)
  end
  return rows
end

-- Where a space is a cell, only empty lines go, and the indentation of a closing bracket.
---@param lines string[]
---@return string[]
local function verbatim_rows(lines)
  local rows = {}
  for _, line in ipairs(lines) do
    rows[#rows + 1] = line ~= "" and line or nil
  end
  if
    #rows > 1
    and not rows[#rows]:find "[^ \t]"
    and #rows[#rows] ~= #text_maps.characters(rows[1])
  then
    rows[#rows] = nil
  end
  return rows
end

---@param character string
---@param y integer
---@param x integer
local function refuse_character(character, y, x)
  local bytes = #character > 1 or character:byte() > 126
  local hint = bytes and (" (bytes %s)"):format(table.concat({ character:byte(1, 4) }, " ")) or ""
  local format =
    "row %d, column %d has the unknown character %s%s; add it to the legend or to marks"
  check.fail(format, y, x, core.describe(character), hint)
end

---@param y integer
---@param length integer
---@param width integer
function text_maps.check_row_length(y, length, width)
  if length ~= width then
    local format =
      "the map is ragged at row %d, column %d: that row has %d cells, and the first has %d"
    check.fail(format, y, math.min(length, width) + 1, length, width)
  end
end

-- Plain ASCII is translated in C, all at once. Nil if any byte is not in the legend.
---@param rows string[]
---@param numbers table<string, integer>
---@param options table
---@param numbering table
---@return gridpath.Grid?
local function read_bytes(rows, numbers, options, numbering)
  for _, row in ipairs(rows) do
    if #row ~= #rows[1] or #row > 16384 then
      return nil
    end
  end
  local translation = {}
  for byte = 0, 255 do
    translation[byte + 1] = string.char(byte < 128 and numbers[string.char(byte)] or 0)
  end
  local grid = grids.blank(#rows[1], #rows, options, numbering)
  if not core.write(grid, grids.join(rows, options), table.concat(translation)) then
    return grid
  end
  grid:close()
end

---@param rows string[]
---@param numbers table<string, integer>
---@param options table
---@param numbering table
---@return gridpath.Grid
local function read_characters(rows, numbers, options, numbering)
  local width, packed = #text_maps.characters(rows[1]), {}
  core.check_size(width, #rows)
  for y, row in ipairs(rows) do
    local characters = text_maps.characters(row)
    local bytes, x = core.pack(characters, 1, math.min(#characters, width), numbers)
    if not bytes then
      refuse_character(characters[x], y, x)
    end
    text_maps.check_row_length(y, #characters, width)
    packed[y] = bytes
  end
  return grids.from_numbers(packed, options, numbering)
end

---@param legend table?
---@return table<string, string>
local function character_legend(legend)
  local characters = {}
  for key, name in pairs(check.optional(legend, "legend", "table") or {}) do
    local list = (type(key) == "string" or type(key) == "number")
      and text_maps.characters(tostring(key))
    if not list or #list ~= 1 then
      check.fail("a key of the legend must be one character, not %s", core.describe(key))
    else
      characters[list[1]] = name
    end
  end
  return characters
end

---@param rows string[]
---@param defaults table<string, string>
---@param options table
---@return gridpath.Grid
local function read_rows(rows, defaults, options)
  if #rows == 0 then
    check.fail "the map is empty: its text has no rows"
  end
  local numbering = grids.number_terrains(options.terrains)
  local numbers = grids.read_legend(defaults, character_legend(options.legend), numbering)
  local is_ascii = not rows[1]:find "[\128-\255]"
  return is_ascii and read_bytes(rows, numbers, options, numbering)
    or read_characters(rows, numbers, options, numbering)
end

---@param rows string[]
---@param marks string[]
---@param grid gridpath.Grid
---@param flipped boolean?
---@return table<string, gridpath.Point[]>
local function find_marks(rows, marks, grid, flipped)
  local min_x, min_y, _, max_y = grid:bounds()
  local found, width = {}, grid:size()
  for _, mark in ipairs(marks) do
    local points = {}
    for index, row in ipairs(rows) do
      local y = flipped and max_y + 1 - index or min_y + index - 1
      local at = row:find(mark, 1, true)
      while at do
        local column = #row == width and at - 1 or #text_maps.characters(row:sub(1, at - 1))
        points[#points + 1] = { x = min_x + column, y = y }
        at = row:find(mark, at + 1, true)
      end
    end
    found[mark] = points
  end
  return found
end

local TEXT_OPTIONS = grids.option_names("legend", "flip_y", "marks")

---A grid from text: `.` is floor and `#` is wall.
---@param text string
---@param options gridpath.TextOptions?
---@return gridpath.Grid grid
---@return table<string, gridpath.Point[]> marks the points of each character in `marks`
function text_maps.from_text(text, options)
  local given = check.options(options, TEXT_OPTIONS)
  local lines = split_lines(text)
  local marks = text_maps.characters(check.optional(given.marks, "marks", "string") or "")
  local defaults = { ["."] = "floor", ["#"] = "wall" }
  for _, mark in ipairs(marks) do
    defaults[mark] = defaults[mark] or "floor"
  end
  local rows = character_legend(given.legend)[" "] and verbatim_rows(lines)
    or trimmed_rows(lines, 1)
  local grid = read_rows(rows, defaults, given)
  return grid, find_marks(rows, marks, grid, given.flip_y)
end

---@param lines string[]
---@return table<string, number> header
---@return integer first_row
local function read_header(lines)
  local header = {}
  for i = 1, math.min(#lines, 16) do
    local key, value = lines[i]:sub(1, 80):lower():match "^%s*(%a*)%s*(%S*)"
    if key == "map" and header.width and header.height then
      return header, i + 1
    elseif key == "width" or key == "height" then
      header[key] =
        core.check_number(tonumber(value) or value, "the header's " .. key, 1, nil, true)
    end
  end
  check.fail 'a Moving AI map must begin with the lines "type octile", "height H", "width W" and "map"'
  return header, 0
end

local MOVINGAI_OPTIONS = grids.option_names("legend", "flip_y")
local MOVINGAI_LEGEND =
  { ["."] = "floor", G = "floor", S = "floor", ["@"] = "wall", O = "wall", T = "wall", W = "wall" }

---A grid from the text of a Moving AI `.map` file.
---@param text string
---@param options gridpath.MapOptions?
---@return gridpath.Grid
function text_maps.from_movingai(text, options)
  local given = check.options(options, MOVINGAI_OPTIONS)
  local lines = split_lines(text)
  local header, first_row = read_header(lines)
  local rows = trimmed_rows(lines, first_row)
  if #rows ~= header.height then
    check.fail("the header gives a height of %.0f, but the map has %d rows", header.height, #rows)
  end
  for y, row in ipairs(rows) do
    if #row ~= header.width and #text_maps.characters(row) ~= header.width then
      check.fail(
        "the header gives a width of %.0f, but row %d has %d columns",
        header.width,
        y,
        #row
      )
    end
  end
  return (read_rows(rows, MOVINGAI_LEGEND, given))
end

return text_maps
