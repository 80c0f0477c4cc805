-- Gathers what a picture shows, for the text and the SVG alike.
local check = require "gridpath.check"
local core = require "gridpath.core"
local page = require "gridpath.draw.page"

local OPTIONS = {
  "path",
  "paths",
  "trails",
  "field",
  "view",
  "world",
  "agents",
  "waits",
  "area",
  "glyphs",
  "colour",
  "scale",
}

---@class gridpath.Figure
---@field agent gridpath.Agent
---@field glyph string
---@field size integer of its square of cells, which for a disc is just the one under its centre
---@field radius number
---@field team integer counts from 1 in order of appearance, and is 0 for none

---@class gridpath.Trail
---@field points {x: number, y: number}[]
---@field team integer as for a figure
---@field size integer of the body that left it

---@class gridpath.Scene
---@field options table
---@field left integer
---@field top integer
---@field right integer
---@field bottom integer
---@field looks table<string, {glyph: string, kind: string}> by terrain
---@field paths gridpath.Point[][]
---@field trails gridpath.Trail[]
---@field figures gridpath.Figure[]
---@field page gridpath.Page
---@field fences gridpath.DrawnFence[]
---@field has_fences boolean
---@field lit fun(x: integer, y: integer): boolean
---@field nearness fun(x: integer, y: integer): number? from 0 where the field is lowest to 1

---The first UTF-8 character of the text, or the fallback if that is not safe to print.
---@param text any
---@param fallback string
---@return string
local function glyph_of(text, fallback)
  if type(text) ~= "string" then
    return fallback
  end
  return text:match "^[ -~]"
    or text:match "^\194[\161-\191]"
    or text:match "^[\195-\223][\128-\191]"
    or not text:find "^\226[\128\129]" and text:match "^[\225-\236\238][\128-\191][\128-\191]"
    or text:match "^\240[\144-\191][\128-\191][\128-\191]"
    or fallback
end

---@param grid gridpath.Grid
---@param glyphs table<string, string>
---@return table
local function looks_of(grid, glyphs)
  local looks = {}
  for _, name in ipairs(core.own(grid).terrains) do
    local terrain = grid:terrain(name)
    local kind = (name == "wall" or name == "floor") and name
      or terrain.blocked and "blocked"
      or terrain.opaque and "opaque"
      or terrain.trigger and "trigger"
      or terrain.cost < 1 and "cheap"
      or "rough"
    local usual = name == "wall" and "#" or name == "floor" and "." or glyph_of(name, "?")
    looks[name] = { glyph = glyph_of(glyphs[name], usual), kind = kind }
  end
  return looks
end

