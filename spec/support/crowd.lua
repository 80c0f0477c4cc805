-- A seeded random crowd, in which every agent runs a few errands.
local gridpath = require "gridpath"
local scene = require "spec.support.scene"
local new_random = require "spec.support.random"

local Crowd = {}
Crowd.__index = Crowd

local TERRAINS = { mud = { cost = 3, speed = 0.5 }, trap = { cost = 20, trigger = true } }
local EDITING_SECONDS = 20

local function add_walls(grid, random, width, height)
  for _ = 1, random:between(1, 3) do
    local x, thickness = random:between(4, width - 6), random:pick { 1, 1, 3 }
    grid:fill(x, 1, thickness, height, "wall")
    for _ = 1, random:between(1, 2) do
      local gap = random:between(1, 4)
      grid:fill(x, random:between(1, height - gap + 1), thickness, gap, "floor")
    end
  end
end

local function scatter(grid, random, count, terrain)
  for _ = 1, count do
    local x, y = random:cell(grid)
    grid:set(x, y, terrain)
  end
end

local function new_grid(random, seed)
  local width, height = 2 * random:between(6, 18) + 1, 2 * random:between(3, 11) + 1
  local diagonal = random:pick { "strict", "strict", "never", "loose", "always" }
  diagonal = scene.is_free and "strict" or diagonal -- which is how discs move on any grid
  local options = { terrains = TERRAINS, diagonal = diagonal }
  local kind = random:pick { "walls", "walls", "rubble", "maze" }
  local grid
  if kind == "maze" then
    options.seed, options.loops = seed, random:pick { 0, 0.2, 0.6 }
    grid = gridpath.maze(width, height, options)
  else
    grid = gridpath.grid(width, height, options)
  end
  if kind == "walls" then
    add_walls(grid, random, width, height)
  elseif kind == "rubble" then
    scatter(grid, random, width * height * random:fraction() * 0.3, "wall")
  end
  scatter(grid, random, random:chance(0.3) and width or 0, "mud")
  scatter(grid, random, random:chance(0.2) and 5 or 0, "trap")
  local ax, ay = random:open_cell(grid)
  local bx, by = random:open_cell(grid)
  if random:chance(0.15) and (ax ~= bx or ay ~= by) then
    grid:link(ax, ay, bx, by)
  end
  return grid, kind
end

-- Half of all errands lead to a few places that everyone wants.
function Crowd:choose_goal(agent)
  local x, y = agent:position()
  local inset = self.is_free and agent:get "radius" - 0.4 or 0 -- from its first corner to its centre
  x, y = math.floor(x - inset + 0.5), math.floor(y - inset + 0.5)
  if not self.is_free then
    x, y = agent:cell()
  end
  for _ = 1, 20 do
    local goal = self.random:chance(0.5) and self.random:pick(self.depots)
      or { self.random:cell(self.grid) }
    if self.grid:reachable(x, y, goal[1], goal[2], agent.profile) then
      return math.floor(goal[1] + inset), math.floor(goal[2] + inset)
    end
  end
  return agent:cell()
end

