-- What `print` shows for gridpath's objects.
local core = require "gridpath.core"
local draw = require "gridpath.draw"

local WIDEST_PICTURE, TALLEST_PICTURE = 80, 40

local describe = {}

---@param grid gridpath.Grid
---@return string
function describe.grid(grid)
  local width, height = grid:size()
  local heading = ("grid %dx%d, from %d, %d to %d, %d"):format(width, height, grid:bounds())
  local fits = width <= WIDEST_PICTURE and height <= TALLEST_PICTURE
  return fits and heading .. "\n" .. draw.text(grid) or heading
end

---@param path gridpath.Path
---@return string
function describe.path(path)
  local from, to = ("%d, %d"):format(path:at(1)), ("%d, %d"):format(path:at(#path))
  local kind = path:is_partial() and "partial path" or "path"
  return ("%s from %s to %s: %d cells, cost %.6g"):format(kind, from, to, #path, path:cost())
end

---@param world gridpath.World
---@return string
function describe.world(world)
  return ("world of %d agents at %.6g seconds"):format(#world:agents(), world:time())
end

---@param agent gridpath.Agent
---@return string
function describe.agent(agent)
  local name = type(agent.name) == "string" and " " .. core.describe(agent.name) or ""
  if not agent:exists() then
    return "removed agent" .. name
  end
  local team = type(agent.team) == "string" and " of team " .. core.describe(agent.team) or ""
  local x, y = agent:cell()
  return ("agent%s%s at %d, %d: %s"):format(name, team, x, y, agent:order() or "idle")
end

for kind, description in pairs(describe) do
  core.metatables[kind].__tostring = function(object)
    local is_open, text = pcall(description, object)
    return is_open and text or "closed " .. kind
  end
end
