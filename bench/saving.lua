-- Rolling back a battle of the ready behaviours, in the middle of the fight.
local gridpath = require "gridpath"
local measure = require "bench.measure"
local new_random = require "spec.support.random"

local ROLES = { "hunter", "guard", "pack", "archer", "coward" }
local ROUNDS = 40

---@param _ gridpath.Agent
---@param foe gridpath.Agent
local function hit(_, foe)
  foe.hp = foe.hp - 1
end

local OPTIONS = { known = { hit = hit } }

---@param count integer
---@param side integer
---@param kind string
---@return gridpath.World
local function new_battle(count, side, kind)
  local grid, random = gridpath.grid(side, side), new_random(count + side)
  for _ = 1, side * side / 160 do
    local x, y = random:between(1, side - 6), random:between(1, side - 6)
    grid:fill(x, y, random:between(2, 6), random:between(2, 6), "wall")
  end
  if kind:find "prepared" then
    grid:prepare()
  end
  if kind:find "edited" then
    grid:set(1, 1, "wall")
  end
  local world = gridpath.world(grid, { movement = kind == "free" and "free" or "cells" })
  local hero = assert(world:spawn { at = { random:open_cell(grid) } })
  hero.hp = 100
  hero:wander { radius = side }
  while count > 1 do
    local monster = world:spawn { at = { random:open_cell(grid) }, team = "monsters" }
    if monster then
      monster.hp, monster.name, count = 10, "monster " .. count, count - 1
      local role = ROLES[count % #ROLES + 1]
      if kind ~= "no scripts" then
        monster:run(
          gridpath.behaviours[role] --[[@as function]],
          { target = hero, on_attack = hit }
        )
      elseif role == "hunter" then
        monster:follow(hero)
      else
        monster:wander { until_sees = hero }
      end
    end
  end
  return world
end

---@param count integer
---@param side integer
---@param kind string
---@param field number? libtcod's microseconds
local function report(count, side, kind, field)
  local world, sums, worst, bytes = new_battle(count, side, kind), { 0, 0, 0 }, { 0, 0, 0 }, 0
  local function timed(column, work, ...)
    local start = measure.now()
    local result = work(world, ...)
    local time = (measure.now() - start) * 1e6
    sums[column], worst[column] = sums[column] + time / ROUNDS, math.max(worst[column], time)
    return result
  end
  collectgarbage()
  for _ = 1, ROUNDS do
    for _ = 1, 15 do
      world:tick(1 / 60)
    end
    local data = timed(1, world.save, OPTIONS)
    world:tick(1 / 60)
    timed(2, world.restore, data, OPTIONS)
    timed(3, world.tick, 1 / 60)
    bytes = bytes + #data / ROUNDS
  end
  local rollback = sums[1] + sums[2] + sums[3]
  local share = field and ("1/%.1f"):format(field / rollback) or false
  local name = ("%d on %d², %s"):format(count, side, kind)
  measure.row(name, bytes / 1000, sums[1], worst[1], sums[2], worst[2], sums[3], rollback, share)
  world:grid():close()
end

---@param run bench.Run
return function(run)
  local field = run.main_map and measure.libtcod_field(run.main_map)
  measure.heading(
    "Saving",
    "Agents",
    "kB",
    "save, µs",
    "Worst",
    "restore, µs",
    "Worst",
    "The next tick, µs",
    "All three, µs",
    "In libtcod fields"
  )
  for _, kind in ipairs { "cells", "free", "prepared", "prepared and edited", "no scripts" } do
    report(200, 128, kind, field)
  end
  report(2000, 128, "cells", field)
  report(200, 405, "cells", field)
end
