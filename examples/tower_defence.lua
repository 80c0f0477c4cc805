-- Creeps follow one field to the exit. would_block refuses a tower that would shut them in.
local gridpath = require "gridpath"
local terminal = require "examples.support.terminal"

local ENTRANCE, EXIT, TOWER_RANGE = { x = 1, y = 6 }, { x = 40, y = 6 }, 1.5

local grid =
  gridpath.grid(40, 11, { diagonal = "never", terrains = { tower = { blocked = true } } })
local world, field = gridpath.world(grid), grid:field { EXIT }
local towers, score = {}, { slain = 0, escaped = 0, refused = 0 }

local function creep(me)
  while true do
    local x, y = me:cell()
    local next_x, next_y = field:step(x, y) -- the field follows each new tower by itself
    if not next_x then
      score.escaped = score.escaped + 1
      return me:remove()
    end
    me:step(next_x - x, next_y - y)
  end
end

local function can_build(x, y)
  local starts = { ENTRANCE }
  for _, agent in ipairs(world:agents()) do
    starts[#starts + 1] = agent.at
  end
  return grid:is_open(x, y) and not grid:would_block(x, y, 1, 1, starts, { EXIT })
end

local function build(x, y)
  if can_build(x, y) then
    grid:set(x, y, "tower")
    towers[#towers + 1] = { x = x, y = y }
  else
    score.refused = score.refused + 1
  end
end

local function shoot()
  for _, tower in ipairs(towers) do
    local victim = world:agents_near(tower.x, tower.y, TOWER_RANGE)[1]
    if victim then
      victim.hp = victim.hp - 1
      if victim.hp == 0 then
        score.slain = score.slain + 1
        victim:remove()
      end
    end
  end
end

local frames = 0
local function frame(cursor)
  frames = frames + 1
  if frames % 20 == 0 then
    local newcomer =
      assert(world:spawn { at = ENTRANCE, speed = 5, solid = false, team = "creeps" })
    newcomer.hp = 5 + math.floor(frames / 60)
    newcomer:run(creep)
  end
  if frames % 10 == 0 then
    shoot()
  end
  world:tick(terminal.FRAME)
  local route = grid:find_path(ENTRANCE.x, ENTRANCE.y, EXIT.x, EXIT.y)
  local picture = gridpath.draw.text(
    grid,
    { world = world, path = route, glyphs = { tower = "T" }, colour = terminal.is_live }
  )
  local status = ("\nSlain %d, escaped %d, towers refused %d."):format(
    score.slain,
    score.escaped,
    score.refused
  )
  return picture .. status .. (cursor or "")
end

if terminal.is_live then
  local x, y = 10, 6
  terminal.loop(function(keys)
    if keys.arrow and grid:get(x + keys.arrow[1], y + keys.arrow[2]) then
      x, y = x + keys.arrow[1], y + keys.arrow[2]
    end
    if keys.text:find " " then
      build(x, y)
    end
    local cursor = ("\27[K\27" .. "7\27[%d;%dH\27[7m%s\27[0m\27" .. "8"):format(
      y,
      x,
      can_build(x, y) and "+" or "x"
    )
    return frame("\nArrows move the cursor, and Space builds. Q quits." .. cursor)
  end)
else -- it tries to build two whole walls, and must leave a gap in each
  for y = 1, 11 do
    build(12, y)
    build(26, 12 - y)
  end
  for _ = 1, 60 / terminal.FRAME do
    frame()
  end
  print(frame())
end
