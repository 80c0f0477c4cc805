local gridpath = require "gridpath"
local new_crowd = require "spec.support.crowd"
local new_shuttle = require "spec.support.shuttle"
local scene = require "spec.support.scene"

local block, play = scene.block, scene.play
local ROUNDS = tonumber(os.getenv "GRIDPATH_ROUNDS" or 1)

-- Walks there, trying again when blocked, and then leaves the world.
local function cross(world, traits, x, y)
  assert(world:spawn(traits)):run(function(me)
    repeat
    until me:go_to(x, y) == "arrived"
    me:remove()
  end)
end

local function empties(world, seconds)
  return play(world, seconds, function()
    return #world:agents() == 0
  end, 0.05)
end

describe("workers in a corridor #slow", function()
  it("keep shuttling", function()
    local _, work = new_shuttle(2, 60)
    work(5)
    assert.is_true(work(1) >= (scene.is_free and 80 or 140))
  end)

  it("deliver half as much again with a second lane, and no less with more", function()
    local rates = {}
    for width = 1, 4 do
      local _, work = new_shuttle(width, 100)
      work(1)
      rates[width] = work(2)
    end
    if scene.is_free then -- from two lanes on, it is the crush at the mine that limits discs
      assert.is_true(math.min(rates[2], rates[3], rates[4]) >= math.max(rates[1], 75))
      return
    end
    assert.is_true(rates[2] >= 1.5 * rates[1])
    assert.is_true(rates[3] >= 0.95 * rates[2] and rates[4] >= 0.95 * rates[3])
  end)

  it("cross as teammates of two sizes", function()
    local grid = scene.halls(72, 28, 3)
    local world, large = gridpath.world(grid), grid:profile { size = 2 }
    for _, side in ipairs { { 10, 55, 6 }, { 58, -50, -4 } } do
      local left, dx, front = side[1], side[2], side[3]
      for _, at in ipairs(block(left, 12, 5, 4)) do
        cross(world, { at = at, team = "a" }, at[1] + dx, at[2])
      end
      for y = 8, 20, 4 do
        cross(
          world,
          { at = { left + front, y }, team = "a", profile = large },
          left + front + dx,
          y
        )
      end
    end
    assert.is_true(empties(world, 90))
  end)
end)

describe("two teams", function()
  local function send_across(corridor_width)
    local world = gridpath.world(scene.halls(62, 28, corridor_width))
    for y = 10, 14 do
      cross(world, { at = { 15, y }, team = "a" }, 55, y)
      cross(world, { at = { 45, y }, team = "b" }, 5, y)
    end
    return world
  end

  it("pass in a corridor two wide, and keep to the right", function()
    local world = send_across(2)
    play(world, 20, function()
      for y, team in pairs { [14] = "b", [15] = "a" } do
        local agent = world:agent_at(30, y)
        assert(not agent or agent.team == team)
      end
    end)
    assert.same({}, world:agents())
  end)

  it("take turns in a corridor one wide", function()
    assert.is_true(empties(send_across(1), 40))
  end)

  it("never lock for good in a corridor one wide, though both use it both ways #slow", function()
    local world, crossings = gridpath.world(scene.halls(50, 21, 1)), 0
    for i, at in ipairs(block(4, 6, 6, 10)) do
      world:spawn({ at = at, team = i % 2 }):run(function(me)
        while true do
          for _, x in ipairs { 45, 5 } do
            repeat
            until me:go_to(x, 11, { within = 3 }) == "arrived"
            crossings = crossings + 1
          end
        end
      end)
    end
    play(world, 480, nil, 0.1)
    crossings = 0
    play(world, 120, nil, 0.1)
    assert.is_true(crossings >= 40)
  end)

  it("end every order at a gap", function()
    local world = scene.world(([[
      #..................../...................../..#........#........./.#.........#........./
      .#.........#........./...........##......../...........##......../........#####......../
      ...........##......../########...##......../......#.....#......../####..##....#......../
      ......#########....../......#............../......#............../...................../
      ...................../...................../...................../...................../
      .....................]]):gsub("%s", "") .. "")
    for _, trip in ipairs {
      { "b", 6, 15, 9, 8, 3 },
      { "a", 5, 16, 9, 5, 6 },
      { "a", 3, 8, 2, 18, 14 },
      { "b", 6, 5, 1, 21, 9 },
      { "a", 5, 3, 7, 6, 18 },
      { "b", 4, 11, 5, 1, 6 },
      { "b", 4, 21, 1, 1, 8 },
      { "a", 6, 7, 9, 15, 7 },
    } do
      local traits = { team = trip[1], speed = trip[2], at = { trip[3], trip[4] } }
      world:spawn(traits):go_to(trip[5], trip[6])
    end
    play(world, 60)
    for _, agent in ipairs(world:agents()) do
      assert.is_nil(agent:order())
    end
  end)
end)

