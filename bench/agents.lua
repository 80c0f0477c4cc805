-- Ticks, chases and strategies.
local gridpath = require "gridpath"
local measure = require "bench.measure"
local new_random = require "spec.support.random"
local pursuit = require "bench.pursuit"
local throngs = require "spec.support.throngs"

local agents = {}

local MINUTE = 3600

---@param values number[]
---@return number
local function mean(values)
  local sum = 0
  for _, value in ipairs(values) do
    sum = sum + value
  end
  return sum / #values
end

---A function that ticks, and the list of milliseconds that it fills for a minute.
---@param world gridpath.World
---@return fun(), number[]
local function timed_ticks(world)
  local times, now = {}, measure.now
  collectgarbage()
  return function()
    local start = now()
    world:tick(1 / 60)
    times[#times + 1] = #times < MINUTE and (now() - start) * 1e3 or nil
  end,
    times
end

---@param name string
---@param times number[]
---@param field number libtcod's microseconds
---@param note string
local function report(name, times, field, note)
  table.sort(times)
  local average, slow = mean(times), times[math.ceil(#times * 0.99)]
  local function share(milliseconds)
    return ("1/%.0f"):format(field / 1e3 / milliseconds)
  end
  measure.row(name, average, slow, times[#times], share(average), share(slow), note)
end

---@param world gridpath.World
---@param random any
---@param count integer
---@param hero gridpath.Agent
---@param script function
---@return gridpath.Agent[]
function agents.populate(world, random, count, hero, script)
  local grid, monsters, hero_x, hero_y = world:grid(), {}, hero:cell()
  while #monsters < count do
    local x, y = random:open_cell(grid)
    local monster = grid:reachable(x, y, hero_x, hero_y)
      and world:spawn { at = { x, y }, team = "horde" }
    if monster then
      monster:run(script, hero)
      monsters[#monsters + 1] = monster
    end
  end
  return monsters
end

---A hero that runs from place to place. It is not solid, so no crowd can stop it.
---@param map bench.Map
---@return gridpath.World, gridpath.Agent
local function world_with_hero(map)
  local world, route = gridpath.world((gridpath.from_movingai(map.text))), {}
  for i = 1, 8 do
    local query = map.queries[#map.queries + 1 - i]
    route[i] = { query[1], query[2] }
  end
  local hero = assert(world:spawn { at = route[1], speed = 4, solid = false })
  hero:patrol(route)
  return world, hero
end

---@param hero gridpath.Agent
---@param monsters gridpath.Agent[]
---@return number
local function mean_distance(hero, monsters)
  local field, distances = hero.world:grid():field { hero:cell() }, {}
  for i, monster in ipairs(monsters) do
    distances[i] = field:distance(monster:cell())
  end
  return mean(distances)
end

---@param map bench.Map
---@param count integer
---@param speed number
---@param field number
local function horde(map, count, speed, field)
  local world, hero = world_with_hero(map)
  local monsters = agents.populate(world, new_random(count), count, hero, throngs.chaser)
  for _, monster in ipairs(monsters) do
    monster.speed = speed
  end
  local before, tick, times = mean_distance(hero, monsters), timed_ticks(world)
  for _ = 1, MINUTE do
    tick()
  end
  report(
    ("%d chase one hero at speed %d"):format(count, speed),
    times,
    field,
    ("mean distance %.0f, then %.0f"):format(before, mean_distance(hero, monsters))
  )
end

---@param map bench.Map
---@param field number
local function pairs_of_chasers(map, field)
  local world, random, chases =
    gridpath.world((gridpath.from_movingai(map.text))), new_random(3), {}
  for i = 1, 1000 do
    chases[i] = pursuit.start(world, random, i % 3)
  end
  local tick, times = timed_ticks(world)
  local ratio = mean(pursuit.finish(world, chases, tick))
  report("1000 chase a target each", times, field, ("chase ratio %.3f"):format(ratio))
end

---@param map bench.Map
---@param field number
local function watchers(map, field)
  local world, hero = world_with_hero(map)
  for _, monster in
    ipairs(agents.populate(world, new_random(4), 10000, hero, function(me)
      me:wait(nil, { until_sees = hero })
    end))
  do
    monster.sight = 0 -- so that it is the waiting that is measured
  end
  world:tick(1)
  local tick, times = timed_ticks(world)
  for _ = 1, MINUTE do
    tick()
  end
  collectgarbage "stop"
  local garbage = 0
  for _ = 1, 600 do
    local before = collectgarbage "count"
    world:tick(1 / 60)
    garbage = garbage + math.max(collectgarbage "count" - before, 0) * 1024
  end
  collectgarbage "restart"
  report(
    "10000 wait for sight",
    times,
    field,
    ("%.0f bytes of garbage in 600 ticks"):format(garbage)
  )
end

---Hunters who fight to the death. The first tick, in which their scripts start, is left out.
---@param map bench.Map
---@param field number
---@param in_ranks boolean two blocks on open ground, and not scattered over the map
local function armies(map, field, in_ranks)
  local grid = in_ranks and gridpath.grid(160, 100) or gridpath.from_movingai(map.text)
  local world, random, fallen = gridpath.world(grid), new_random(6), 0
  local function strike(_, foe)
    foe.hp = foe.hp - 1
    if foe.hp == 0 then
      fallen = fallen + 1
      foe:remove()
    end
  end
  for side = 1, 2 do
    for i = 0, 499 do
      local at, soldier = { 110 * side - 90 + i % 10, 25 + math.floor(i / 10) }, nil
      while not soldier do
        soldier = world:spawn { at = in_ranks and at or { random:open_cell(grid) }, team = side }
      end
      soldier.hp = 10
      soldier:run(gridpath.behaviours.hunter, { target = { team = 3 - side }, on_attack = strike })
    end
  end
  world:tick(1 / 60)
  local tick, times = timed_ticks(world)
  for _ = 1, MINUTE do
    tick()
  end
  report(
    "500 against 500, " .. (in_ranks and "in ranks" or "scattered"),
    times,
    field,
    fallen .. " fell"
  )
end

---@param run bench.Run
function agents.ticks(run)
  local map = run.main_map
  local title = "Ticks on " .. map.name .. " for a minute at 60 Hz, in milliseconds"
  measure.heading(
    title,
    "Agents",
    "Mean",
    "99th percentile",
    "Worst",
    "Mean, of a libtcod field",
    "99th, of one",
    ""
  )
  local field = measure.libtcod_field(map)
  for i, count in ipairs { 10, 1000, 10000, 10000 } do
    horde(map, math.min(count, math.floor(#map.text / 20)), i < 4 and 4 or 6, field)
  end
  pairs_of_chasers(map, field)
  armies(map, field, true)
  armies(map, field, false)
  watchers(map, field)
end

---@param run bench.Run
function agents.chases(run)
  measure.heading(
    "A chase's time over the ideal pursuer's",
    "Map",
    "Chases",
    "Mean",
    "Worst",
    "With lead, mean",
    "worst"
  )
  local count, plain_means, lead_means = math.ceil(500 / #run.maps), {}, {}
  for i, map in ipairs(run.maps) do
    local plain, lead =
      pursuit.ratios(map, new_random(i), count), pursuit.ratios(map, new_random(i), count, true)
    table.sort(plain)
    table.sort(lead)
    plain_means[i], lead_means[i] = mean(plain), mean(lead)
    measure.row(
      map.name,
      count,
      ("%.3f"):format(plain_means[i]),
      plain[count],
      ("%.3f"):format(lead_means[i]),
      lead[count]
    )
  end
  measure.row(
    "All",
    count * #run.maps,
    ("%.3f"):format(mean(plain_means)),
    "",
    ("%.3f"):format(mean(lead_means)),
    ""
  )
end

---@param grid gridpath.Grid
---@param trips table[]
---@param strategy gridpath.Strategy
---@return string arrivals, number? length
local function try_strategy(grid, trips, strategy)
  local world, lengths = gridpath.world(grid), {}
  for _, trip in ipairs(trips) do
    local walker, steps = assert(world:spawn { at = trip, speed = 1000 }), 0
    walker:go_to(trip[3], trip[4], { strategy = strategy })
    while walker:order() do
      world:tick(10)
      steps = steps + world:stats().steps
    end
    local shortest = #assert(grid:find_path(trip[1], trip[2], trip[3], trip[4])) - 1
    lengths[#lengths + 1] = walker:outcome() == "arrived"
        and math.max(steps, 1) / math.max(shortest, 1)
      or nil
    walker:remove()
  end
  return ("%.0f%%"):format(100 * #lengths / #trips), measure.geometric_mean(lengths)
end

---@param run bench.Run
function agents.strategies(run)
  measure.heading(
    "How often the cheap strategies arrive, and their steps over the shortest path's",
    "Map",
    "greedy",
    "steps",
    "wall",
    "steps"
  )
  local function row(name, grid, trips)
    local arrivals, length = try_strategy(grid, trips, "greedy")
    measure.row(name, arrivals, length, try_strategy(grid, trips, "wall"))
  end
  for _, map in ipairs(run.maps) do
    row(map.name, gridpath.from_movingai(map.text), measure.sample(map.queries, 200))
  end
  for _, loops in ipairs { 0, 0.2 } do
    local grid, random, trips = gridpath.maze(41, 41, { loops = loops }), new_random(5), {}
    for i = 1, 200 do
      local x, y = random:open_cell(grid)
      trips[i] = { x, y, random:open_cell(grid) }
    end
    row("A 41 by 41 maze, loops " .. loops, grid, trips)
  end
end

return agents
