local gridpath = require "gridpath"
local new_random = require "spec.support.random"
local scene = require "spec.support.scene"

local fails = scene.fails

-- A fence down the middle of 20 by 12, from the top to `bottom`.
local function fenced(bottom, options, grid_options)
  local grid = gridpath.grid(20, 12, grid_options)
  for y = 1, bottom do
    grid:fence(10, y, 11, y, options)
  end
  return grid
end

-- Plays until the agent's order ends, and gives the y of each crossing of the fence's line.
local function crossings(world, agent)
  local found, last_x = {}, agent:centre()
  scene.play(world, 30, function()
    local x, y = agent:centre()
    found[#found + 1] = (x < 10.5) ~= (last_x < 10.5) and y or nil
    last_x = x
    return not agent:order()
  end)
  return found
end

describe("a fence", function()
  it("parts a map under every rule, until it is taken down", function()
    for _, diagonal in ipairs { "never", "strict", "loose", "always" } do
      local grid = fenced(12, nil, { diagonal = diagonal })
      assert.is_false(grid:reachable(10, 5, 11, 6))
      assert.is_nil(grid:find_path(1, 5, 11, 5, { within = 1 }))
      assert.same({ true, false }, { grid:unfence(11, 5, 10, 5), grid:unfence(10, 5, 11, 5) })
      assert.equal(1, grid:find_path(10, 5, 11, 5):cost())
    end
  end)

  it("may bar one way only", function()
    local grid = fenced(12, { one_way = true })
    assert.same({ false, true }, { grid:reachable(1, 1, 20, 1), grid:reachable(20, 1, 1, 1) })
    assert.equal(18, grid:find_path(19, 1, 1, 1, { profile = grid:profile { size = 2 } }):cost())
  end)

  it("hides only if it is opaque, and then both ways", function()
    assert.is_true(fenced(12):sees(1, 1, 20, 9))
    local grid, random = fenced(8, { opaque = true, one_way = true }), new_random(1)
    assert.same(
      { false, false, true },
      { grid:sees(10, 3, 11, 4), grid:sees(15, 3, 1, 1), grid:sees(10, 8, 11, 9) }
    )
    for _ = 1, 10 do
      local x, y = random:cell(grid)
      local seen = {}
      for seen_x, seen_y in grid:visible(x, y, 99) do
        seen[seen_y * 20 + seen_x] = true
      end
      for i = 0, 239 do
        local other_x, other_y = i % 20 + 1, math.floor(i / 20) + 1
        assert(grid:sees(other_x, other_y, x, y) == (seen[other_y * 20 + other_x] or false))
      end
    end
  end)

  it("stops rays, and smoothed paths go round it", function()
    local grid = fenced(8)
    local x, y, cell_x = grid:raycast(5, 3, 15, 3, { radius = 0.25 })
    assert(math.abs(x - 10.25) < 1e-6 and y == 3 and cell_x == 11)
    assert.is_nil(grid:raycast(5, 3, 15, 3, { sight = true }))
    assert.is_nil(fenced(8, { one_way = true }):raycast(15, 3, 5, 3))
    local points = grid:find_path(5, 3, 15, 3):smooth(0.3)
    for i = 2, #points do
      assert.is_nil(
        grid:raycast(points[i - 1].x, points[i - 1].y, points[i].x, points[i].y, { radius = 0.29 })
      )
    end
  end)

  it("is walked round by bodies of any size, which can't be pushed through it", function()
    for size = 1, 3 do
      local grid = fenced(8)
      local world = gridpath.world(grid)
      local agent = world:spawn { at = { 5, 2 }, profile = grid:profile { size = size } }
      agent:push(12, 0, 0.1)
      world:tick(1)
      assert.is_true(agent:centre() < 10.5)
      agent:go_to(15, 2)
      local found = crossings(world, agent)
      assert.same({ "arrived", 1, true }, { agent:outcome(), #found, found[1] > 8.5 })
    end
  end)

  it("is a ledge to agents, which they go down and walk back round", function()
    local world = gridpath.world(fenced(8, { one_way = true }))
    local agent = world:spawn { at = { 15, 2 } }
    agent:go_to(10, 2)
    assert.is_true(crossings(world, agent)[1] < 3)
    agent:go_to(15, 2)
    assert.is_true(crossings(world, agent)[1] > 8.5)
    assert.equal("arrived", agent:outcome())
  end)

  it("keeps a chaser from striking through it", function()
    local world = gridpath.world(fenced(12))
    local hero, orc = world:spawn { at = { 11, 5 } }, world:spawn { at = { 3, 5 } }
    orc:chase(hero)
    scene.play(world, 5)
    assert.same({ "unreachable", false }, { orc:outcome(), orc:is_within(hero, 3) })
  end)

  it("is drawn, with an arrow where it can be crossed", function()
    local grid = gridpath.grid(3, 2)
    grid:fence(1, 1, 2, 1)
    grid:fence(3, 1, 3, 2, { one_way = true })
    assert.equal(".|. .\n    ^\n. . .", gridpath.draw.text(grid))
    assert.equal(2, select(2, gridpath.draw.svg(grid):gsub("<line ", "")))
  end)

  it("needs two cells that share a side", function()
    fails(function()
      gridpath.grid(3, 3):fence(1, 1, 2, 2)
    end, "share a side")
  end)
end)