function Crowd:run_errand(agent)
  local kind = self.is_peaceful and "go_to"
    or self.random:pick { "go_to", "go_to", "chase", "flee" }
  local x, y = self:choose_goal(agent)
  if kind ~= "go_to" then
    x, y = self.statue:cell()
  end
  local errand = { kind = kind, x = x, y = y, gained = self.world:time() }
  self.errands[agent] = errand
  local outcome
  if kind == "go_to" then
    errand.within = self.random:pick { 0, 0, 1, 2 }
    outcome = agent:go_to(x, y, { within = errand.within })
  else
    outcome = agent[kind](agent, self.statue)
  end
  self.errands[agent] = nil
  if outcome == "arrived" and errand.within == 0 then
    local slack = self.is_free and 2 * (agent:get "radius" - 0.4) or 0 -- a large disc may not fit
    assert(
      math.max(math.abs(agent.at.x - x), math.abs(agent.at.y - y)) <= slack + 0.01,
      "it has not arrived"
    )
  end
  if outcome ~= "arrived" and self.is_peaceful then
    self.failures[#self.failures + 1] = { agent = agent, errand = errand, outcome = outcome }
  end
end

-- A large body that has no room to make way would cut others off.
local function can_roam(grid, x, y, profile)
  local places = 0
  if grid:is_open(x, y, profile) then
    for _ in grid:range(x, y, 50, { profile = profile }) do
      places = places + 1
    end
  end
  return places >= 20
end

function Crowd:populate()
  local random, grid, open = self.random, self.grid, 0
  local width, height = grid:size()
  for i = 0, width * height - 1 do
    open = open + (grid:is_open(i % width + 1, math.floor(i / width) + 1) and 1 or 0)
  end
  self.density = random:pick { 0.03, 0.1, 0.2, 0.3 }
  local room = open * self.density
  local teams = self.is_peaceful and { "a", "a", "ally" } or { "a", "a", "b", "b", false }
  local sizes = random:pick { { 1 }, { 1 }, { 1, 1, 1, 2 }, { 1, 1, 2, 3 } }
  self.largest = sizes[#sizes]
  local speeds = random:pick { { 4 }, { 2, 3, 4, 6.5 }, { 1, 4, 12 } }
  for _ = 1, 80 do
    local size, x, y = random:pick(sizes), random:cell(grid)
    local profile = grid:profile { size = size }
    local agent = room > 0
      and (size == 1 or can_roam(grid, x, y, profile))
      and self.world:spawn {
        at = self.is_free and { x + (size - 1) / 2, y + (size - 1) / 2 } or { x, y },
        team = random:pick(teams),
        speed = random:pick(speeds),
        priority = random:chance(0.05) and 1 or 0,
        profile = profile,
      }
    if agent then
      room, self.busy = room - size * size, self.busy + 1
      agent:run(function(me)
        for _ = 1, 3 do
          self:run_errand(me)
          me:wait(random:pick { 0, 0.3, 2 })
        end
        self.busy = self.busy - 1
      end)
    end
  end
end

-- Progress is a distance to the goal, as a field gives it, that is less than any so far.
function Crowd:measure(agent, errand)
  local now = self.world:time()
  errand.field = errand.field
    or self.grid:field(
      { errand.x, errand.y },
      { profile = not self.is_free and agent.profile or nil }
    )
  local distance = (errand.field:distance(agent:cell()) or math.huge)
    * (errand.kind == "flee" and -1 or 1)
  if distance < (errand.least or math.huge) or self.edits and now < EDITING_SECONDS then
    errand.least, errand.gained = distance, now
  end
  if now - errand.gained > self.longest_stall then
    self.longest_stall, self.stalled = now - errand.gained, { agent = agent, errand = errand }
  end
end

-- Discs can't swap places, so in a maze or a crush some must give up.
function Crowd:has_room_to_pass()
  return not self.is_free or self.kind == "walls" and self.density <= 0.03 and self.largest == 1
end

-- Plays until all errands have ended, or one has made no progress for that many seconds.
function Crowd:play(longest_stall, each_tick)
  local world, next_look = self.world, 0
  while self.busy > 0 and self.longest_stall <= longest_stall do
    world:tick(self.dt or self.random:pick { 1 / 120, 0.05, 0.3, 1 })
    if each_tick then
      each_tick()
    end
    if world:time() >= next_look then
      next_look = world:time() + 1
      for agent, errand in pairs(self.errands) do
        self:measure(agent, errand)
      end
      if self.edits and world:time() < EDITING_SECONDS then
        scatter(self.grid, self.random, 2, self.random:pick { "wall", "floor", "mud" })
      end
    end
  end
  return self
end

-- In a peaceful crowd all are teammates or allies, and every goal can be reached.
return function(seed)
  local random = new_random(seed)
  local grid, kind = new_grid(random, seed)
  local crowd = setmetatable({
    random = random,
    grid = grid,
    kind = kind,
    world = gridpath.world(grid, { seed = seed }),
    is_free = scene.is_free,
    is_peaceful = seed % 2 == 0,
    edits = seed % 4 == 1,
    dt = random:pick { 1 / 60, 0.05, 0.1, 0.25, 1, false },
    depots = { { random:open_cell(grid) }, { random:open_cell(grid) } },
    errands = {},
    failures = {},
    busy = 0,
    longest_stall = 0,
  }, Crowd)
  crowd.world:ally("a", "ally")
  crowd.statue = not crowd.is_peaceful and crowd.world:spawn { at = { random:open_cell(grid) } }
  crowd:populate()
  return crowd
end
