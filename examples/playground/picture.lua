-- The world as lines for the page to paint: a kind, a colour, and an SVG path or a label.
local MOST_WITH_DETAILS, MOST_ROUTES, CONE_RAYS = 12, 40, 24

local COLOURS = { hero = "#5cc8ff", monster = "#ff7a6b", wall = "#566079", label = "#e8ebf2" }

---@param grid gridpath.Grid
---@return string
local function walls(grid)
  local runs, width, height = {}, grid:size()
  for y = 1, height do
    local first
    for x = 1, width + 1 do
      local is_wall = grid:get(x, y) == "wall"
      if first and not is_wall then
        runs[#runs + 1] = ("M%g %gh%dv1h%dz"):format(first - 0.5, y - 0.5, x - first, first - x)
      end
      first = is_wall and (first or x) or nil
    end
  end
  return table.concat(runs)
end

---@param agent gridpath.Agent
---@return number
local function heading(agent)
  local dx, dy = agent:facing()
  return math.atan(dy, dx)
end

---@param grid gridpath.Grid
---@param agent gridpath.Agent
---@return string
local function cone(grid, agent)
  local x, y = agent:centre()
  local corners, sight = { ("M%.2f %.2f"):format(x, y) }, agent:get "sight"
  for ray = 0, CONE_RAYS do
    local angle = heading(agent) + math.rad(agent:get "cone") * (ray / CONE_RAYS - 0.5)
    local far_x, far_y = x + sight * math.cos(angle), y + sight * math.sin(angle)
    local hit_x, hit_y = grid:raycast(x, y, far_x, far_y, { sight = true })
    corners[#corners + 1] = ("L%.2f %.2f"):format(hit_x or far_x, hit_x and hit_y or far_y)
  end
  return table.concat(corners) .. "z"
end

---@param agent gridpath.Agent
---@return string
local function route(agent)
  local corners = { ("M%.2f %.2f"):format(agent:position()) }
  for i, point in ipairs(agent:route()) do
    corners[i + 1] = ("L%.2f %.2f"):format(point.x, point.y)
  end
  return table.concat(corners)
end

---@param world gridpath.World
---@param hero gridpath.Agent
---@return string
return function(world, hero)
  local grid, agents, below, above = world:grid(), world:agents(), {}, {}
  local function add(lines, kind, colour, format, ...)
    lines[#lines + 1] = kind .. "\t" .. colour .. "\t" .. format:format(...)
  end
  add(below, "size", "", "%d\t%d", grid:size())
  for i, agent in ipairs(agents) do
    local colour, x, y =
      agent == hero and COLOURS.hero or agent.colour or COLOURS.monster, agent:centre()
    local radius, angle = world:movement() == "free" and agent:get "radius" or 0.4, heading(agent)
    if agent:get "cone" < 360 and #agents <= MOST_WITH_DETAILS then
      add(below, "fill", "#ffe08a1c", "%s", cone(grid, agent))
    end
    if i <= MOST_ROUTES and agent ~= hero then
      add(below, "stroke", colour .. "70", "%s", route(agent))
    end
    add(above, "fill", colour, "M%.2f %.2fa%g %g 0 1 1 0 -.01z", x + radius, y, radius, radius)
    add(
      above,
      "stroke",
      "#12151c",
      "M%.2f %.2fl%.2f %.2f",
      x,
      y,
      radius * math.cos(angle),
      radius * math.sin(angle)
    )
    if #agents <= MOST_WITH_DETAILS then
      local label = agent == hero and "hero"
        or agent:get "state"
        or agent.name
        or agent:order()
        or ""
      add(
        above,
        "text",
        COLOURS.label,
        "%.2f\t%.2f\t%s",
        x,
        y - 0.7,
        (tostring(label):gsub("%c", " "))
      )
    end
  end
  add(below, "fill", COLOURS.wall, "%s", walls(grid))
  return table.concat(below, "\n") .. "\n" .. table.concat(above, "\n")
end
