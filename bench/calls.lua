-- Single calls on generated maps of several sizes, to show what grows with the map or the crowd.
local agents = require "bench.agents"
local gridpath = require "gridpath"
local measure = require "bench.measure"
local new_random = require "spec.support.random"
local throngs = require "spec.support.throngs"

local calls = {}

local TERRAINS = { mud = { cost = 3 } }

-- Rooms of 9 by 9 with a door in each wall, and a sealed cell at 2, 2.
---@param side integer
---@return string
local function rooms(side)
  local function row(pattern)
    return pattern:rep(math.ceil(side / 10)):sub(1, side)
  end
  local band =
    { row "...#.....#", row "......##.#", row ".........#", row "..........", row ".........#" }
  band[6], band[7], band[8], band[9], band[10] =
    band[3], band[3], band[3], band[3], row "######.###"
  local rows = {}
  for y = 1, side do
    rows[y] = band[(y - 1) % 10 + 1]
  end
  rows[1], rows[2], rows[3] =
    "###" .. rows[1]:sub(4), "#.#" .. rows[2]:sub(4), "###" .. rows[3]:sub(4)
  return table.concat(rows, "\n")
end

---@param iterator function
local function drain(iterator)
  repeat
  until not iterator()
end

---@param side integer
---@return table[] cases each a name and a function to time
local function query_cases(side)
  local text = rooms(side)
  local grid, far = gridpath.from_text(text), math.floor(side / 10) * 10 - 5
  local muddy = gridpath.from_text(text, { terrains = TERRAINS })
  muddy:fill(21, 21, 9, 9, "mud")
  local ogre, path =
    { profile = grid:profile { size = 2 }, partial = true }, assert(grid:find_path(5, 5, far, 25))
  local field, goals = grid:field { { far, far } }, { { far, 5 }, { 5, far }, { 35, 35 } }
  local disc = { radius = 0.4 }
  local function edit(i)
    grid:set(15, 18, i % 2 == 0 and "wall" or "floor")
  end
  -- stylua: ignore
  return {
    { "from_text", function() gridpath.from_text(text):close() end },
    { "from_text and the first long query", function()
      local fresh = gridpath.from_text(text)
      fresh:find_path(5, 5, far, 25)
      fresh:close()
    end },
    { "from_text and the first short query", function()
      local fresh = gridpath.from_text(text)
      fresh:find_path(15, 15, 24, 22)
      fresh:close()
    end },
    { "set", edit },
    { "A short query", function() grid:find_path(15, 15, 24, 22) end },
    { "An edit, then that query", function(i) edit(i) grid:find_path(15, 15, 24, 22) end },
    { "A query across the map", function() grid:find_path(5, 5, far, 25) end },
    { "The same on weighted ground", function() muddy:find_path(5, 5, far, 25) end },
    { "An unreachable goal", function() grid:find_path(far, far, 2, 2) end },
    { "An edit, then that goal", function(i) edit(i) grid:find_path(far, far, 2, 2) end },
    { "partial", function() grid:find_path(25, 25, 2, 2, { partial = true }) end },
    { "partial, for a body of 2", function() grid:find_path(15, 15, 25, 25, ogre) end },
    { "within 3", function() grid:find_path(15, 15, 35, 35, { within = 3 }) end },
    { "avoid", function() grid:find_path(15, 15, 35, 35, { avoid = { { 20, 14 } } }) end },
    { "find_nearest of 3", function() grid:find_nearest(15, 15, goals) end },
    { "reachable", function() grid:reachable(5, 5, far, far) end },
    { "would_block", function(i) grid:would_block(20, 14 + i % 2, 1, 1, { 5, 5 }, goals) end },
    { "range of 10, iterated", function() drain(grid:range(25, 25, 10)) end },
    { "A whole field", function() field:set_goals { far, far } field:distance(5, 5) end },
    { "field:step", function() field:step(5, 5) end },
    { "sees, 8 cells away", function() grid:sees(11, 13, 19, 17) end },
    { "visible within 10, iterated", function() drain(grid:visible(25, 25, 10)) end },
    { "raycast of a disc, 8 cells", function() grid:raycast(11, 13, 19, 17, disc) end },
    { "waypoints of the long path", function() path:waypoints() end },
    { "smooth of the long path", function() path:smooth(0.4) end },
  }
