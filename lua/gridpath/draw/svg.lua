-- A picture as an SVG document, in which one unit is one cell.
local core = require "gridpath.core"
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

---Formats numbers with a point, whatever the host's locale is.
---@param value number
---@return string
local function number(value)
  return (("%.6g"):format(value):gsub(",", "."))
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
  parts[#parts + 1] = '<g shape-rendering="crispEdges">'
  add_runs(parts, scene, function(x, y)
    return 'fill="' .. TERRAIN_COLOURS[scene.looks[grid:get(x, y)].kind] .. '"'
  end)
  add_runs(parts, scene, function(x, y)
    local nearness = scene.nearness(x, y)
    local band = nearness and FIELD_BANDS - math.floor(nearness * FIELD_BANDS)
    return band and ('fill="#f06000" opacity="%s"'):format(number(0.05 + 0.65 * band / FIELD_BANDS))
  end)
  add_runs(parts, scene, function(x, y)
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
      corners[j] = number(point.x - scene.left + 0.5) .. "," .. number(point.y - scene.top + 0.5)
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
    local corners, left, top = {}, scene.left - trail.size / 2, scene.top - trail.size / 2
    for _, point in ipairs(trail.points) do
      local corner = number(point.x - left) .. "," .. number(point.y - top)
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
    local x, y = figure.agent:position()
    local size, colour = figure.size, team_colour(figure.team)
    x, y = x - scene.left + size / 2, y - scene.top + size / 2
    local disc = '<circle cx="%s" cy="%s" r="%s" fill="%s"/>'
    local label = '<text transform="translate(%s %s) scale(%s)" y="4" font-size="12">%s</text>'
    parts[#parts + 1] = disc:format(number(x), number(y), number(figure.radius), colour)
    parts[#parts + 1] = label:format(
      number(x),
      number(y),
      number(figure.radius / 9),
      ENTITIES[figure.glyph] or figure.glyph
    )
  end
  parts[#parts + 1] = "</g>"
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
  local opening =
    '<svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" viewBox="0 0 %d %d">'
  local parts = { opening:format(number(width * scale), number(height * scale), width, height) }
  add_cells(parts, grid, scene)
  add_trails(parts, scene)
  add_paths(parts, scene)
  add_figures(parts, scene)
  parts[#parts + 1] = "</svg>\n"
  return table.concat(parts, "\n")
end
