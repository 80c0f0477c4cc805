-- What `prepare` builds, and that the answers stay those of a plain search.
local gridpath = require "gridpath"
local new_model = require "spec.support.model"
local new_random = require "spec.support.random"

local ROUNDS = tonumber(os.getenv "GRIDPATH_ROUNDS" or 1)

local function route_of(path)
  local words = {}
  for i, point in ipairs(path and path:waypoints() or {}) do
    words[i] = point.x .. "," .. point.y
  end
  return table.concat(words, " ")
end

local function heading(from, to)
  local function sign(n)
    return n > 0 and 1 or n < 0 and -1 or 0
  end
  return sign(to.x - from.x) * 3 + sign(to.y - from.y)
end

local function check_turns(path)
  local points = path:waypoints()
  for i = 2, #points do
    assert(heading(points[i - 1], points[i]) ~= 0, "a waypoint stands twice")
    assert(i == 2 or heading(points[i - 2], points[i - 1]) ~= heading(points[i - 1], points[i]))
  end
end

local function check_paths(model, count)
  local grid, random, oracle = model.grid, model.random, model:oracle()
  for _ = 1, count do
    local x, y = random:cell(grid)
    local goals = {}
    for i = 1, random:pick { 1, 1, 1, 2 } do
      goals[i] = { random:cell(grid) }
    end
    local path = grid:find_nearest(x, y, goals, { profile = model.profile })
    local plain =
      grid:find_nearest(x, y, goals, { profile = model.profile, algorithm = "dijkstra" })
    assert(not path == not plain, "only one finds a way")
    if path then
      assert(path:cost() == plain:cost(), route_of(path) .. " is not the cheapest")
      assert(math.abs(oracle:cost_of(path) - path:cost()) <= 1e-6 * path:cost(), "its steps' cost")
      assert(table.concat({ path:at(1) }, ",") == x .. "," .. y, "its start")
      if not model.kind.links then
        check_turns(path)
      end
    end
  end
end

-- Gives the method that was built.
local function exercise(seed, kind, method)
  local random = new_random(seed)
  kind.width, kind.height = random:between(20, 70), random:between(20, 60)
  if random:chance(0.1) then
    kind.width, kind.height = 600, random:between(3, 6)
  end
  kind.clutter = random:pick { 0.002, 0.02, 0.06, 0.2 }
  local model = new_model(random, kind)
  local built = model.grid:prepare { profile = model.profile, method = method }
  for round = 1, 4 do
    local ok, message = pcall(check_paths, model, round == 1 and 30 or 8)
    assert(
      ok,
      ("seed %d, round %d: %s\n%s"):format(seed, round, tostring(message), tostring(model.grid))
    )
    model:edit()
  end
  return built
end

-- Rooms with a door in each wall, and with `weighted` mud on two cells in five.
local function rooms(side, weighted)
  local grid, random =
    gridpath.grid(side, side, { terrains = { mud = { cost = 3 } } }), new_random(1)
  grid:paint(function(x, y)
    local is_wall = x % 16 == 0 and y % 16 ~= 1 + x % 7 or y % 16 == 0 and x % 16 ~= 1 + y % 11
    return is_wall and "wall" or weighted and random:chance(0.4) and "mud" or nil
  end)
  return grid
end

local function across(grid, options)
  local side = grid:size()
  return grid:find_path(20, side / 2 + 5, side - 9, 24, options)
end

local function some_routes(grid)
  local random, routes = new_random(2), {}
  for i = 1, 40 do
    local x, y = random:cell(grid)
    routes[i] = route_of(grid:find_path(x, y, random:cell(grid)))
  end
  return routes
end

