-- Chases with targets that run, wander and teleport, replayed against an ideal pursuer.
local gridpath = require "gridpath"

local pursuit = {}

local DT, CHASER_SPEED, TARGET_SPEED = 1 / 60, 6, 4

---@class bench.Chase
---@field chaser gridpath.Agent
---@field target gridpath.Agent
---@field start integer[]
---@field trail integer[] the tick, x and y of each of the target's moves
---@field seconds number? once it is over
---@field teleports integer

---A random cell that can be reached from another.
---@param grid gridpath.Grid
---@param random any
---@param x integer
---@param y integer
---@return integer, integer
local function cell_from(grid, random, x, y)
  while true do
    local to_x, to_y = random:open_cell(grid)
    if grid:reachable(x, y, to_x, to_y) then
      return to_x, to_y
    end
  end
end

---Starts a chase. Nobody is solid, so that the ideal pursuer has the same task.
---@param world gridpath.World
---@param random any
---@param kind integer 0 runs, 1 wanders, 2 runs and teleports
---@param lead boolean?
---@return bench.Chase
function pursuit.start(world, random, kind, lead)
  local grid = world:grid()
  local x, y = random:open_cell(grid)
  local target = assert(
    world:spawn { at = { cell_from(grid, random, x, y) }, speed = TARGET_SPEED, solid = false }
  )
  local chase = {
    target = target,
    start = { x, y },
    trail = { 0, target:cell() },
    teleports = kind == 2 and 2 or 0,
  }
  target:run(function(me)
    while kind ~= 1 do
      local to_x, to_y = cell_from(grid, random, x, y)
      if me:go_to(to_x, to_y, { timeout = random:between(5, 30) }) and chase.teleports > 0 then
        chase.teleports = chase.teleports - 1
        me:place(cell_from(grid, random, x, y))
      end
    end
    me:wander()
  end)
  chase.chaser = assert(world:spawn { at = chase.start, speed = CHASER_SPEED, solid = false })
  chase.chaser:run(function(me)
    assert(me:chase(target, { lead = lead }) == "arrived")
    chase.seconds = world:time()
    me:follow(target)
  end)
  return chase
end

---Notes where the targets are after a tick. Returns whether all are caught.
---@param chases bench.Chase[]
---@param tick integer
---@return boolean
function pursuit.record(chases, tick)
  local over = true
  for _, chase in ipairs(chases) do
    local trail, x, y = chase.trail, chase.target:cell()
    local last = #trail
    if trail[last - 1] ~= x or trail[last] ~= y then
      trail[last + 1], trail[last + 2], trail[last + 3] = tick, x, y
    end
    over = over and chase.seconds ~= nil
  end
  return over
end

---The seconds that a pursuer takes which searches afresh at each step.
---@param grid gridpath.Grid
---@param chase bench.Chase
---@return number
local function ideal_seconds(grid, chase)
  local x, y, trail, at, time = chase.start[1], chase.start[2], chase.trail, 1, 0
  local options = { within = 1 }
  while true do
    while trail[at + 3] and trail[at + 3] <= math.ceil(time / DT) do
      at = at + 3
    end
    local next_x, next_y = assert(grid:find_path(x, y, trail[at + 1], trail[at + 2], options)):at(2)
    if not next_x or not next_y then
      return math.max(math.ceil(time / DT), 1) * DT
    end
    time = time + (next_x ~= x and next_y ~= y and math.sqrt(2) or 1) / CHASER_SPEED
    x, y = next_x, next_y
  end
end

---Plays the chases to their end and a while longer, since the ideal pursuer may be the slower.
---@param world gridpath.World
---@param chases bench.Chase[]
---@param tick fun()?
---@return number[] ratios of each chase's time to the ideal
function pursuit.finish(world, chases, tick)
  local ticks, last = 0, math.huge
  while ticks < last do
    ticks = ticks + 1
    if tick then
      tick()
    else
      world:tick(DT)
    end
    last = pursuit.record(chases, ticks) and math.min(last, ticks * 1.5) or last
  end
  local ratios, grid = {}, world:grid()
  grid:prepare()
  for i, chase in ipairs(chases) do
    ratios[i] = chase.seconds / ideal_seconds(grid, chase)
  end
  return ratios
end

---@param map bench.Map
---@param random any
---@param count integer
---@param lead boolean?
---@return number[] ratios
function pursuit.ratios(map, random, count, lead)
  local world, chases = gridpath.world((gridpath.from_movingai(map.text))), {}
  for i = 1, count do
    chases[i] = pursuit.start(world, random, i % 3, lead)
  end
  return pursuit.finish(world, chases)
end

return pursuit