end

---@param side integer
---@return table[] cases each a name and a function to time
local function tactics_cases(side)
  local text, far = rooms(side), math.floor(side / 10) * 10 - 5
  local grid, fenced, tolled =
    gridpath.from_text(text), gridpath.from_text(text), gridpath.from_text(text)
  local hexes, danger = gridpath.from_text(text, { hex = "odd_rows" }), tolled:layer()
  local wary, stops =
    { profile = tolled:profile { extra = danger } }, { stop_at = { { 20, 14 }, { 24, 24 } } }
  local goals = { { far, 5, cost = 3 }, { 5, far, cost = -2 }, { 35, 35 } }
  local far_goals = { { far, far, cost = 3 }, { far - 10, far, cost = -2 } }
  local field, hex_field = grid:field { { far, far } }, hexes:field { { far, far } }
  for x = 11, side - 10, 10 do
    fenced:fence(x, 23, x + 1, 23)
  end
  danger:spread(25, 25, 6, 4)
  -- stylua: ignore
  return {
    { "fence or unfence", function(i) fenced[i % 2 == 0 and "fence" or "unfence"](fenced, 15, 18, 16, 18) end },
    { "A query across a map with fences", function() fenced:find_path(5, 5, far, 25) end },
    { "neighbours, iterated", function() drain(grid:neighbours(15, 15)) end },
    { "layer:set", function(i) danger:set(15, 18, i % 2) end },
    { "layer:clear, then spread within 6", function() danger:clear() danger:spread(25, 25, 6, 4) end },
    { "The same, then a short query", function()
      danger:clear()
      danger:spread(25, 25, 6, 4)
      tolled:find_path(15, 15, 24, 22, wary)
    end },
    { "A query across a map with a layer", function() tolled:find_path(5, 5, far, 25, wary) end },
    { "stop_at", function() grid:find_path(15, 15, 35, 35, stops) end },
    { "range of 10 with stop_at, iterated", function() drain(grid:range(25, 25, 10, stops)) end },
    { "find_nearest of 3 with costs", function() grid:find_nearest(15, 15, goals) end },
    { "A whole field to goals with costs", function() field:set_goals(far_goals) field:distance(5, 5) end },
    { "A whole field, and one away from it", function()
      field:set_goals { far, far }
      local away = field:away()
      away:distance(5, 5)
      away:close()
    end },
    { "A query across hexagons", function() hexes:find_path(5, 5, far, 25) end },
    { "A whole field on hexagons", function() hex_field:set_goals { far, far } hex_field:distance(5, 5) end },
    { "visible within 10 on hexagons, iterated", function() drain(hexes:visible(25, 25, 10)) end },
  }
end

---Prints one column for each list of cases.
---@param sizes integer[]
---@param cases_for fun(size: integer): table[]
local function compare(sizes, cases_for)
  local rows = {}
  for _, size in ipairs(sizes) do
    for i, case in ipairs(cases_for(size)) do
      rows[i] = rows[i] or { case[1] }
      table.insert(rows[i], measure.each(case[2]) / (case[3] or 1))
    end
    collectgarbage()
  end
  for _, row in ipairs(rows) do
    measure.row(row[1], row[2], row[3], row[4])
  end
end

function calls.queries()
  measure.heading(
    "Calls on a map of rooms, in microseconds",
    "Call",
    "50 by 50",
    "1024 by 1024",
    "4096 by 4096"
  )
  compare({ 50, 1024, 4096 }, query_cases)
  compare({ 50, 1024, 4096 }, tactics_cases)
end