describe("an agent", function()
  it("gives way once its own chase has ended #cells", function()
    local world, marks, grid = scene.world "B...A...#..H"
    local hero = world:spawn { at = marks.H[1] }
    local a, b =
      world:spawn { at = marks.A[1], team = 1 }, world:spawn { at = marks.B[1], team = 1 }
    a:chase(hero)
    play(world, 5)
    grid:set(9, 1, "floor")
    b:chase(hero)
    assert.equal("arrived", (scene.finish(world, b)))
  end)

  it("is not blocked by another's failed search", function()
    local grid = gridpath.grid(120, 120, { terrains = { water = { blocked = true } } })
    grid:fill(60, 1, 1, 120, "wall")
    grid:set(60, 10, "floor")
    grid:set(60, 115, "water")
    local world = gridpath.world(grid)
    world:spawn { at = { 60, 10 } }
    world:spawn({ at = { 57, 8 } }):run(function(me)
      while true do
        me:go_to(70, 10)
      end
    end)
    play(world, 10 / 60)
    local swimmer =
      world:spawn { at = { 57, 12 }, profile = grid:profile { costs = { water = 1 } } }
    swimmer:go_to(70, 10)
    assert.equal("arrived", (scene.finish(world, swimmer, 200)))
  end)

  it("swaps with a friend, and does not step aside onto a mine #cells", function()
    local world, marks = scene.world(
      "###x###/H..F.../#######",
      { legend = { x = "mine" }, terrains = { mine = { cost = 1000, trigger = true } } }
    )
    local hero = world:spawn { at = marks.H[1], team = "t" }
    world:spawn { at = marks.F[1], team = "t" }
    world:on("enter", error)
    hero:go_to(7, 2)
    assert.equal("arrived", (scene.finish(world, hero)))
    play(world, 5)
  end)

  it('is there when its script hears "arrived"', function()
    local world, arrivals = gridpath.world(gridpath.grid(50, 21)), 0
    for _, worker in ipairs(scene.spawn_all(world, block(8, 5, 6, 5), { team = "a" })) do
      worker:run(function(me)
        while true do
          for _, x in ipairs { 45, 5 } do
            assert(me:go_to(x, 11, { within = 1 }) == "arrived")
            assert(math.max(math.abs(me.at.x - x), math.abs(me.at.y - 11)) <= 1)
            arrivals = arrivals + 1
            me:wait(1)
          end
        end
      end)
    end
    play(world, 120)
    assert.is_true(arrivals > 200)
  end)
end)

describe("in random crowds #slow", function()
  local function check(seed)
    local crowd = new_crowd(seed):play(150)
    assert(crowd.busy == 0, "an order stalls with seed " .. seed)
    assert(
      #crowd.failures == 0 or not crowd:has_room_to_pass(),
      "a teammate does not arrive with seed " .. seed
    )
    crowd.grid:close()
  end

  it("teammates who go the same way round a hairpin bend don't swap for ever", function()
    for _, seed in ipairs { 3292, 9850, 41748, 42027, 79478 } do
      check(seed)
    end
  end)

  it("nobody squeezes round a loop back to its own cell", function()
    for _, seed in ipairs { 10028, 22116, 63130, 214118 } do
      check(seed)
    end
  end)

  for first = 1, 300 * ROUNDS, 50 do
    it("every order ends or makes progress, and teammates arrive: seeds from " .. first, function()
      for seed = first, first + 49 do
        check(seed)
      end
    end)
  end
end)

describe("teammates in a ring #cells", function()
  it("all step at once where none can step aside or swap", function()
    local grid, ring =
      gridpath.grid(2, 2, { diagonal = "never" }), { { 1, 1 }, { 2, 1 }, { 2, 2 }, { 1, 2 } }
    local world = gridpath.world(grid)
    local agents = scene.spawn_all(world, ring, { team = "a" })
    for i, agent in ipairs(agents) do
      local to = ring[i % 4 + 1]
      grid:fence(to[1], to[2], ring[i][1], ring[i][2], { one_way = true })
      agent:go_to(to[1], to[2])
    end
    play(world, 0.3)
    for _, agent in ipairs(agents) do
      assert.equal("arrived", agent:outcome())
    end
  end)
end)
