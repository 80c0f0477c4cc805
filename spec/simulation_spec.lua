local gridpath = require "gridpath"
local new_random = require "spec.support.random"
local new_simulation = require "spec.support.simulation"

local ROUNDS = tonumber(os.getenv "GRIDPATH_ROUNDS" or 1)

local function checksum_after(seed, ticks, looks_around)
  local simulation, random = new_simulation(seed, 36), new_random(seed + 1)
  for tick = 1, ticks do
    simulation:tick(tick % 97 == 0 and 1 or seed % 2 == 0 and 1 / 60 or 0.09)
    if looks_around then
      simulation:look_around(random)
    end
  end
  return simulation.world:checksum()
end

describe("a random game", function()
  for seed = 1, 8 * ROUNDS do
    local name = "keeps the rules, and replays whatever is asked in between: seed " .. seed
    it(name .. (seed > 1 and " #slow" or ""), function()
      assert.equal(checksum_after(seed, 500, false), checksum_after(seed, 500, true))
    end)
  end

  it("has another checksum once it has diverged", function()
    local a, b = new_simulation(1, 9), new_simulation(1, 9)
    assert.equal(a.world:checksum(), b.world:checksum())
    b.agents[1]:wait(1)
    assert.not_equal(a.world:checksum(), b.world:checksum())
  end)
end)

describe("the checksum", function()
  local function checksum(change)
    local mud = { speed = change == "terrain" and 0.1 or 1 }
    local grid = gridpath.grid(20, 3, { terrains = { mud = mud } })
    grid:fill(5, 1, 10, 3, "mud")
    local world = gridpath.world(grid, { budget = change == "budget" and 9 or nil })
    local agent =
      world:spawn { at = { 1, 2 }, team = 1, priority = change == "priority" and 1 or 0 }
    world:spawn { at = { 9, 2 }, team = 2 }
    world:ally(1, 2, change == "alliance")
    agent:patrol { { 20, 2 }, { 1, change == "points" and 1 or 2 } }
    if change == "prepare" then
      grid:prepare()
    end
    return world:checksum()
  end

  it("tells apart worlds that will play differently", function()
    assert.equal(checksum(), checksum())
    for _, change in ipairs { "terrain", "budget", "priority", "alliance", "points", "prepare" } do
      assert.not_equal(checksum(), checksum(change))
    end
  end)
end)