---@param options table
---@return gridpath.Point[][]
local function paths_of(options)
  local paths, given = {}, { options.path }
  for _, path in ipairs(check.optional(options.paths, "paths", "table") or {}) do
    given[#given + 1] = path
  end
  for i, path in ipairs(given) do
    paths[i] = {}
    local points = core.type(path) == "path" and path:to_table()
      or check.type(path, "a path", "table")
    for j, point in ipairs(points) do
      local x, y = core.check_point(point, "a point of a path")
      paths[i][j] = { x = x, y = y }
    end
  end
  return paths
end

---A function that numbers teams from 1, in the order in which it meets them.
---@return fun(team: any): integer
local function team_numbering()
  local numbers, count = {}, 0
  return function(team)
    if team and not numbers[team] then
      count = count + 1
      numbers[team] = count
    end
    return team and numbers[team] or 0
  end
end

---@param agent gridpath.Agent
---@return integer size
---@return number radius
local function shape_of(agent)
  local size, is_disc = core.body_size(agent)
  if is_disc then
    return 1, core.methods.soft_agent.get(agent, "radius")
  end
  return size, size * 0.45
end

---@param options table
---@param number_of fun(team: any): integer
---@return gridpath.Trail[]
local function trails_of(options, number_of)
  local trails, given, teams = {}, check.optional(options.trails, "trails", "table") or {}, {}
  for key in pairs(given) do
    teams[#teams + 1] = core.type(key) == "agent" and key.team or nil
  end
  table.sort(teams, function(a, b) -- so that their colours don't hang on the order of `pairs`
    return tostring(a) < tostring(b)
  end)
  for _, team in ipairs(teams) do
    number_of(team)
  end
  for key, positions in pairs(given) do
    local agent = core.type(key) == "agent" and key
    local points = {}
    for i, position in ipairs(check.type(positions, "a trail", "table")) do
      check.type(position, "a position of a trail", "table")
      points[i] = {
        x = core.check_number(position.x or position[1], "the x of a trail's position"),
        y = core.check_number(position.y or position[2], "the y of a trail's position"),
      }
    end
    local size = agent and agent:exists() and shape_of(agent) or 1
    trails[#trails + 1] = { points = points, size = size, team = number_of(agent and agent.team) }
  end
  return trails
end

---@param options table
---@param number_of fun(team: any): integer
---@return gridpath.Figure[]
local function figures_of(options, number_of)
  local world, figures = check.optional(options.world, "world", "world"), {}
  for _, agent in
    ipairs(check.optional(options.agents, "agents", "table") or world and world:agents() or {})
  do
    if check.type(agent, "an entry of agents", "agent"):exists() then
      local team = agent.team
      local glyph = glyph_of(agent.glyph or agent.name, glyph_of(team, "a"):upper())
      local size, radius = shape_of(agent)
      figures[#figures + 1] =
        { agent = agent, glyph = glyph, size = size, radius = radius, team = number_of(team) }
    end
  end
  return figures
end

---@param grid gridpath.Grid
---@param view table?
---@param place fun(x: number, y: number): number, number
---@return fun(x: integer, y: integer): boolean
local function lighting(grid, view, place)
  if not view then
    return function()
      return true
    end
  end
  local eye_x, eye_y = core.check_point(view, "view")
  local radius = core.check_number(view.radius or view[3], "the radius of view", 0)
  local from_x, from_y = place(eye_x, eye_y)
  return function(x, y)
    local to_x, to_y = place(x, y)
    return (to_x - from_x) ^ 2 + (to_y - from_y) ^ 2 <= radius ^ 2 + 1e-9
      and grid:sees(eye_x, eye_y, x, y) == true
  end
end

---@param scene gridpath.Scene
---@param field gridpath.Field?
---@return fun(x: integer, y: integer): number?
local function shading(scene, field)
  local least, most = math.huge, -math.huge
  for y = scene.top, field and scene.bottom or scene.top - 1 do
    for x = scene.left, scene.right do
      local distance = field and field:distance(x, y)
      least, most = math.min(least, distance or least), math.max(most, distance or most)
    end
  end
  return function(x, y)
    local distance = field and field:distance(x, y)
    return distance and (distance - least) / math.max(most - least, 1e-9)
  end
end

---@param grid gridpath.Grid
---@param options gridpath.DrawOptions?
---@return gridpath.Scene
return function(grid, options)
  local given = check.options(options, OPTIONS)
  local number_of = team_numbering()
  local scene = { options = given, paths = paths_of(given), figures = figures_of(given, number_of) }
  scene.trails = trails_of(given, number_of)
  scene.left, scene.top, scene.right, scene.bottom = check.type(grid, "grid", "grid"):bounds()
  if given.area ~= nil then
    local x, y = core.check_point(given.area, "area")
    local width = core.check_number(given.area.w or given.area[3], "the w of area", 1, 1e9, true)
    local height = core.check_number(given.area.h or given.area[4], "the h of area", 1, 1e9, true)
    scene.left, scene.right = math.max(scene.left, x), math.min(scene.right, x + width - 1)
    scene.top, scene.bottom = math.max(scene.top, y), math.min(scene.bottom, y + height - 1)
  end
  scene.looks = looks_of(grid, check.optional(given.glyphs, "glyphs", "table") or {})
  scene.page = page.of(grid, scene)
  scene.lit = lighting(grid, given.view, scene.page.place)
  scene.fences, scene.has_fences = page.fences(grid, scene)
  scene.nearness = shading(scene, check.optional(given.field, "field", "field"))
  return scene
end
