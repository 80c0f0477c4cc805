local gridpath = require "gridpath"
local new_random = require "spec.support.random"
local scene = require "spec.support.scene"

local finish, gap, play = scene.finish, scene.gap, scene.play

local function pair(map, grid_options, world_options)
  local world, marks, grid = scene.world(map, grid_options, world_options)
  return world,
    world:spawn { at = marks.A[1] },
    world:spawn { at = marks.P[1], speed = 3 },
    grid,
    marks
end

describe("chase", function()
  it("stops beside a solid target", function()
    local world, orc, hero = pair "A...P"
    orc:chase(hero)
    assert.equal("arrived", (finish(world, orc)))
    assert.same({ 4, 1 }, { orc:cell() })
  end)

  it("turns at once after a target that teleports", function()
    local world, orc, hero = pair ".........A..........P"
    orc:chase(hero)
    play(world, 0.5)
    hero:place(1, 1)
    assert.near(10 / 4, select(2, finish(world, orc)), scene.slack(0.02))
  end)

  it("goes round a door that shuts, and back through one that opens #cells", function()
    local world, orc, hero, grid = pair "A......P / .######. / .######. / .######. / ........"
    orc:chase(hero)
    play(world, 0.25)
    grid:set(5, 1, "wall")
    play(world, 0.5)
    assert.same({ 1, 2 }, { orc:cell() })
    grid:set(5, 1, "floor")
    assert.near(7 / 4, select(2, finish(world, orc)), 0.02)
  end)

  it("steps out of a wall that is dropped on it, on the right side", function()
    for _, thickness in ipairs { 1, 3 } do
      local world, orc, hero, grid = pair "...A....P"
      orc:chase(hero)
      grid:fill(4 - math.floor(thickness / 2), 1, thickness, 1, "wall")
      assert.equal("arrived", (finish(world, orc)))
    end
  end)

  it(
    "comes as near as it can, while a follower waits without searching and then goes on",
    function()
      local world, orc, hero, grid = pair "A...#..P"
      orc:chase(hero)
      assert.same({ "unreachable", 4 }, { finish(world, orc), (orc:cell()) })
      orc:follow(hero)
      play(world, 1)
      play(world, 3, function()
        assert(world:stats().nodes == 0)
      end)
      grid:set(5, 1, "floor")
      play(world, 1.1)
      assert.equal(1, gap(orc, hero))
    end
  )

  it("takes the nearest of a list by walking, and says which", function()
    local world, orc, hero, _, marks = pair "P#A....B / .#...... / .#...... / ........"
    local other, result = world:spawn { at = marks.B[1] }, nil
    orc:run(function(me)
      result = { me:chase { hero, other } }
    end)
    play(world, 1.1)
    assert.is_true(result[1] == "arrived" and result[2] == other)
  end)

  it("ends when its target is removed or its leash is taut", function()
    local world, orc, hero = pair "A..........P"
    orc:chase(hero, { leash = 4 })
    assert.same({ "leashed", 5 }, { finish(world, orc), (orc:cell()) })
    orc:chase(hero)
    play(world, 0.1)
    hero:remove()
    world:tick(1 / 60)
    assert.equal("gone", orc:outcome())
    orc:follow(hero)
    assert.equal("gone", (finish(world, orc)))
  end)

  it("with lose_after heads for where it last saw the target, and gives up", function()
    local world, orc, hero = pair "A.....P. / #######. / ........"
    orc:chase(hero, { lose_after = 3 })
    play(world, 0.25)
    hero:place(1, 3)
    local outcome, seconds = finish(world, orc)
    assert.same({ "lost", 7, 1 }, { outcome, orc:cell() })
    assert.same({ 7, 1 }, { orc:last_seen(hero) })
    assert.near(3, seconds, 0.02)
  end)

  for _, case in ipairs { { 1 }, { 1, 1 }, { 12 }, { 12, 3 } } do
    local count, budget = case[1], case[2]
    it(
      ("always catches a slower runner: %d chasers, budget %s"):format(count, tostring(budget)),
      function()
        for seed = 1, 6 do
          local random = new_random(seed)
          local grid =
            gridpath.maze(31, 31, { seed = seed, loops = 0.2, terrains = { mud = { cost = 3 } } })
          grid:set(2, 2, seed % 2 == 0 and "mud" or "floor")
          grid:link(4, 4, 28, 20, { one_way = true })
          local world = gridpath.world(grid, { budget = budget })
          local hero, chasers = world:spawn { at = { 30, 30 }, speed = 3, solid = false }, {}
          for i = 1, count do
            chasers[i] = world:spawn { at = { random:open_cell(grid) }, solid = false, speed = 5 }
            chasers[i]:chase(hero)
          end
          play(world, 150, function()
            assert(world:stats().nodes <= (budget or 3072))
            if not hero:order() then
              hero:go_to(random:open_cell(grid))
            end
          end)
          for _, chaser in ipairs(chasers) do
            assert.equal("arrived", chaser:outcome())
          end
        end
      end
    )
  end
end)

