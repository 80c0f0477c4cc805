-- What the page calls. Each function takes a text and two numbers, and may return a text.
local gridpath = require "gridpath"
local picture = require "picture"
local scenes = require "scenes"

local stage = {}

local scene, grid, world ---@type playground.Scene, gridpath.Grid, gridpath.World
local hero, monsters ---@type gridpath.Agent, gridpath.Agent[]
local movement, problem = "free", ""
local script ---@type function? the last that compiled
local stroke ---@type { terrain: string?, x: number, y: number }? without a terrain, it drags the hero

---Keeps the first line of an error, behind the number of the script's line.
---@param message any
local function report(message)
  local text = tostring(message)
  problem = (text:match "script:(%d+):" or 0)
    .. "\t"
    .. text:match("^[^\n]*"):gsub("^script:%d+: ", "")
end

local function start_scripts()
  for _, monster in ipairs(monsters) do
    monster:run(script, hero)
  end
end

---Begins again, with the walls as they are now.
function stage.restart()
  if world then
    world:close()
  end
  world = gridpath.world(grid, {
    movement = movement,
    on_error = function(_, message)
      report(message)
    end,
  })
  hero, monsters = scene.populate(world)
  stroke = nil
  start_scripts()
end

---@return string names one on each line
function stage.scenes()
  return table.concat(scenes, "\n")
end

---@param name string
---@return string script
function stage.choose(name)
  scene, script = scenes[name], nil
  grid = scene.map()
  stage.restart()
  local file = assert(io.open("scripts/" .. name:gsub(" ", "_") .. ".lua"))
  local text = file:read "a"
  file:close()
  return text
end

---@param kind "cells"|"free"
function stage.move_by(kind)
  movement = kind
  stage.restart()
end

---The monsters keep their old script until a new one compiles.
---@param text string
function stage.edit(text)
  local ok, result = pcall(function()
    local chunk, message = load(text, "=script", "t", setmetatable({}, { __index = _G }))
    return (chunk or error(message, 0))()
  end)
  if ok and type(result) == "function" then
    script, problem = result, ""
    start_scripts()
  else
    report(ok and "the script must end with: return function(me, hero) ... end" or result)
  end
end

---@return string problem a line's number, a tab and a message; or nothing
function stage.problem()
  return problem
end

---@param x number
---@param y number
local function paint(x, y)
  local width, height = grid:size()
  x, y = math.floor(x + 0.5), math.floor(y + 0.5)
  if stroke and x > 1 and x < width and y > 1 and y < height and not world:agent_at(x, y) then
    grid:set(x, y, stroke.terrain)
  end
end

---@param x number from 0 to 1 across the picture
---@param y number
---@return number x, number y
local function position_of(x, y)
  local width, height = grid:size()
  return math.max(1, math.min(width, x * width + 0.5)),
    math.max(1, math.min(height, y * height + 0.5))
end

---@param x number
---@param y number
function stage.drag(_, x, y)
  x, y = position_of(x, y)
  if stroke and stroke.terrain then
    local steps = math.ceil(4 * math.max(math.abs(x - stroke.x), math.abs(y - stroke.y), 0.25))
    for i = 1, steps do -- a fast pointer skips cells
      paint(stroke.x + (x - stroke.x) * i / steps, stroke.y + (y - stroke.y) * i / steps)
    end
    stroke.x, stroke.y = x, y
  elseif stroke and hero:exists() then
    hero:place(x, y)
  end
end

---@param across number
---@param down number
function stage.press(_, across, down)
  local x, y = position_of(across, down)
  local hero_x, hero_y = -9, -9
  if hero:exists() then
    hero_x, hero_y = hero:position()
  end
  stroke = { x = x, y = y }
  if (x - hero_x) ^ 2 + (y - hero_y) ^ 2 < 1.5 ^ 2 then
    hero:stop()
    hero:set { puppet = true }
  else
    stroke.terrain = grid:get(math.floor(x + 0.5), math.floor(y + 0.5)) == "wall" and "floor"
      or "wall"
  end
  stage.drag(nil, across, down)
end

function stage.release()
  stroke = nil
end

---@param dt number
---@return string picture
function stage.frame(_, dt)
  world:tick(math.min(dt, 0.05))
  return picture(world, hero)
end

return stage
