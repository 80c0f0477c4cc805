-- Teams as targets, leading, flanking, noises, and the finer points of patrolling and fleeing.
local gridpath = require "gridpath"
local scene = require "spec.support.scene"

local finish, play = scene.finish, scene.play

describe("a team as target", function()
  it("means whoever is in it now", function()
    local world = gridpath.world(gridpath.grid(60, 40))
    local orc, reached = world:spawn { at = { 1, 1 } }, nil
    local reds = scene.spawn_all(world, scene.block(50, 30, 6, 5), { team = "red" })
    orc:run(function(me)
      reached = select(2, me:chase { team = "red" })
    end)
    play(world, 1)
    local late = world:spawn { at = { 20, 3 }, team = "red" }
    play(world, 8)
    assert.equal(late, reached)
    late.team = nil
    orc:chase { team = "red" }
    for _, red in ipairs(reds) do
      red:remove()
    end
    world:tick(0.01)
    assert.equal("gone", orc:outcome())
  end)

  it("leads to one that can be reached, past many that can't", function()
    local grid = gridpath.grid(40, 20)
    grid:fill(1, 8, 40, 1, "wall")
    local world = gridpath.world(grid)
    scene.spawn_all(world, scene.block(1, 9, 10, 3), { team = "red" })
    local orc, far = world:spawn { at = { 1, 7 } }, world:spawn { at = { 40, 1 }, team = "red" }
    orc:chase { team = "red" }
    assert.same({ "arrived", 1 }, { finish(world, orc), scene.gap(orc, far) })
  end)
end)

describe("a chaser", function()
  it("with lead meets a straight runner about as soon as it can", function()
    for _, goal in ipairs { { 200, 100 }, { 200, 160 }, { 130, 200 }, { 100, 200 } } do
      local world, best = gridpath.world(gridpath.grid(200, 200)), nil
      local runner, chaser =
        world:spawn { at = { 100, 100 } }, world:spawn { at = { 135, 70 }, speed = 6 }
      runner:go_to(goal[1], goal[2])
      chaser:chase(runner, { lead = true })
      play(world, 60, function()
        local dx, dy = math.abs(runner.at.x - 135) - 1, math.abs(runner.at.y - 70) - 1
        local length = math.max(dx, dy) + (math.sqrt(2) - 1) * math.max(math.min(dx, dy), 0)
        best = best or length / 6 <= world:time() and world:time() or nil
        return not chaser:order()
      end)
      assert.is_true(world:time() <= 1.05 * (best or world:time()))
    end
  end)

  it("with flank takes another way round a block than its fellows", function()
    for flank, ways in pairs { [true] = 2, [false] = 1 } do
      local grid, used = gridpath.grid(50, 36), {}
      grid:fill(20, 10, 10, 19, "wall")
      local world = gridpath.world(grid)
      local hero = world:spawn { at = { 42, 15 } }
      local hunters = scene.spawn_all(world, scene.block(4, 14, 2, 3), { team = "a" })
      for _, hunter in ipairs(hunters) do
        hunter:run(gridpath.behaviours.hunter, { target = hero, flank = flank })
      end
      play(world, 20, function()
        for _, hunter in ipairs(hunters) do
          local way = hunter.at.y < 10 and "north" or "south"
          used[way] = hunter.at.x == 25 and 1 or used[way]
        end
      end)
      assert.same({ ways, 7 }, {
        (used.north or 0) + (used.south or 0),
        #world:agents_near(42, 15, 1.5),
      })
    end
  end)
end)

describe("an order", function()
  local world, marks, orc
  before_each(function()
    world, marks = scene.world "A.......#B.......... / ........#........... / ...................."
    orc = world:spawn { at = marks.A[1] }
  end)

  it("ends on a noise that carries so many walking steps", function()
    local heard
    orc:run(function(me)
      heard = { me:wait { until_hears = true } }
    end)
    world:tick(0.1)
    world:noise(10, 1, 9)
    world:tick(0.1)
    assert.is_nil(heard)
    world:noise(10, 1, 11)
    world:tick(0.1)
    assert.same({ "heard", 10, 1 }, heard)
  end)

  it("to patrol pauses and faces at a point, however often it is given anew", function()
    local points, stood = { { 3, 1, pause = 2, face = { 0, 3 } }, { 1, 1 } }, 0
    orc:run(function(me)
      while true do
        me:patrol(points, { timeout = 0.3 })
      end
    end)
    play(world, 3, function()
      stood = stood + (orc:position() == 3 and select(2, orc:facing()) == 1 and 1 or 0)
    end)
    assert.near(120, stood, 1)
    assert.equal(1, orc.at.x)
  end)

  it("to flee takes points, also among agents", function()
    orc:place(14, 2)
    orc:flee({ 15, 2 }, { distance = 5 })
    assert.same({ "safe", 10 }, { finish(world, orc), orc.at.x })
    orc:place(18, 2)
    local hero = world:spawn { at = { 20, 2 } }
    orc:flee({ hero, { x = 16, y = 1 } }, { distance = 4 })
    assert.equal("safe", (finish(world, orc)))
    assert.is_true(orc.at.x <= 12)
  end)

  it("to wander keeps round the point that it is given", function()
    orc:wander { around = { 5, 2 }, radius = 1 }
    play(world, 10)
    play(world, 10, function()
      assert(math.abs(orc.at.x - 5) <= 1)
    end)
  end)
end)
