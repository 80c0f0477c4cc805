-- How long the first agent of a small scene should take, and whether it did. The oracle takes the
-- cheapest way that its body's square of cells has, round those who stand, and with room to spare.
local small_scene = require "spec.support.small_scene"

local walk_oracle = {}

local FINE = 5 -- points a cell, of the search round standing discs
local SPARE_BY_WALL, SPARE_BY_DISC = 0.08, 0.23
local LONGEST = 400 -- seconds, by which every order must have ended
local ALLOWANCES = { alone = { 1.2, 1 }, standing = { 1.3, 1 }, walking = { 2, 2 } }

local function distance(x, y, other_x, other_y)
  return math.sqrt((x - other_x) ^ 2 + (y - other_y) ^ 2)
end

local function round(value)
  return math.floor(value + 0.5)
end

-- The seconds that a path takes at speed 1. A large body is as slow as the worst cell under it.
local function seconds_along(grid, path, size)
  local seconds, x, y = 0, path:at(1)
  for i = 2, #path do
    local next_x, next_y = path:at(i)
    local cost = 1
    for j = 0, size * size - 1 do
      local is_mud = grid:get(next_x + j % size, next_y + math.floor(j / size)) == "mud"
      cost = is_mud and small_scene.MUD_COST or cost
    end
    seconds, x, y = seconds + cost * distance(x, y, next_x, next_y), next_x, next_y
  end
  return seconds
end

-- The first corner of the body's square at a point, and whether that is the square right under it.
local function corner_at(scene, body, x, y)
  local inset = scene.is_free and (body.size - 1) / 2 or 0
  local own, best, least = { round(x - inset), round(y - inset) }, nil, math.huge
  if scene.grid:is_open(own[1], own[2], body.profile) then
    return own, true
  end
  for i = 0, 24 do
    local at = { own[1] + i % 5 - 2, own[2] + math.floor(i / 5) - 2 }
    local gap = distance(at[1] + inset, at[2] + inset, x, y)
    if gap < least and scene.grid:is_open(at[1], at[2], body.profile) then
      best, least = at, gap
    end
  end
  return best, false
end