describe("the budget", function()
  it("lets an agent walk while a long search goes on", function()
    local grid = gridpath.grid(200, 200, { terrains = { mud = { cost = 2 } } })
    grid:fill(100, 1, 1, 199, "wall")
    grid:set(1, 200, "mud")
    local world = gridpath.world(grid, { budget = 50 })
    local agent = world:spawn { at = { 1, 1 } }
    agent:go_to(200, 1)
    assert.is_true(scene.steps_during(world, 2) >= 6)
    assert.equal("arrived", (finish(world, agent, 200)))
  end)

  it("starves nobody while the target moves on every tick", function()
    local grid = gridpath.maze(21, 21, { loops = 0.1 })
    local world, flip = gridpath.world(grid, { budget = 1 }), 0
    local hero = world:spawn { at = { 20, 20 }, solid = false }
    grid:set(19, 20, "floor")
    local chasers = scene.spawn_all(world, { { 2, 2 }, { 2, 20 }, { 20, 2 } }, { solid = false })
    for _, chaser in ipairs(chasers) do
      chaser:chase(hero)
    end
    play(world, 90, function()
      flip = 1 - flip
      hero:place(20 - flip, 20)
    end)
    for _, chaser in ipairs(chasers) do
      assert.equal("arrived", chaser:outcome())
    end
  end)

  it("never costs a small turn-based game a turn #cells", function()
    local random, grid = new_random(1), gridpath.maze(61, 41, { loops = 0.3, diagonal_cost = 1 })
    local world = gridpath.world(grid)
    local hero = world:spawn { at = { 2, 2 }, speed = 1 }
    for i = 1, 30 do
      world
        :spawn({ at = { 60, 10 + 2 * math.floor(i / 2) }, speed = 1, solid = false })
        :follow(hero, { near = i % 2 })
    end
    for _ = 1, 20 do
      hero:place(random:between(1, 5) * 2, random:between(1, 5) * 2)
      world:tick(1)
      assert.equal(30, world:stats().steps)
    end
  end)

  it("is shared by the chasers of one target", function()
    local function nodes_for(count)
      local random, grid = new_random(2), gridpath.maze(101, 101, { loops = 0.2 })
      local world, nodes = gridpath.world(grid), 0
      local hero = world:spawn { at = { 50, 50 } }
      hero:patrol { { 2, 2 }, { 100, 100 } }
      for _ = 1, count do
        world:spawn({ at = { random:open_cell(grid) }, solid = false }):follow(hero)
      end
      play(world, 10, function()
        nodes = nodes + world:stats().nodes
      end)
      return nodes
    end
    assert.is_true(nodes_for(1000) < 3 * nodes_for(50))
  end)
end)