describe("prepare", function()
  for rule, diagonal in ipairs { "never", "strict", "loose", "always" } do
    for _, method in ipairs { "labels", "tiles" } do
      it(("gives cheapest paths by %s, with diagonals %s"):format(method, diagonal), function()
        local built = 0
        for round = 1, 12 * ROUNDS do
          local kind = { diagonal = diagonal, size = round % 3 == 0 and 2 or 1 }
          kind.links, kind.weighted = round % 4 >= 2, method == "tiles" and round % 5 > 0
          built = built + (exercise(round * 10 + rule, kind, method) == method and 1 or 0)
        end
        assert.is_true(built >= 5 * ROUNDS)
      end)
    end
  end

  it("gives cheapest paths by tiles among fences, tolls and hexagons", function()
    local built = 0
    for round = 1, 24 * ROUNDS do
      local random = new_random(round)
      local kind =
        { hex = random:pick { "odd_rows", "even_columns", false, false } or nil, links = true }
      kind.diagonal, kind.size =
        random:pick { "never", "strict", "loose", "always" }, kind.hex and 1 or random:pick { 1, 2 }
      kind.fences, kind.layer, kind.weighted =
        random:pick { "both", "one_way", false }, random:chance(0.3), random:chance(0.5)
      built = built + (exercise(round, kind, "tiles") == "tiles" and 1 or 0)
    end
    assert.is_true(built >= 10 * ROUNDS)
  end)

  it("chooses labels for even ground and tiles for weighted, which do far less work", function()
    for method, grid in pairs { labels = rooms(256), tiles = rooms(256, true) } do
      local plain = across(grid)
      assert.equal(method, grid:prepare())
      assert.equal(plain:cost(), across(grid):cost())
      assert.is_true(across(grid):expanded() * 10 < plain:expanded())
    end
  end)

  it("keeps to landmarks where a search is as quick as a lookup", function()
    local grid = gridpath.grid(200, 200, { terrains = { mud = { cost = 3 } } })
    grid:fill(90, 90, 5, 5, "mud")
    assert.equal("landmarks", grid:prepare())
  end)

  it("keeps to landmarks where costs are too finely graded for tables to be exact", function()
    local grid = rooms(128, true)
    local profile = grid:profile { costs = { mud = math.pi } }
    assert.equal("landmarks", grid:prepare(profile))
  end)

  it("keeps within its memory, by a plainer method if need be", function()
    local methods = {}
    for i, bytes_a_cell in ipairs { 0, 20, 40, 120 } do
      local grid = rooms(256, true)
      across(grid)
      local before, memory = grid:memory(), bytes_a_cell * 256 * 256
      methods[i] = grid:prepare { memory = memory }
      assert.is_true(grid:memory() - before <= memory)
    end
    assert.same({ "jumps", "jumps", "landmarks", "tiles" }, methods)
  end)

  it("comes to the same in slices, and then has nothing to do", function()
    for _, weighted in ipairs { false, true } do
      local whole, sliced, slices = rooms(128, weighted), rooms(128, weighted), 1
      local method = whole:prepare()
      while not sliced:prepare { budget = 1000 } do
        slices = slices + 1
        across(sliced)
      end
      assert.is_true(slices > 50)
      assert.equal(method, sliced:prepare { budget = 1 })
      assert.same(some_routes(whole), some_routes(sliced))
    end
  end)

  it("finishes its slices although the grid is edited between them all", function()
    local random = new_random(3)
    local kind =
      { diagonal = "strict", size = 1, width = 60, height = 50, weighted = true, links = true }
    local model = new_model(random, kind)
    for _ = 1, 2 do
      repeat
        model:edit()
        check_paths(model, 1)
      until model.grid:prepare { profile = model.profile, budget = 3000, method = "tiles" }
      check_paths(model, 30)
    end
  end)

  it("keeps its speed while a door is shut, for the paths that don't pass it", function()
    local grid = rooms(256)
    grid:prepare()
    local before = across(grid)
    grid:set(250, 250, "wall")
    assert.equal(before:expanded(), across(grid):expanded())
    local x, y = before:at(100)
    grid:set(x, y, "wall")
    assert.equal(across(grid, { algorithm = "dijkstra" }):cost(), across(grid):cost())
    grid:set(x, y, "floor")
    assert.equal(before:expanded(), across(grid):expanded())
  end)

  it("takes a new shortcut at once, and wins its speed back when called again", function()
    local grid = rooms(256, true)
    grid:prepare()
    grid:fill(90, 90, 20, 20, "floor")
    local searched = across(grid)
    assert.equal(across(grid, { algorithm = "dijkstra" }):cost(), searched:cost())
    assert.equal("tiles", grid:prepare())
    assert.equal(searched:cost(), across(grid):cost())
    assert.is_true(across(grid):expanded() * 2 < searched:expanded())
  end)

  it("gives agents their routes within one tick's budget", function()
    local function nodes_to_plan(is_prepared)
      local grid = rooms(256, true)
      local world = gridpath.world(grid, { budget = 1e6 })
      local walker, hero = world:spawn { at = { 20, 133 } }, world:spawn { at = { 247, 24 } }
      if is_prepared then
        grid:prepare()
      end
      walker:chase(hero)
      world:tick(0.01)
      local nodes = world:stats().nodes
      world:tick(200)
      assert.equal("arrived", walker:outcome())
      return nodes
    end
    assert.is_true(nodes_to_plan(true) < 3072 and nodes_to_plan(false) > 10000)
  end)

  it("gives paths that owe nothing to earlier queries", function()
    local asked, unasked = rooms(128, true), rooms(128, true)
    asked:prepare()
    unasked:prepare()
    for x = 3, 120, 9 do
      asked:set(x, 40, "wall")
      unasked:set(x, 40, "wall")
      some_routes(asked)
    end
    assert.same(some_routes(unasked), some_routes(asked))
  end)

  it("comes back from a save with the same paths, whatever was edited before or since", function()
    for _, terrain in ipairs { "floor", "wall", "mud" } do
      local grid = rooms(128)
      local world = gridpath.world(grid)
      grid:prepare { memory = 3e6 }
      grid:fill(20, 20, 3, 3, terrain)
      local data, routes, work = world:save(), some_routes(grid), across(grid):expanded()
      local function check(other)
        assert.same(routes, some_routes(other:grid()))
        assert.equal(work, across(other:grid()):expanded())
        assert.equal(data, other:save())
      end
      check(gridpath.load(data))
      grid:fill(1, 60, 100, 10, "floor")
      world:restore(data)
      check(world)
      grid:link(1, 1, 100, 100)
      grid:prepare()
      world:restore(data)
      check(world)
    end
  end)
end)
