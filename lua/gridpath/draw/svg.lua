-- A picture as an SVG document, in which one unit is one cell.
local check = require "gridpath.check"
local core = require "gridpath.core"
local methods = require "gridpath.methods"
local new_scene = require "gridpath.draw.scene"

local TERRAIN_COLOURS = {
  floor = "#f4f1ea",
  wall = "#3b3f4a",
  blocked = "#5b9bd5",
  opaque = "#6aa865",
  trigger = "#e0a030",
  cheap = "#ffffff",
  rough = "#bfa27a",
}
local TEAM_COLOURS = { [0] = "#555b69", "#b8860b", "#c0392b", "#27864e", "#8e44ad", "#16818f" }
local PATH_COLOURS = { "#1565c0", "#d81b60", "#00897b" }
local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;" }
local FIELD_BANDS = 24
local HEX_MARGIN = 0.6

---Formats numbers with a point, whatever the host's locale is.
---@param value number
---@return string
local function number(value)
  return (("%.6g"):format(value):gsub(",", "."))
end

---The middle of a cell, or of a larger body, as two formatted numbers.
---@param scene gridpath.Scene
---@param point { x: number, y: number }
---@param size integer?
---@return string x, string y
local function middle(scene, point, size)
  local x, y = scene.page.place(point.x, point.y)
  local half = scene.page.lines and HEX_MARGIN or (size or 1) / 2
  return number(x + half), number(y + half)
end

---@param scene gridpath.Scene
---@return string
local function hexagon_definition(scene)
  local corners = {}
  for i = 1, 6 do
    local angle = math.pi * (i / 3 + (scene.page.lines == "rows" and 1 / 6 or 0))
    corners[i] = number(math.floor(580 * math.cos(angle) + 0.5) / 1000)
      .. ","
      .. number(math.floor(580 * math.sin(angle) + 0.5) / 1000)
  end
  local format = '<defs><polygon id="hex" points="%s" stroke="#0002" stroke-width="0.03"/></defs>'
  return format:format(table.concat(corners, " "))
end

