local gridpath = require "gridpath"
local scene = require "spec.support.scene"

local fails = scene.fails

describe("a layer", function()
  local grid, danger, wary
  before_each(function()
    grid = gridpath.grid(40, 21)
    danger = grid:layer()
    wary = grid:profile { extra = danger }
  end)

  it("adds to the cost of entering a cell, for its profiles alone", function()
    danger:fill(20, 1, 1, 21, 2.5)
    assert.equal(41.5, grid:find_path(1, 5, 40, 5, { profile = wary }):cost())
    assert.equal(
      41.5,
      grid:find_path(1, 5, 40, 5, { profile = grid:profile { base = wary } }):cost()
    )
    assert.equal(
      39,
      grid:find_path(1, 5, 40, 5, { profile = grid:profile { base = wary, extra = false } }):cost()
    )
    danger:clear()
    assert.same(
      { 0, 39 },
      { danger:get(20, 5), grid:find_path(1, 5, 40, 5, { profile = wary }):cost() }
    )
  end)

  it("spreads less with distance, and never below 0", function()
    danger:spread(10, 10, 3, 8)
    danger:spread(10, 10, 0, 1)
    assert.same(
      { 9, 6, 2, 0 },
      { danger:get(10, 10), danger:get(11, 10), danger:get(10, 7), danger:get(13, 11) }
    )
    danger:spread(10, 10, 3, -100)
    assert.equal(0, danger:get(10, 10))
  end)

  it("refuses bad values and foreign grids", function()
    fails(function()
      danger:set(1, 1, -1)
    end, "value")
    fails(function()
      gridpath.grid(2, 2):profile { extra = danger }
    end, "another grid")
  end)

  it("leaves a grid prepared", function()
    local method = grid:prepare(wary)
    danger:set(5, 5, 3)
    assert.equal(method, grid:prepare { profile = wary, budget = 1 })
  end)

  it("turns aside those who are already on their way, alone or in a horde", function()
    for _, count in ipairs { 1, 12 } do
      local world, agents = gridpath.world(grid), {}
      local hero = world:spawn { at = { 39, 11 }, solid = false }
      danger:clear()
      for i = 1, count do
        agents[i] =
          world:spawn { at = { 1 + i % 3, 9 + math.floor(i / 3) }, profile = wary, team = 1 }
        agents[i]:chase(hero, { within = 4 })
      end
      scene.play(world, 1)
      danger:fill(20, 6, 3, 11, 50)
      scene.play(world, 20, function()
        for _, agent in ipairs(agents) do
          assert.equal(0, danger:get(agent:cell()))
        end
      end)
      assert.equal("arrived", agents[1]:outcome())
    end
  end)

  it("stalls nobody by changing in every tick", function()
    for _, count in ipairs { 1, 6, 40 } do
      local large = gridpath.maze(61, 61, { loops = 0.5 })
      local layer, world, agents = large:layer(), gridpath.world(large), {}
      local hero, profile =
        world:spawn { at = { 60, 60 }, solid = false }, large:profile { extra = layer }
      for i = 1, count do
        agents[i] = world:spawn { at = { 2, 2 }, profile = profile, solid = false }
        agents[i]:chase(hero)
      end
      local tick = 0
      scene.play(world, large:find_path(2, 2, 60, 60):cost() / 4 * 1.4, function()
        tick = tick + 1
        layer:clear()
        layer:spread(30 + 20 * math.sin(tick / 200), 30, 8, 3)
      end)
      for _, agent in ipairs(agents) do
        assert.equal("arrived", agent:outcome())
      end
    end
  end)

  it("is saved, and stays the same object", function()
    local world, unused = gridpath.world(grid), grid:layer()
    world:spawn { at = { 1, 1 }, profile = wary }
    danger:set(3, 3, 0.1)
    unused:set(4, 4, 7)
    local data = world:save { extra = { danger, unused } }
    danger:fill(1, 1, 9, 9, 5)
    unused:clear()
    assert.equal(danger, world:restore(data)[1])
    assert.same({ 0.1, 0, 7 }, { danger:get(3, 3), danger:get(4, 4), unused:get(4, 4) })
    local copy, layers = gridpath.load(data)
    layers[1]:set(2, 1, 0.5)
    assert.equal(
      1.5,
      copy:grid():find_path(1, 1, 2, 1, { profile = copy:agents()[1].profile }):cost()
    )
  end)
end)

describe("a field turned away", function()
  it("leads past the threat and out of a dead end, to open ground", function()
    local grid = gridpath.grid(60, 5)
    local flight = grid:field({ 5, 3 }):away()
    local x, y = 3, 3
    while flight:step(x, y) do
      x, y = flight:step(x, y)
    end
    assert.equal(60, x)
    assert.is_true(flight:distance(3, 3) < -1.2 * 2)
  end)
end)