describe("flee", function()
  it("is safe at its distance, and cornered in a dead end", function()
    local world, rabbit, fox = pair "P.A........"
    rabbit:flee(fox, { distance = 6 })
    assert.same({ "safe", 7 }, { finish(world, rabbit), (rabbit:cell()) })
    rabbit:flee(fox, { distance = 30 })
    assert.same({ "cornered", 11 }, { finish(world, rabbit), (rabbit:cell()) })
  end)

  it("counts a long distance round walls, and is safe from a threat that is shut in", function()
    local world, rabbit, fox, grid = pair(
      "P"
        .. ("."):rep(70)
        .. " / "
        .. ("#"):rep(70)
        .. ". / "
        .. ("."):rep(20)
        .. "A"
        .. ("."):rep(50)
    )
    rabbit:flee(fox, { distance = 130 })
    assert.same({ "safe", scene.is_free and 12 or 13 }, { finish(world, rabbit), (rabbit:cell()) })
    grid:set(71, 2, "wall")
    rabbit:flee(fox, { distance = 1000 })
    assert.same({ "safe", scene.is_free and 12 or 13 }, { finish(world, rabbit), (rabbit:cell()) })
  end)

  it("prefers a hall to a dead end", function()
    local world, rabbit, fox = pair [[
      ##########P########
      ##########.#.......
      ##########.#.......
      ..........A........
      ############.......
      ############.......]]
    rabbit:flee(fox, { distance = 40 })
    play(world, 3)
    assert.is_true(rabbit:cell() > 12)
  end)

  it("keeps running round a loop", function()
    local world, rabbit, fox = pair [[
      #########.......
      #########.#####.
      .......A..#####.
      #######.#.#####.
      #######P#.......]]
    rabbit:flee(fox, { distance = 40 })
    fox:chase(rabbit)
    play(world, 30)
    assert.same({ "flee", "chase" }, { rabbit:order(), fox:order() })
  end)
end)

describe("the greedy strategy", function()
  local GREEDY = { strategy = "greedy" }

  local function walk(map, options, grid_options)
    local world, marks = scene.world(map, grid_options)
    local agent, cells = world:spawn { at = marks.S[1], speed = 1 }, {}
    scene.spawn_all(world, marks.B)
    agent:go_to(marks.G[1].x, marks.G[1].y, options)
    while agent:order() and #cells < 500 do
      world:tick(1)
      assert(world:stats().nodes == 0)
      cells[#cells + 1] = agent.at
    end
    return agent:outcome(), scene.points(cells)
  end

  it("takes the lowest score, and of equals the first by y, then x #cells", function()
    assert.same(
      { "arrived", "2,2 3,2 4,2" },
      { walk("S... / ...G", GREEDY, { diagonal_cost = 1 }) }
    )
    assert.same({ "arrived", "2,1 2,2" }, { walk("S. / .G", GREEDY, { diagonal = "never" }) })
  end)

  it("keeps its heading along a wall, and goes round an agent", function()
    assert.equal("arrived", (walk("....G.... / .#######. / ....S.... / .........", GREEDY)))
    assert.equal("arrived", (walk("..... / S.B.G / .....", GREEDY)))
  end)

  it("solves a winding corridor, and backs out of a dead end", function()
    assert.equal("arrived", (walk("S.... / ####. / ..... / .#### / ....G", GREEDY)))
    assert.equal("arrived", (walk("..S.#G / .####. / ......", GREEDY)))
  end)

  it("notices that it goes in circles", function()
    assert.equal("stuck", (walk("...#. / .S.#G / ...#.", GREEDY)))
  end)

  it("turns back after a target that has jumped behind it", function()
    local world, orc, hero = pair ".....A.........P"
    orc:chase(hero, GREEDY)
    play(world, 0.5)
    hero:place(1, 1)
    assert.near(6 / 4, select(2, finish(world, orc)), scene.is_free and 0.5 or 0.02)
  end)
end)

describe("the wall strategy", function()
  it("solves any maze without loops, without a search", function()
    for seed = 1, 30 do
      local random = new_random(seed)
      local grid = gridpath.maze(
        21,
        15,
        { seed = seed, algorithm = random:pick { "backtracker", "sidewinder", "binary_tree" } }
      )
      local world = gridpath.world(grid)
      local agent, x, y = world:spawn { at = { random:open_cell(grid) } }, random:open_cell(grid)
      agent:go_to(x, y, { strategy = "wall" })
      world:tick(1000)
      assert.same({ "arrived", 0 }, { agent:outcome(), world:stats().nodes })
    end
  end)

  it("catches a moving target, and is stuck where the goal is off its wall", function()
    local world, orc, hero = pair "A.... / ####. / P...."
    hero:wander()
    orc:chase(hero, { strategy = "wall" })
    assert.equal("arrived", (finish(world, orc)))
    world, orc = pair "A....#P / .....## / ....... "
    orc:go_to(7, 1, { strategy = "wall" })
    assert.equal("stuck", (finish(world, orc)))
  end)
end)