local function standing(scene)
  local bodies = {}
  for i = 2, #scene.bodies do
    bodies[#bodies + 1] = not scene.bodies[i].agent:order() and scene.bodies[i] or nil
  end
  return bodies
end

local function fine(value)
  return math.floor((value - 0.5) * FINE) + 1
end

-- Fills the points of a fine grid that lie in a box.
local function fill_fine(grid, target, box, value)
  local width, height = grid:size()
  local x0, y0 = fine(box[1] + 0.5 / FINE), fine(box[2] + 0.5 / FINE)
  local x1, y1 = fine(box[3] - 0.5 / FINE), fine(box[4] - 0.5 / FINE)
  x0, y0, x1, y1 = math.max(x0, 1), math.max(y0, 1), math.min(x1, width), math.min(y1, height)
  if x0 <= x1 and y0 <= y1 then
    target:fill(x0, y0, x1 - x0 + 1, y1 - y0 + 1, value)
  end
end

-- Where the centre of the first disc may be. It keeps off both sides of a one-way fence.
local function fine_grid(scene, body)
  local grid, layer = small_scene.new_grid(scene.width * FINE, scene.height * FINE)
  local room, inset = body.radius + SPARE_BY_WALL, (body.size - 1) / 2
  local function fill(target, x, y, half_x, half_y, value)
    fill_fine(grid, target, { x - half_x, y - half_y, x + half_x, y + half_y }, value)
  end
  for _, terrain in ipairs { "mud", "wall" } do
    local half = 0.5 + (terrain == "mud" and inset or room)
    for y = 0, scene.height + 1 do
      for x = 0, scene.width + 1 do
        if (scene.grid:get(x, y) or "wall") == terrain then
          fill(grid, x, y, half, half, terrain)
        end
      end
    end
  end
  for _, piece in ipairs(scene.pieces) do
    local x, y = piece.x + (piece.w - 1) / 2, piece.y + (piece.h - 1) / 2
    if piece.kind == "toll" then
      fill(layer, x, y, piece.w / 2 + inset, piece.h / 2 + inset, small_scene.TOLL)
    elseif piece.kind == "fence" and piece.is_east then
      fill(grid, piece.x + 0.5, y, room, piece.h / 2 + room, "wall")
    elseif piece.kind == "fence" then
      fill(grid, x, piece.y + 0.5, piece.w / 2 + room, room, "wall")
    end
  end
  for _, other in ipairs(standing(scene)) do
    local reach, x, y = body.radius + other.radius + SPARE_BY_DISC, other.agent:position()
    for row = fine(y - reach), fine(y + reach) do
      local row_y = (row - 0.5) / FINE + 0.5
      fill(grid, x, row_y, math.sqrt(math.max(reach ^ 2 - (row_y - y) ^ 2, 0)), 0.51 / FINE, "wall")
    end
  end
  return grid, grid:profile { extra = layer }
end

local function seconds_round_discs(scene, body)
  local grid, profile = fine_grid(scene, body)
  local x, y = body.agent:position()
  local path =
    grid:find_path(fine(x), fine(y), fine(body.to[1]), fine(body.to[2]), { profile = profile })
  return path and seconds_along(grid, path, 1) / FINE
end

local function seconds_round_squares(scene, body, from, to)
  local grid, layer = small_scene.new_grid(scene.width, scene.height)
  for _, piece in ipairs(scene.pieces) do
    small_scene.build(grid, layer, piece)
  end
  for _, other in ipairs(standing(scene)) do
    local x, y = other.agent:cell()
    grid:fill(x, y, other.size, other.size, "wall")
  end
  local profile = grid:profile { size = body.size, extra = layer }
  local path = grid:find_path(from[1], from[2], to[1], to[2], { profile = profile })
  return path and seconds_along(grid, path, body.size)
end

-- From where the agent is now: its seconds to the goal, or if there is no way to the nearest place,
-- and that place's distance from the goal. Nil where those who stand leave no plain answer.
local function foresee(scene)
  local body = scene.bodies[1]
  local from = corner_at(scene, body, body.agent:position())
  local to, fits = corner_at(scene, body, body.to[1], body.to[2])
  local inset = scene.is_free and (body.size - 1) / 2 or 0
  if not fits then
    to = { math.max(round(body.to[1] - inset), 1), math.max(round(body.to[2] - inset), 1) }
  end
  local options = { profile = body.profile, partial = true }
  local path = from and scene.grid:find_path(from[1], from[2], to[1], to[2], options)
  if not path then
    return nil
  end
  local seconds, x, y = seconds_along(scene.grid, path, body.size), path:at(#path)
  if x ~= to[1] or y ~= to[2] then
    local short = distance(x + inset, y + inset, body.to[1], body.to[2])
    return #scene.bodies == 1 and { seconds = seconds / body.speed, short = short, from = from }
      or nil
  elseif #standing(scene) > 0 then
    local way_round = scene.is_free and seconds_round_discs or seconds_round_squares
    local longer = way_round(scene, body, from, to)
    seconds = longer and math.max(longer, seconds)
  end
  local pays_no_toll = #scene.bodies == 1 and path:cost() < seconds + small_scene.TOLL / 2
  return seconds and { seconds = seconds / body.speed, pays_no_toll = pays_no_toll }
end

-- Of several places that are about as near, it may have chosen another than the oracle's.
local function judge_falling_short(scene, verdict, forecast)
  local body = scene.bodies[1]
  local x, y = body.agent:position()
  local gap, to = distance(x, y, body.to[1], body.to[2]), corner_at(scene, body, x, y)
  local from = forecast.from
  local path = to
    and scene.grid:find_path(from[1], from[2], to[1], to[2], { profile = body.profile })
  if verdict.outcome == "arrived" and not path then
    forecast.seconds = math.huge -- a disc fits between two corners where its square does not
  elseif path then
    local seconds = seconds_along(scene.grid, path, body.size) / body.speed
    forecast.seconds = math.max(forecast.seconds, seconds)
  end
  if verdict.outcome ~= "unreachable" and (verdict.outcome ~= "arrived" or gap > body.size) then
    return "says " .. verdict.outcome
  elseif gap > forecast.short + 1.5 then
    return "stops short"
  elseif verdict.seconds - verdict.last_move > 1 then
    return "is slow to give up"
  end
end

local function judge_end(scene, verdict, forecast)
  local body = scene.bodies[1]
  local x, y = body.agent:position()
  if verdict.pays_toll then
    return "strays onto a toll"
  elseif forecast.short then
    return judge_falling_short(scene, verdict, forecast)
  elseif verdict.outcome ~= "arrived" then
    return "says " .. verdict.outcome
  elseif distance(x, y, body.to[1], body.to[2]) > math.max(0.75, 1.42 * body.radius) then
    return "arrives elsewhere"
  end
end

local function count_orders(scene)
  local count = 0
  for _, body in ipairs(scene.bodies) do
    count = count + (body.agent:order() and 1 or 0)
  end
  return count
end

-- Plays until the first agent's order ends. The oracle starts again after each edit, and whenever a
-- walker has come to stand. Gives its last forecast.
local function play_first(scene, verdict, tick)
  local world, first = scene.world, scene.bodies[1].agent
  local share, slack = ALLOWANCES[scene.company][1], ALLOWANCES[scene.company][2]
  local forecast, since, orders, edit = foresee(scene), 0, count_orders(scene), 1
  local function note_delay()
    local delay = forecast and world:time() - since - share * forecast.seconds - slack
    verdict.delay = math.max(verdict.delay, delay or -math.huge)
  end
  local x, y = first:position()
  while first:order() and world:time() < LONGEST do
    local is_edited = scene.edits[edit] and scene.edits[edit].time <= world:time()
    if is_edited then
      small_scene.add(scene, scene.edits[edit])
      edit = edit + 1
    end
    tick()
    if first:order() and (is_edited or count_orders(scene) < orders) then
      note_delay()
      forecast, since, orders = foresee(scene), world:time(), count_orders(scene)
    elseif is_edited then
      forecast = nil
    end
    if forecast and forecast.pays_no_toll and scene.layer:get(first:cell()) > 0 then
      verdict.pays_toll = verdict.pays_toll or world:time() - since > 1.5 / first.speed + 0.25
    end
    if distance(x, y, first:position()) > 0.1 then
      verdict.last_move, x, y = world:time(), first:position()
    end
  end
  verdict.seconds, verdict.outcome = world:time(), first:outcome() or "nothing"
  verdict.fault = forecast and judge_end(scene, verdict, forecast)
  verdict.is_judged = forecast ~= nil
  note_delay()
end

-- Gives a verdict: its `fault` or nil, and its `delay`, the seconds past what was allowed. `watch`
-- is called after each tick.
function walk_oracle.play(scene, watch)
  local verdict = { delay = -math.huge, last_move = 0 }
  local function tick()
    scene.world:tick(scene.dt)
    if watch then
      watch()
    end
  end
  play_first(scene, verdict, tick)
  while count_orders(scene) > 0 and scene.world:time() < LONGEST do
    scene.world:tick(0.25)
  end
  if count_orders(scene) > 0 then
    verdict.fault = "never ends"
  end
  verdict.fault = verdict.fault or verdict.delay > 0 and "is late" or nil
  return verdict
end

return walk_oracle
