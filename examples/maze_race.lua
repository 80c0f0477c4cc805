-- Five walkers cross one maze, on a tick of a millisecond. Then comes a new maze.
local gridpath = require "gridpath"
local terminal = require "examples.support.terminal"

local RACERS = {
  { name = "A*", algorithm = "astar" },
  { name = "Dijkstra", algorithm = "dijkstra" },
  { name = "Breadth-first", algorithm = "bfs" },
  { name = "Greedy", strategy = "greedy" },
  { name = "Right hand", strategy = "wall" },
}

local columns, rows = terminal.size()
local WIDTH, HEIGHT = math.max(math.min(columns, 80), 6), math.max(math.min(rows - 8, 32), 6)
WIDTH, HEIGHT = WIDTH - 1 + WIDTH % 2, HEIGHT - 1 + HEIGHT % 2

local function race(me, racer)
  local goal_x, goal_y = WIDTH - 1, HEIGHT - 1
  if racer.strategy then
    me.result = me:go_to(goal_x, goal_y, { strategy = racer.strategy })
    return
  end
  local path =
    assert(me.world:grid():find_path(2, 2, goal_x, goal_y, { algorithm = racer.algorithm }))
  me.nodes = path:expanded()
  for i = 2, #path do
    local x, y = me:cell()
    local next_x, next_y = path:at(i)
    me.result = me:step(next_x - x, next_y - y)
  end
end

---@param seed integer
---@return gridpath.World
local function new_race(seed)
  -- Every cell is a trigger, so that a handler can count the steps.
  local options = {
    seed = seed,
    diagonal = "never",
    loops = seed % 2 == 1 and 0.15 or 0,
    terrains = { floor = { trigger = true } },
  }
  local world = gridpath.world(gridpath.maze(WIDTH, HEIGHT, options))
  for i, racer in ipairs(RACERS) do
    local walker = assert(world:spawn { at = { 2, 2 }, speed = 40, solid = false, team = i })
    walker.name, walker.steps, walker.nodes = racer.name, 0, 0
    walker:run(race, racer)
  end
  world:on("enter", function(walker)
    walker.steps = walker.steps + 1
  end)
  return world
end

---Plays one frame's milliseconds. Returns the picture, and whether the race is over.
---@param world gridpath.World
---@return string, boolean
local function frame(world)
  for _ = 1, terminal.FRAME * 1000 do
    world:tick(0.001)
  end
  local lines = {
    gridpath.draw.text(
      world:grid(),
      { world = world, glyphs = { floor = " " }, colour = terminal.is_live }
    ),
  }
  local over = true
  for _, walker in ipairs(world:agents()) do
    local state = walker:order() and "walking" or walker.result
    lines[#lines + 1] = ("%-14s %5d steps %5d nodes searched  %s"):format(
      walker.name,
      walker.steps,
      walker.nodes,
      state
    )
    over = over and not walker:order()
  end
  return table.concat(lines, "\n"), over
end

if terminal.is_live then
  local seed, world, frames_over = 1, new_race(1), 0
  terminal.loop(function(keys)
    local picture, over = frame(world)
    frames_over = over and frames_over + 1 or 0
    if frames_over > 50 or keys.text:find "n" then
      seed = seed + 1
      world = new_race(seed)
    end
    return picture .. "\nN starts a new maze. Q quits."
  end)
else
  for seed = 1, 2 do
    local world = new_race(seed)
    repeat
      local picture, over = frame(world)
      io.write(over and picture .. "\n\n" or "")
    until over
  end
end
