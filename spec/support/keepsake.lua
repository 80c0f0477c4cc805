-- The game in spec/fixtures/saves, which has one of everything that a save must keep.
local gridpath = require "gridpath"

local keepsake = {}

local sentry = gridpath.states {
  start = "stand",
  stand = function(me, my)
    me:wait(4)
    my.rounds = my.rounds + 1
    me.rounds = my.rounds
    return "stand"
  end,
}

local function nap(me, seconds)
  me.naps = (me.naps or 0) + 1
  me:wait(seconds)
end

local function bite(_, foe)
  foe.hp = foe.hp - 1
end

keepsake.known = { sentry = sentry, nap = nap, bite = bite, Item = {} }

local function add_monsters(world, hero)
  for i, name in ipairs { "guard", "hunter", "pack", "archer", "coward" } do
    local monster = world:spawn { at = { 2 * i, 14 }, team = "orcs", speed = 3 + i / 4 }
    monster:run(gridpath.behaviours[name], { target = hero, on_attack = bite })
  end
  world
    :spawn({ at = { 4, 8 }, team = "party" })
    :run(gridpath.behaviours.companion, { leader = hero })
  for x = 12, 20 do
    world:spawn({ at = { x, 16 }, team = "orcs", speed = 1 }):chase(hero)
  end
end

function keepsake.new(movement)
  local terrains = { mud = { cost = 3, speed = 0.5, trigger = true }, water = { blocked = true } }
  local grid = gridpath.grid(20, 16, { terrains = terrains, cell_size = 16, offset = { 8, 4 } })
  grid:fill(10, 4, 1, 8, "wall")
  grid:fill(14, 8, 3, 3, "mud")
  grid:link(1, 16, 20, 1, { cost = 2.5, one_way = true })
  grid:fence(18, 3, 18, 4, { one_way = true, opaque = true })
  grid:prepare()
  local danger = grid:layer()
  danger:spread(16, 5, 2, 1.5)
  local world, cast = gridpath.world(grid, { movement = movement, seed = 5, budget = 60 }), {}
  world:ally("party", "elves")
  world:spawn({ at = { 1, 1 } }):remove()
  for i, name in ipairs { "hero", "sentry", "sleeper", "walker", "runner", "ghost", "ogre" } do
    cast[name] = world:spawn { at = { 2 * i, 2 }, team = i == 1 and "party" or "elves" }
    cast[name].name = name
  end
  cast.hero.hp, cast.hero.bag =
    1000, { setmetatable({ name = "rope", weight = 1.5 }, keepsake.known.Item) }
  cast.hero:patrol { { 6, 6, pause = 0.5 }, { 6, 11 } }
  cast.sentry:run(sentry, { rounds = 7 })
  cast.sleeper:run(nap, 3)
  cast.walker:go_to(19, 12, { timeout = 30 })
  cast.runner:wander { radius = 2 }
  cast.ghost:set { puppet = true }
  cast.ogre:set {
    profile = grid:profile { size = 2, costs = { water = 2 }, extra = danger },
    speed = 2,
  }
  cast.ogre:follow(cast.walker, { near = 2, far = 3 })
  add_monsters(world, cast.hero)
  for _ = 1, 45 do
    world:tick(1 / 30)
  end
  grid:set(10, 7, "floor")
  cast.runner:stun_for(2)
  cast.walker:push(0, 1, 0.5)
  cast.ghost:place(12.25, 1.25)
  world:tick(1 / 30)
  return world, cast
end

function keepsake.save(movement)
  local world, cast = keepsake.new(movement)
  return world:save { known = keepsake.known, extra = cast, restart = true }
end

return keepsake