---@param parts string[]
---@param scene gridpath.Scene
---@param paint_at fun(x: integer, y: integer): string?
local function add_hexagons(parts, scene, paint_at)
  for y = scene.top, scene.bottom do
    for x = scene.left, scene.right do
      local paint, left, top = paint_at(x, y), middle(scene, { x = x, y = y })
      parts[#parts + 1] = paint and ('<use href="#hex" x="%s" y="%s" %s/>'):format(left, top, paint)
    end
  end
end

---Adds a rectangle for each run of cells in a row that have the same paint.
---@param parts string[]
---@param scene gridpath.Scene
---@param paint_at fun(x: integer, y: integer): string?
local function add_runs(parts, scene, paint_at)
  for y = scene.top, scene.bottom do
    local start, paint = scene.left, nil
    for x = scene.left, scene.right + 1 do
      local here = x <= scene.right and paint_at(x, y) or nil
      if here ~= paint then
        local format = '<rect x="%d" y="%d" width="%d" height="1" %s/>'
        parts[#parts + 1] = paint
          and format:format(start - scene.left, y - scene.top, x - start, paint)
        start, paint = x, here
      end
    end
  end
end

---@param parts string[]
---@param grid gridpath.Grid
---@param scene gridpath.Scene
local function add_cells(parts, grid, scene)
  local add = scene.page.lines and add_hexagons or add_runs
  parts[#parts + 1] = scene.page.lines and hexagon_definition(scene) .. "<g>"
    or '<g shape-rendering="crispEdges">'
  add(parts, scene, function(x, y)
    return 'fill="' .. TERRAIN_COLOURS[scene.looks[grid:get(x, y)].kind] .. '"'
  end)
  add(parts, scene, function(x, y)
    local nearness = scene.nearness(x, y)
    local band = nearness and FIELD_BANDS - math.floor(nearness * FIELD_BANDS)
    return band and ('fill="#f06000" opacity="%s"'):format(number(0.05 + 0.65 * band / FIELD_BANDS))
  end)
  add(parts, scene, function(x, y)
    return not scene.lit(x, y) and 'opacity="0.5"' or nil
  end)
  parts[#parts + 1] = "</g>"
end

---@param parts string[]
---@param scene gridpath.Scene
local function add_paths(parts, scene)
  for i, points in ipairs(scene.paths) do
    local corners, colour = {}, PATH_COLOURS[(i - 1) % #PATH_COLOURS + 1]
    for j, point in ipairs(points) do
      corners[j] = table.concat({ middle(scene, point) }, ",")
    end
    local format = '<polyline points="%s" fill="none" stroke="%s" stroke-width="0.25" '
      .. 'stroke-linecap="round" stroke-linejoin="round"/>'
    parts[#parts + 1] = format:format(table.concat(corners, " "), colour)
    if #corners > 0 then
      local x, y = corners[#corners]:match "(.*),(.*)"
      parts[#parts + 1] = ('<circle cx="%s" cy="%s" r="0.3" fill="%s"/>'):format(x, y, colour)
    end
  end
end

-- A one-way fence is dashed, with a dot on the side from which it can't be crossed.
---@param parts string[]
---@param scene gridpath.Scene
local function add_fences(parts, scene)
  local format = '<line x1="%s" y1="%s" x2="%s" y2="%s" stroke="%s" stroke-width="0.14" %s/>'
  local margin, half = scene.page.lines and HEX_MARGIN or 0.5, scene.page.lines and 0.29 or 0.5
  for _, fence in ipairs(scene.fences) do
    local from_x, from_y = scene.page.place(fence.from.x, fence.from.y)
    local to_x, to_y = scene.page.place(fence.to.x, fence.to.y)
    local x, y, dx, dy =
      (from_x + to_x) / 2 + margin, (from_y + to_y) / 2 + margin, to_x - from_x, to_y - from_y
    local style = fence.one_way and 'stroke-dasharray="0.12 0.08"' or 'stroke-linecap="round"'
    parts[#parts + 1] = format:format(
      number(x - dy * half),
      number(y + dx * half),
      number(x + dy * half),
      number(y - dx * half),
      TERRAIN_COLOURS.wall,
      style
    )
    if fence.one_way then
      local dot = '<circle cx="%s" cy="%s" r="0.09" fill="%s"/>'
      parts[#parts + 1] =
        dot:format(number(x - dx * 0.18), number(y - dy * 0.18), TERRAIN_COLOURS.wall)
    end
  end
end

---@param team integer
---@return string
local function team_colour(team)
  return TEAM_COLOURS[team == 0 and 0 or (team - 1) % #TEAM_COLOURS + 1]
end

-- Trails are faint, so that the ways that many took stand out.
---@param parts string[]
---@param scene gridpath.Scene
local function add_trails(parts, scene)
  local lines = {}
  for i, trail in ipairs(scene.trails) do
    local corners = {}
    for _, point in ipairs(trail.points) do
      local corner = table.concat({ middle(scene, point, trail.size) }, ",")
      corners[#corners + 1] = corner ~= corners[#corners] and corner or nil
    end
    local format = '<polyline points="%s" fill="none" stroke="%s" stroke-width="0.12" '
      .. 'stroke-opacity="0.45" stroke-linejoin="round"/>'
    lines[i] = format:format(table.concat(corners, " "), team_colour(trail.team))
  end
  table.sort(lines) -- they came in no fixed order
  parts[#parts + 1] = #lines > 0 and table.concat(lines, "\n") or nil
end

---@param parts string[]
---@param scene gridpath.Scene
local function add_figures(parts, scene)
  parts[#parts + 1] = '<g font-family="sans-serif" text-anchor="middle" fill="#ffffff">'
  for _, figure in ipairs(scene.figures) do
    local left, top = figure.agent:position()
    local colour, x, y = team_colour(figure.team), middle(scene, { x = left, y = top }, figure.size)
    local disc = '<circle cx="%s" cy="%s" r="%s" fill="%s"/>'
    local label = '<text transform="translate(%s %s) scale(%s)" y="4" font-size="12">%s</text>'
    parts[#parts + 1] = disc:format(x, y, number(figure.radius), colour)
    parts[#parts + 1] =
      label:format(x, y, number(figure.radius / 9), ENTITIES[figure.glyph] or figure.glyph)
  end
  parts[#parts + 1] = "</g>"
end

---@param parts string[]
---@param scene gridpath.Scene
local function add_claims(parts, scene)
  local format = '<rect class="claim" transform="translate(%s %s)" x="-0.3" y="-0.3" width="0.6" '
    .. 'height="0.6" fill="%s" opacity="0.35"/>'
  for _, figure in ipairs(scene.figures) do
    for _, cell in ipairs(core.claims(figure.agent)) do
      local x, y = middle(scene, cell)
      parts[#parts + 1] = format:format(x, y, team_colour(figure.team))
    end
  end
end

-- An arrow ends halfway, so that two who wait for each other both show.
---@param parts string[]
---@param scene gridpath.Scene
local function add_waits(parts, scene)
  parts[#parts + 1] = '<marker id="arrow" viewBox="0 -2 4 4" refX="4" orient="auto">'
    .. '<path d="M0 -2L4 0L0 2z"/></marker>'
  local format = '<polyline class="wait" points="%s %s" stroke="#000" stroke-width="0.08" '
    .. 'marker-end="url(#arrow)"/>'
  for _, figure in ipairs(scene.figures) do
    local blocker = methods.get(figure.agent, "blocker")
    if blocker then
      local x, y = methods.centre(figure.agent)
      local to_x, to_y = methods.centre(blocker)
      local halfway = { middle(scene, { x = (x + to_x) / 2, y = (y + to_y) / 2 }) }
      parts[#parts + 1] = format:format(
        table.concat({ middle(scene, { x = x, y = y }) }, ","),
        table.concat(halfway, ",")
      )
    end
  end
end

---The grid as the text of an SVG file.
---@param grid gridpath.Grid
---@param options gridpath.DrawOptions?
---@return string
return function(grid, options)
  local scene = new_scene(grid, options)
  local scale = core.check_number(scene.options.scale or 16, "scale", 0.01, 1000)
  local width, height =
    math.max(scene.right - scene.left + 1, 0), math.max(scene.bottom - scene.top + 1, 0)
  if scene.page.lines == "rows" then
    width, height = width + 0.7, (height - 1) * scene.page.pitch + 2 * HEX_MARGIN
  elseif scene.page.lines then
    width, height = (width - 1) * scene.page.pitch + 2 * HEX_MARGIN, height + 0.7
  end
  local opening =
    '<svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" viewBox="0 0 %s %s">'
  local parts =
    { opening:format(number(width * scale), number(height * scale), number(width), number(height)) }
  add_cells(parts, grid, scene)
  add_fences(parts, scene)
  add_trails(parts, scene)
  add_paths(parts, scene)
  local shows_waits = check.optional(scene.options.waits, "waits", "boolean")
  if shows_waits then
    add_claims(parts, scene)
  end
  add_figures(parts, scene)
  if shows_waits then
    add_waits(parts, scene)
  end
  parts[#parts + 1] = "</svg>\n"
  return table.concat(parts, "\n")
end
