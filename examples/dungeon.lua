-- A hero under the arrow keys, with a dog, guards and doors. Reach the treasure.
local gridpath = require "gridpath"
local terminal = require "examples.support.terminal"

local MAP = [[
  ##################################################
  #........#..............#..........#.............#
  #.H......#..1........2..#...""""...#..3.......4..#
  #........+.....####.....#..""""""..+.....###.....#
  #.D......#.....####.....+...""""...#.....###.....#
  #........#..............#..........#.............#
  ####+##########+###############+#########+########
  #.......#.................~~~~.....#.............#
  #.......+.......G.........~~~~.....+......G....$.#
  #.......#..........................#.............#
  ##################################################]]

local grid, marks = gridpath.from_text(MAP, {
  marks = "HDG1234$",
  legend = { ["+"] = "door", ['"'] = "grass", ["~"] = "water", ["$"] = "treasure" },
  terrains = {
    door = { blocked = true, opaque = true },
    open_door = {},
    grass = { opaque = true },
    water = { cost = 3, speed = 0.4 },
    treasure = { trigger = true },
  },
})
local GLYPHS = { door = "+", open_door = "/", grass = '"', water = "~", treasure = "$" }

local world, news, ending = gridpath.world(grid), "Find the treasure.", nil

local function strike(attacker, victim)
  victim.hp = victim.hp - 1
  news = ("The %s hits the %s."):format(attacker.name, victim.name)
  if victim.hp == 0 and victim.name == "hero" then
    ending = "You have fallen."
  elseif victim.hp == 0 then
    news = ("The %s is slain."):format(victim.name)
    victim:remove()
  end
end

local function spawn(name, glyph, hp, traits)
  local agent = assert(world:spawn(traits))
  agent.name, agent.glyph, agent.hp = name, glyph, hp
  return agent
end

local hero = spawn("hero", "@", 15, { at = marks.H[1], speed = 8, team = "party" })
local dog = spawn("dog", "d", 10, { at = marks.D[1], speed = 8, team = "party" })

local guards = {}
for i, round in ipairs {
  { marks["1"][1], marks["2"][1] },
  { marks["3"][1], marks["4"][1] },
  { marks.G[1] },
  { marks.G[2] },
} do
  guards[i] = spawn("guard", "G", 3, { at = round[1], team = "guards", sight = 8, cone = 200 })
  guards[i]:run(gridpath.behaviours.guard, {
    target = { hero, dog },
    points = #round > 1 and round or nil,
    on_attack = strike,
    on_state = function(me, state)
      me.glyph = state == "chase" and "!" or state == "search" and "?" or "G"
    end,
  })
end
dog:run(gridpath.behaviours.companion, {
  leader = hero,
  enemies = guards,
  doors = { door = "open_door" },
  on_attack = strike,
  cooldown = 0.5,
})

world:on("enter", function(agent)
  ending = agent == hero and "The treasure is yours!" or ending
end)

-- Walking into a door opens it, and walking into a guard is a blow.
local function press(dx, dy)
  local x, y = hero:cell()
  local other = world:agent_at(x + dx, y + dy)
  if hero:order() then
    return
  elseif grid:get(x + dx, y + dy) == "door" then
    grid:set(x + dx, y + dy, "open_door")
  elseif other and other.team == "guards" then
    strike(hero, other)
    hero:wait(0.3)
  else
    hero:step(dx, dy)
  end
end

local function frame(arrow)
  if not ending then
    if arrow then
      press(arrow[1], arrow[2])
    end
    world:tick(terminal.FRAME)
  end
  local x, y = hero:cell()
  local view = terminal.is_live and { x, y, 14 } or nil
  local picture = gridpath.draw.text(
    grid,
    { world = world, glyphs = GLYPHS, view = view, colour = terminal.is_live }
  )
  return ("%s\nHealth %d. %s"):format(picture, hero.hp, ending or news)
end

if terminal.is_live then
  terminal.loop(function(keys)
    return frame(keys.arrow) .. "\nArrows walk, open doors and strike. Q quits."
  end)
else -- with nobody at the keys, the hero takes the shortest way
  local with_keys, goal = grid:profile { diagonal = "never", costs = { door = 1 } }, marks["$"][1]
  while not ending and world:time() < 120 do
    local x, y = hero:cell()
    local next_x, next_y =
      assert(grid:find_path(x, y, goal.x, goal.y, { profile = with_keys })):at(2)
    frame { next_x - x, next_y - y }
  end
  print(frame())
end
