-- An hour of a game with a thousand agents, edits, spawns and removals. Memory and work stay flat.
local gridpath = require "gridpath"
local random = require "spec.support.random"(1)

local AGENTS, MINUTES, RATE = 1000, 60, 60
local BEHAVIOURS = { "hunter", "hunter", "guard", "pack", "archer", "coward" }

local grid = gridpath.maze(201, 201, { loops = 0.6 })
local world, heroes, monsters = gridpath.world(grid), {}, {}

local function spawn(traits)
  repeat
    traits.at = { random:cell(grid) }
    local agent = world:spawn(traits)
    if agent then
      return agent
    end
  until false
end

local function new_hero()
  local hero = spawn { speed = 6, solid = false }
  hero:run(function(me)
    while true do
      me:go_to(random:cell(grid))
    end
  end)
  return hero
end

local function enlist(monster)
  monster:run(gridpath.behaviours[random:pick(BEHAVIOURS)], { target = random:pick(heroes) })
  return monster
end

local function meddle(tick)
  local index = random:between(1, AGENTS)
  monsters[index]:remove()
  monsters[index] = enlist(spawn { team = "monsters" })
  grid:set(
    2 * random:between(1, 99) + 1,
    2 * random:between(1, 100),
    random:chance(0.2) and "wall" or "floor"
  )
  if tick % (RATE * 60) == 0 then
    table.remove(heroes, 1):remove()
    heroes[#heroes + 1] = new_hero()
  end
end

for i = 1, 4 do
  heroes[i] = new_hero()
end
for i = 1, AGENTS do
  monsters[i] = enlist(spawn { team = "monsters" })
end

local reference
print "minutes   C KiB  Lua KiB  nodes a tick  ms a tick"
for minutes = 10, MINUTES, 10 do
  local nodes, start, ticks = 0, os.clock(), 10 * 60 * RATE
  for tick = 1, ticks do
    if tick % 6 == 0 then
      meddle(tick)
    end
    world:tick(1 / RATE)
    nodes = nodes + world:stats().nodes
  end
  collectgarbage()
  collectgarbage()
  local figures = { grid:memory() / 1024, collectgarbage "count", nodes / ticks }
  print(
    ("%7d %7.0f %8.0f %13.0f %10.3f"):format(
      minutes,
      figures[1],
      figures[2],
      figures[3],
      (os.clock() - start) / ticks * 1000
    )
  )
  reference = reference or figures
  for i, figure in ipairs(figures) do
    assert(figure < 1.3 * reference[i], "the game grows as it goes on")
  end
end
