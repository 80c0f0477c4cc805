-- Plays one seeded game three ways, which must not differ: never saved, saved, and loaded or restored.
local gridpath = require "gridpath"
local new_battle = require "spec.support.battle"
local new_random = require "spec.support.random"

local futures = {}

-- The whole game goes into its own save, as `extra`.
function futures.known_of(game)
  local known = { game = getmetatable(game), random = getmetatable(game.random) }
  for name, value in pairs(game.known or {}) do
    known[name] = value
  end
  return known
end

local function come_back(game, data, random, step)
  local options = { known = futures.known_of(game) }
  if random:chance(0.5) then
    local _, loaded = gridpath.load(data, options)
    game.grid:close()
    return loaded
  end
  for tick = 1, random:pick { 0, 1, 30 } do
    step(game, tick)
  end
  return game.world:restore(data, options)
end

local function save(game)
  return game.world:save { known = futures.known_of(game), extra = game }
end

-- What one peer does by itself, which must not show in the checksum.
local function pry(game, random)
  local x, y = random:cell(game.grid)
  game.grid:layer():set(x, y, 5)
  for _, agent in ipairs(game.world:agents()) do
    agent:agents_in_sight { team = "rumour " .. x }
  end
end

-- `step(game, tick)` plays one tick.
function futures.compare(new_game, ticks, step, seed)
  local plain, saved, loaded, random = new_game(), new_game(), new_game(), new_random(seed + 77)
  local saved_at
  for tick = 1, ticks do
    if random:chance(0.06) then
      saved_at = tick
      local data = save(loaded)
      assert(
        save(saved) == data or seed % 2 == 1,
        "the bytes differ: seed " .. seed .. ", tick " .. tick
      )
      loaded = come_back(loaded, data, random, step)
      assert(
        loaded.world:checksum() == plain.world:checksum(),
        "loading changed the checksum: seed " .. seed .. ", tick " .. tick
      )
    elseif seed % 2 == 1 and random:chance(0.1) then
      pry(saved, random)
    end
    step(plain, tick)
    step(saved, tick)
    step(loaded, tick)
    if saved_at == tick or tick % 8 == 0 or tick == ticks then
      local checksum = plain.world:checksum()
      local where = ("seed %d, by tick %d, last saved at %s"):format(seed, tick, tostring(saved_at))
      assert(saved.world:checksum() == checksum, "saving or prying changed the game: " .. where)
      assert(loaded.world:checksum() == checksum, "the loaded game differs: " .. where)
    end
  end
  for _, game in ipairs { plain, saved, loaded } do
    game.grid:close()
  end
end

-- Plays one seeded battle twice: straight, and with a save, some play and a rollback on every frame.
-- Gives the number of callbacks.
function futures.roll_back(seed, movement, frames)
  local plain, rolled = new_battle(seed, movement), new_battle(seed, movement)
  local options, callbacks = { known = futures.known_of(plain) }, 0
  for frame = 1, frames do
    local data = save(rolled)
    for _ = 0, (seed + frame) % 3 do
      rolled:tick()
    end
    rolled = rolled.world:restore(data, options)
    rolled:tick()
    plain:tick()
    assert(rolled:report() == plain:report(), ("seed %d differs at frame %d"):format(seed, frame))
    callbacks = callbacks + #plain.news
  end
  plain.grid:close()
  rolled.grid:close()
  return callbacks
end

return futures
