-- A seeded, furnished room with one to six agents in it. The first of them is the one to judge.
local gridpath = require "gridpath"
local new_random = require "spec.support.random"

local small_scene = {}

small_scene.MUD_COST, small_scene.TOLL = 3, 40

local function random_between(random, low, high)
  return low + random:fraction() * (high - low)
end

-- A piece is a rectangle of a terrain or of "toll", or a "fence" along its east or south side.
local function random_piece(scene, kind)
  local random = scene.random
  local piece = { kind = kind, w = random:between(1, 4), h = random:between(1, 4) }
  piece.x = random:between(1, scene.width - piece.w)
  piece.y = random:between(1, scene.height - piece.h)
  if kind == "fence" then
    piece.is_east = random:chance(0.5)
    piece.one_way, piece.backward = random:chance(0.3), random:chance(0.5)
  end
  return piece
end

local function build_fence(grid, piece)
  for i = 0, (piece.is_east and piece.h or piece.w) - 1 do
    local x, y = piece.x + (piece.is_east and 0 or i), piece.y + (piece.is_east and i or 0)
    local to_x, to_y = x + (piece.is_east and 1 or 0), y + (piece.is_east and 0 or 1)
    if piece.backward then
      x, y, to_x, to_y = to_x, to_y, x, y
    end
    grid:fence(x, y, to_x, to_y, { one_way = piece.one_way })
  end
end

function small_scene.build(grid, layer, piece)
  if piece.kind == "fence" then
    build_fence(grid, piece)
  elseif piece.kind == "toll" then
    layer:fill(piece.x, piece.y, piece.w, piece.h, small_scene.TOLL)
  else
    grid:fill(piece.x, piece.y, piece.w, piece.h, piece.kind)
  end
end

function small_scene.new_grid(width, height)
  local mud = { cost = small_scene.MUD_COST, speed = 1 / small_scene.MUD_COST }
  local grid = gridpath.grid(width, height, { terrains = { mud = mud } })
  return grid, grid:layer()
end

function small_scene.add(scene, piece)
  scene.pieces[#scene.pieces + 1] = piece
  small_scene.build(scene.grid, scene.layer, piece)
end

local function furnish(scene)
  local random = scene.random
  if random:chance(0.3) then
    local x = random:between(7, scene.width - 7)
    small_scene.add(scene, { kind = "wall", x = x, y = 1, w = 1, h = scene.height })
    for _ = 1, random:between(0, 2) do
      local y, h = random:between(1, scene.height - 3), random:between(1, 4)
      small_scene.add(scene, { kind = "floor", x = x, y = y, w = 1, h = h })
    end
  end
  for _, kind in ipairs { "wall", "wall", "fence", "mud", "toll" } do
    for _ = 1, random:chance(kind == "wall" and 0.7 or 0.3) and random:between(1, 3) or 0 do
      small_scene.add(scene, random_piece(scene, kind))
      scene.has_tolls = scene.has_tolls or kind == "toll"
    end
  end
end

local function random_point(scene)
  local x, y = scene.random:cell(scene.grid)
  if scene.is_free and scene.random:chance(0.6) then
    return x + random_between(scene.random, -0.49, 0.49),
      y + random_between(scene.random, -0.49, 0.49)
  end
  return x, y
end

-- The farthest of a few.
local function far_point(scene, from_x, from_y)
  local best, most = {}, -1
  for _ = 1, scene.random:between(1, 6) do
    local x, y = random_point(scene)
    local squared = (x - from_x) ^ 2 + (y - from_y) ^ 2
    if squared > most then
      best, most = { x, y }, squared
    end
  end
  return best[1], best[2]
end

-- Spawns an agent at the first of some tries of `place` that has room.
local function spawn(scene, team, place)
  local random = scene.random
  local radius = random:chance(0.5) and 0.4 or random_between(random, 0.1, random:pick { 0.5, 2 })
  local speed = random:chance(0.4) and 4 or random_between(random, 0.5, 12)
  local size = scene.is_free and math.ceil(2 * radius) or math.ceil(radius * 1.5)
  local profile = scene.grid:profile { size = size, extra = scene.has_tolls and scene.layer or nil }
  for _ = 1, 10 do
    local x, y = place(scene)
    local agent = scene.grid:get(math.floor(x + 0.5), math.floor(y + 0.5))
      and scene.world:spawn {
        at = { x, y },
        radius = scene.is_free and radius or nil,
        speed = speed,
        team = team,
        profile = profile,
      }
    if agent then
      local body = { agent = agent, radius = radius, size = size, speed = speed, profile = profile }
      scene.bodies[#scene.bodies + 1] = body
      return body
    end
  end
end

local function send(body, x, y)
  body.to = { x, y }
  body.agent:go_to(x, y)
end

-- The others start or end on the first one's way, where they matter.
local function add_others(scene, team)
  local random, first = scene.random, scene.bodies[1]
  local x, y = first.agent:cell()
  local to_x, to_y = math.floor(first.to[1] + 0.5), math.floor(first.to[2] + 0.5)
  local way = scene.grid:find_path(x, y, to_x, to_y, { partial = true })
  local function on_the_way()
    local at_x, at_y = way:at(math.floor((random:between(1, #way) + random:between(1, #way)) / 2))
    local off = scene.is_free and 0.8 or 0
    return at_x + random_between(random, -off, off), at_y + random_between(random, -off, off)
  end
  for _ = 1, way and random:between(1, 5) or 0 do
    local walks = scene.company == "walking" and random:chance(0.8)
    local place = (not walks or random:chance(0.5)) and on_the_way or random_point
    local body = spawn(scene, random:chance(0.4) and team or random:pick { "b", "c" }, place)
    if body and walks and random:chance(0.3) then
      send(body, x, y)
    elseif body and walks then
      send(body, random_point(scene))
    end
  end
end

-- Nil if there was no room for the first agent. Its `edits` are due at their `time`.
function small_scene.new(seed)
  local random = new_random(seed)
  local scene = { random = random, pieces = {}, bodies = {}, edits = {} }
  scene.width, scene.height = random:between(18, 26), random:between(12, 18)
  scene.is_free = random:chance(0.75)
  scene.company = random:pick { "alone", "standing", "walking" }
  scene.dt = 1 / random:pick { 30, 60, 60, 144 }
  scene.grid, scene.layer = small_scene.new_grid(scene.width, scene.height)
  furnish(scene)
  scene.world = gridpath.world(scene.grid, { movement = scene.is_free and "free" or "cells" })
  local team = random:chance(0.8) and "a" or nil
  local first = spawn(scene, team, random_point)
  if not first then
    return nil
  end
  send(first, far_point(scene, first.agent:position()))
  if scene.company ~= "alone" then
    add_others(scene, team)
  end
  local time = 0
  for i = 1, random:chance(0.3) and random:between(1, 3) or 0 do
    time = time + random:fraction() * 6 / first.speed
    local kinds = { "wall", "wall", "floor", "fence", "mud", scene.has_tolls and "toll" or nil }
    scene.edits[i] = random_piece(scene, random:pick(kinds))
    scene.edits[i].time = time
  end
  return scene
end

return small_scene
