-- Stage two: a small action game in a free world.
local board = require "board"
local gridpath = require "gridpath"
local picture = require "picture"

local behaviours = gridpath.behaviours

local MAP = [[
################################################
#..............#...............................#
#..B...........#.........A..............G......#
#..............#...............................#
#......##......#.....##.........######.........#
#......##......#.....##.........#....#.........#
#..............#................#....#.........#
#...............................###.##.........#
#..............................................#
#..............................................#
#..............#.........~~~~..................#
#..............#........~~~~~~~................#
#####.....######........~~~~~~~.......##.......#
#........................~~~~~........##.......#
#..............................................#
#..............................................#
#.......##............HD.......................#
#.......##.....................................#
#..............................########...######
#..............##..............#...............#
#..............##..............#...............#
#......................................A.......#
#..............................................#
#..S...........................#...............#
#......................##......#.......##......#
#......................##......#.......##......#
#..............................#...............#
#..............................#...............#
################################################]]

local grid, marks = gridpath.from_text(MAP, {
  marks = "ABDGHS",
  legend = { ["~"] = "bog" },
  terrains = { bog = { cost = 3, speed = 0.4 } },
  cell_size = board.WIDTH / 48,
  offset = { 0, board.TOP },
})
local world = gridpath.world(grid, { movement = "free" })
local arena = { world = world, blows = 0, tick_time = 0 }

---@param look string
---@param hp integer
---@param traits gridpath.SpawnOptions
---@return gridpath.Agent?
local function spawn(look, hp, traits)
  local agent = world:spawn(traits)
  if agent then
    agent.look, agent.hp = look, hp
  end
  return agent
end

local hero = assert(spawn("hero", -1, { at = marks.H[1], speed = 6.5, team = "party" }))

---@param from gridpath.Agent
---@param victim gridpath.Agent
---@param knockback number cells
local function hit(from, victim, knockback)
  local x, y = from:position()
  local victim_x, victim_y = victim:position()
  local scale = knockback / math.max(math.sqrt((victim_x - x) ^ 2 + (victim_y - y) ^ 2), 0.1)
  victim:push((victim_x - x) * scale, (victim_y - y) * scale, 0.2)
  victim.hp, victim.hit_at = victim.hp - 1, world:time()
  arena.blows = arena.blows + (victim == hero and 1 or 0)
  if victim.hp == 0 then
    victim:remove()
  end
end

---@param knockback number
---@return fun(me: gridpath.Agent, victim: gridpath.Agent)
local function blow(knockback)
  return function(me, victim)
    hit(me, victim, knockback)
  end
end

local bite, slash, smash, nip = blow(0), blow(1.5), blow(4), blow(0.8)

---@param me gridpath.Agent
---@param victim gridpath.Agent
local function shoot(me, victim)
  me.shot = { from = { me:position() }, to = { victim:position() }, at = world:time() }
  hit(me, victim, 0.2)
end

---@param count integer
local function add_rats(count)
  local nest = marks.S[1]
  for _ = 1, count * 20 do -- a full nest takes no more
    local at = { nest.x + love.math.random() * 9 - 2, nest.y + love.math.random() * 9 - 5 }
    local speed = 3.5 + love.math.random()
    local rat = count > 0
      and spawn("rat", 2, { at = at, radius = 0.25, speed = speed, team = "foes" })
    if rat then
      rat:run(behaviours.hunter, { target = hero, reach = 0.75, on_attack = bite })
      count = count - 1
    end
  end
end

add_rats(120)
for _, at in ipairs(marks.A) do
  local archer = assert(spawn("archer", 3, { at = at, speed = 3.5, team = "foes", sight = 14 }))
  archer:run(behaviours.archer, { target = hero, near = 5, far = 11, on_attack = shoot })
end
assert(spawn("guard", 5, { at = marks.G[1], speed = 3, team = "foes", sight = 8, cone = 80 })):run(
  behaviours.guard,
  {
    target = hero,
    points = { { 42, 3, pause = 1 }, { 43, 16 }, { 31, 10 } },
    on_attack = slash,
  }
)
local OGRE =
  { at = marks.B[1], radius = 1.2, speed = 2.5, turn_rate = 180, priority = 1, team = "foes" }
assert(spawn("ogre", 12, OGRE)):run(
  behaviours.hunter,
  { target = hero, reach = 1.2, on_attack = smash }
)
assert(spawn("dog", -1, { at = marks.D[1], radius = 0.3, speed = 7.5, team = "party" })):run(
  behaviours.companion,
  { leader = hero, enemies = { team = "foes" }, defend = 3, cooldown = 0.5, on_attack = nip }
)

local function swing()
  hero.swung_at = world:time()
  local x, y = hero:position()
  for _, foe in ipairs(world:agents_near(x, y, 2.5)) do
    if foe.team == "foes" and hero:clear_shot(foe, { past_teammates = true }) then
      foe:stun_for(0.6)
      hit(hero, foe, 1 / foe:get "radius")
    end
  end
  world:noise(x, y, 15)
end

-- A save holds these by name.
local KNOWN = { bite = bite, slash = slash, smash = smash, nip = nip, shoot = shoot }
local QUICK_SAVE = "quick.sav"

local function quick_save()
  assert(love.filesystem.write(QUICK_SAVE, world:save { known = KNOWN, extra = arena.blows }))
  arena.notice = "Saved."
end

local function quick_load()
  local data = love.filesystem.read(QUICK_SAVE)
  local ok, result = pcall(world.restore, world, data or "", { known = KNOWN })
  if ok then
    arena.blows, arena.trails = result, arena.trails and {}
  end
  arena.notice = ok and "Loaded." or data and result or "Nothing is saved yet."
end

---@param key string
function arena.key(key)
  arena.notice = nil
  if key == "space" then
    swing()
  elseif key == "m" then
    add_rats(100)
  elseif key == "f5" then
    quick_save()
  elseif key == "f9" then
    quick_load()
  elseif key == "t" then
    arena.trails = not arena.trails and {} or nil
  end
end

---@param less string
---@param more string
---@return integer
local function axis(less, more)
  return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

---@return number dx
---@return number dy
function arena.stick()
  local pad = love.joystick.getJoysticks()[1]
  local dx, dy = pad and pad:getGamepadAxis "leftx" or 0, pad and pad:getGamepadAxis "lefty" or 0
  if dx ^ 2 + dy ^ 2 > 0.04 then
    return dx, dy
  end
  return axis("left", "right"), axis("up", "down")
end

---@param dt number
function arena.update(dt)
  hero:steer(arena.stick())
  local start = love.timer.getTime()
  world:tick(dt)
  arena.tick_time = 0.95 * arena.tick_time + 0.05 * (love.timer.getTime() - start)
  if arena.trails then
    picture.extend_trails(world, arena.trails)
  end
end

function arena.draw()
  picture.draw(world, arena.trails)
  board.draw_text(
    ("Foes: %d    Blows taken: %d    Tick: %.2f ms    %s"):format(
      #world:agents() - 2,
      arena.blows,
      arena.tick_time * 1000,
      arena.notice or ""
    ),
    "Arrows or a stick: run.   Space: swing.   M: more rats.   T: trails.   F5: save.   F9: load."
  )
end

return arena