---@param count integer
---@return table[] cases each a name, a function to time, and what to divide by
local function agent_cases(count)
  local side = math.ceil(math.sqrt(count) / 2) * 10
  local grid, buffer = gridpath.from_text(rooms(side)), {}
  local function scene(script)
    local world = gridpath.world(grid)
    local hero = assert(world:spawn { at = { 15, 15 }, solid = false })
    hero:patrol { { 15, 15 }, { side - 5, side - 5 } }
    agents.populate(world, new_random(1), count, hero, script)
    for _ = 1, 300 do
      world:tick(1 / 60)
    end
    return world
  end
  local function ticker(world)
    return function()
      world:tick(1 / 60)
    end
  end
  local chasing = scene(throngs.chaser)
  local danger = grid:layer()
  local wary = grid:profile { extra = danger }
  local threatened = scene(function(me, hero)
    me:set { profile = wary }
    throngs.chaser(me, hero)
  end)
  local wandering = scene(function(me)
    me:wander()
  end)
  -- stylua: ignore
  return {
    { "spawn", function()
      local world = gridpath.world(grid)
      for i = 0, count - 1 do world:spawn { at = { 5 + i % (side - 5), 14 }, solid = false } end
      world:close()
    end, count / 1000 },
    { "positions", function() chasing:positions(buffer) end, count / 1000 },
    { "A tick of chasers", ticker(chasing), count / 1000 },
    { "The same, with a layer that changes on each", function(i)
      danger:clear()
      danger:spread(15 + i % 20, 25, 6, 4)
      threatened:tick(1 / 60)
    end, count / 1000 },
    { "A tick of wanderers", ticker(wandering), count / 1000 },
    { "A tick of cowards", ticker(scene(function(me, hero)
      gridpath.behaviours.coward(me, { target = hero })
    end)), count / 1000 },
    { "A tick in which all flee", ticker(scene(function(me, hero)
      while true do me:flee(hero, { distance = 2 * side }) me:wait(1) end
    end)), count / 1000 },
    { "agents_near within 5 (one call, ns)", function() wandering:agents_near(25, 25, 5) end, 1 / 1000 },
  }
end

function calls.crowds()
  measure.heading("Crowds, in nanoseconds an agent", "Call", "1,000 agents", "10,000", "100,000")
  compare({ 1000, 10000, 100000 }, agent_cases)
end

---@param run bench.Run
function calls.overhead(run)
  local map = run.smallest_map
  local grid = gridpath.from_movingai(map.text)
  local libtcod, short = measure.libtcod(grid), {}
  for _, query in ipairs(map.queries) do
    short[#short + 1] = query.cost and query.cost <= 12 and query or nil
  end
  local empty = measure.best(function()
    for _ = 1, 1e6 do
      libtcod:empty()
    end
  end)
  measure.heading(
    "Queries on " .. map.name .. " beside an empty checked method call",
    "Queries",
    "Microseconds",
    "Empty calls"
  )
  for i, queries in ipairs { short, map.queries } do
    local many = {}
    for index = 1, #queries > 0 and 50000 or 0 do
      many[index] = queries[index % #queries + 1]
    end
    local time = measure.paths(grid, many)
    measure.row(i == 1 and "Of cost 12 or less" or "All", time, time / empty)
  end
end

---@param run bench.Run
function calls.memory(run)
  local grid = gridpath.from_movingai(run.main_map.text)
  local width, height = grid:size()
  local query = run.main_map.queries[#run.main_map.queries]
  measure.heading("Bytes of C memory on " .. run.main_map.name, "What", "Bytes")
  measure.row("A cell, until the grid is searched", grid:memory() / (width * height))
  grid:prepare()
  local prepared = grid:memory()
  measure.row("A cell, with a prepared profile", prepared / (width * height))
  grid:find_path(query[1], query[2], query[3], query[4], { algorithm = "astar" })
  measure.row("A cell, for one search's scratch", (grid:memory() - prepared) / (width * height))
  local world = gridpath.world(grid)
  local before = grid:memory()
  for _ = 1, 10000 do
    world:spawn { at = query, solid = false }
  end
  measure.row("An agent", (grid:memory() - before) / 10000)
end

return calls
