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
    it("keeps the rules, and replays whatever is asked in between: seed " .. seed, function()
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
