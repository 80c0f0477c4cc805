local gridpath = require "gridpath"
local scene = require "spec.support.scene"

local RULES = { "never", "strict", "loose", "always" }
local ALGORITHMS = { "auto", "astar", "dijkstra", "bfs" }
local fails = scene.fails

local function cost(map, diagonal, options)
  local path, reason = scene.path(map, { diagonal = diagonal }, options)
  return path and ("%.4f"):format(path:cost()) or reason
end

describe("find_path", function()
  it("is not misled into a longer path by its estimate", function()
    assert.equal("4.8284", cost("....G / .#... / S....", "strict"))
    assert.equal("4.8284", cost("....G / .#... / S....", "loose"))
  end)

  it("keeps to the diagonal rule with every method", function()
    local map = "...#. / S#... / .#..G / ...#."
    assert.equal("5.2426", cost(map, "loose"))
    for _, rule in ipairs(RULES) do
      local expected = cost(map, rule, { algorithm = "dijkstra" })
      assert.equal(expected, cost(map, rule))
      assert.equal(expected, cost(map, rule, { algorithm = "astar" }))
    end
  end)

  it("cuts a corner only where the rule allows", function()
    for i, expected in ipairs { "2.0000", "2.0000", "1.4142", "1.4142" } do
      assert.equal(expected, cost("S# / .G", RULES[i]))
    end
  end)

  it("does not slip between two walls or two avoided points", function()
    for _, rule in ipairs(RULES) do
      local expected = rule == "always" and "1.4142" or "unreachable"
      assert.equal(expected, cost("S# / #G", rule))
      assert.equal(expected, cost("S. / .G", rule, { avoid = { { 2, 1 }, { 1, 2 } } }))
    end
  end)

  it("finds a road that costs less than 1", function()
    local options =
      { diagonal = "never", terrains = { road = { cost = 0.25 } }, legend = { r = "road" } }
    assert.near(2.75, scene.path("S.....G / rrrrrrr", options):cost(), 1e-9)
  end)

  it("keeps nothing from one search to the next", function()
    local grid = scene.grid "S..G / ...."
    for _ = 1, 3 do
      local path = grid:find_path(1, 1, 4, 1)
      assert.same({ 4, 3 }, { #path, path:cost() })
      assert.is_nil(grid:find_path(1, 1, 4, 1, { avoid = { { 2, 1 }, { 2, 2 } } }))
    end
  end)

  it("gives one cell where the start is the goal", function()
    local path = scene.grid(".S."):find_path(2, 1, 2, 1)
    assert.same({ 1, 0 }, { #path, path:cost() })
  end)

  it("names a blocked start or goal with every algorithm", function()
    local grid = scene.grid ".#. / ..."
    for _, algorithm in ipairs(ALGORITHMS) do
      assert.same(
        { nil, "start_blocked" },
        { grid:find_path(2, 1, 3, 2, { algorithm = algorithm }) }
      )
      assert.same(
        { nil, "goal_blocked" },
        { grid:find_path(3, 2, 2, 1, { algorithm = algorithm }) }
      )
    end
  end)

  it("does not swap x and y", function()
    local grid = scene.grid("S.#..G / ......", { diagonal = "never" })
    assert.same({ 6, 2 }, { grid:size() })
    assert.equal(7, grid:find_path(1, 1, 6, 1):cost())
    assert.same({ nil, "outside" }, { grid:find_path(1, 1, 1, 6) })
  end)

  it("takes whole floats, and points to to_cell for fractions", function()
    local grid = scene.grid "S.G"
    assert.equal(3, #grid:find_path(1.0, 1, 3, 1))
    for _, x in ipairs { 1.5, 0 / 0, math.huge } do
      fails(function()
        grid:find_path(x, 1, 3, 1)
      end, "sx", "to_cell", "search_spec.lua")
    end
  end)

  it("ends a partial path beside a blocked goal", function()
    local path = scene.grid("S..#"):find_path(1, 1, 4, 1, { partial = true })
    assert.same({ 3, 1 }, { path:at(#path) })
    assert.same({ 2, true }, { path:cost(), path:is_partial() })
  end)

  it("never measures within through a wall", function()
    local path = scene.path("S#G / .#. / ...", nil, { within = 2 })
    assert.same({ 3, 3 }, { path:at(#path) })
  end)

  it("gives up at max_nodes and max_cost", function()
    local grid = gridpath.maze(41, 41)
    local full = grid:find_path(2, 2, 40, 40)
    assert.same({ nil, "limit" }, { grid:find_path(2, 2, 40, 40, { max_nodes = 5 }) })
    assert.same({ nil, "limit" }, { grid:find_path(2, 2, 40, 40, { max_cost = full:cost() - 1 }) })
    assert.truthy(
      grid:find_path(2, 2, 40, 40, { max_cost = full:cost(), max_nodes = full:expanded() })
    )
  end)

  it("refuses an unreachable goal without a search, while a door opens and shuts", function()
    local grid = gridpath.grid(200, 200)
    grid:fill(100, 1, 1, 200, "wall")
    for _ = 1, 3 do
      assert.same({ nil, "unreachable" }, { grid:find_path(1, 1, 200, 200, { max_nodes = 0 }) })
      grid:set(100, 70, "floor")
      assert.is_true(grid:reachable(1, 1, 200, 200))
      grid:set(100, 70, "wall")
    end
  end)

  it("does not zigzag in the open", function()
    for _, rule in ipairs(RULES) do
      local grid = gridpath.grid(40, 30, { diagonal = rule, terrains = { mud = { cost = 2 } } })
      grid:fill(20, 1, 1, 22, "wall")
      for _, terrain in ipairs { "floor", "mud" } do
        grid:set(40, 30, terrain)
        assert.is_true(#grid:find_path(2, 3, 17, 28):waypoints() <= 3)
        assert.is_true(#grid:find_path(2, 3, 37, 9):waypoints() <= 6)
      end
    end
  end)

  it("adds up the longest winding path at the dearest price", function()
    local grid = gridpath.maze(301, 301, { terrains = { floor = { cost = 1000 } } })
    grid:prepare()
    local path = grid:find_path(2, 2, 300, 300)
    assert.equal((#path - 1) * 1000, path:cost())
    assert.equal(path:cost(), grid:field({ 300, 300 }):distance(2, 2))
  end)

  it("allocates nothing like the map after the first search", function()
    local grid = gridpath.maze(201, 201, { loops = 0.1 })
    grid:find_path(2, 2, 200, 200)
    local before = grid:memory()
    for i = 2, 100, 2 do
      grid:set(i + 1, i, "floor")
      grid:find_path(i, i, 200, 2)
    end
    assert.is_true(grid:memory() - before < 201 * 201)
  end)

  it("names a misspelt option and a foreign profile", function()
    local grid, other = gridpath.grid(3, 3), gridpath.grid(3, 3)
    fails(function()
      grid:find_path(1, 1, 2, 2, { partail = true })
    end, '"partail"', '"partial"')
    fails(function()
      grid:find_path(1, 1, 2, 2, { profile = other:profile {} })
    end, "another grid")
  end)
end)

describe("a path", function()
  it("gives its cells in several ways, and outlives its grid", function()
    local grid = scene.grid "S.. / ##. / G.."
    local path, cells = grid:find_path(1, 1, 1, 3), {}
    grid:close()
    for x, y in path:cells() do
      cells[#cells + 1] = { x = x, y = y }
    end
    assert.equal("1,1 2,1 3,1 3,2 3,3 2,3 1,3", scene.points(cells))
    assert.same(cells, path:to_table())
    assert.equal("1,1 3,1 3,3 1,3", scene.points(path:waypoints()))
    assert.is_nil(path:at(0))
    assert.is_nil(path:at(8))
    assert.equal("path from 1, 1 to 1, 3: 7 cells, cost 6", tostring(path))
  end)

  it("is not smoothed through a wall", function()
    assert.equal("1,1 3,1 3,2", scene.points(scene.path("S.. / .#G"):smooth(0.4)))
  end)

  it("is smoothed to one line in the open", function()
    assert.equal("1,1 9,4", scene.points(gridpath.grid(9, 4):find_path(1, 1, 9, 4):smooth(0.4)))
  end)

  it("is not smoothed across dearer ground or past a link", function()
    local options = { terrains = { mud = { cost = 9 } }, legend = { m = "mud" } }
    assert.is_true(#scene.path("..... / SmmmG", options):smooth(0) > 2)
    local grid = scene.grid "...#..."
    grid:link(3, 1, 5, 1)
    assert.equal("1,1 3,1 5,1 7,1", scene.points(grid:find_path(1, 1, 7, 1):smooth(0.3)))
  end)

  it("keeps a disc clear of walls on random maps", function()
    local random = require "spec.support.random"(5)
    for _ = 1, 60 do
      local grid, radius = gridpath.grid(16, 16), random:pick { 0.1, 0.3, 0.49 }
      grid:paint(function()
        return random:chance(0.15) and "wall" or nil
      end)
      local x, y = random:open_cell(grid)
      local points = grid:find_path(x, y, 16, 16, { partial = true }):smooth(radius)
      for i = 2, #points do
        local a, b = points[i - 1], points[i]
        for sample = 0, 100 * 8 do
          local share, angle = math.floor(sample / 8) / 100, sample * math.pi / 4
          local at_x = a.x + (b.x - a.x) * share + radius * math.cos(angle)
          local at_y = a.y + (b.y - a.y) * share + radius * math.sin(angle)
          if not grid:is_open(math.floor(at_x + 0.5), math.floor(at_y + 0.5)) then
            error("the disc touches a wall along " .. scene.points(points))
          end
        end
      end
    end
  end)
end)

describe("sight", function()
  it("is not confused with walking", function()
    local grid = scene.grid(
      'S"""G',
      { terrains = { grass = { opaque = true } }, legend = { ['"'] = "grass" } }
    )
    assert.equal(4, grid:find_path(1, 1, 5, 1):cost())
    assert.is_false(grid:sees(1, 1, 5, 1))
  end)

  it("shows a whole room with its walls", function()
    local count = 0
    for _ in scene.grid("##### / #...# / #...# / ##### / ....."):visible(2, 2, 10) do
      count = count + 1
    end
    assert.equal(20, count)
  end)

  it("is symmetric, and the field of view agrees with it", function()
    local random = require "spec.support.random"(3)
    for _ = 1, 150 do
      local grid, seen = gridpath.grid(13, 11), {}
      grid:paint(function()
        return random:chance(0.2) and "wall" or nil
      end)
      local x, y = random:cell(grid)
      local radius = random:pick { 0, 1.5, 4, 30 }
      for at_x, at_y in grid:visible(x, y, radius) do
        seen[at_y * 100 + at_x] = (seen[at_y * 100 + at_x] or 0) + 1
      end
      grid:paint(function(at_x, at_y)
        local sees = grid:sees(x, y, at_x, at_y)
        local expected = sees and (at_x - x) ^ 2 + (at_y - y) ^ 2 <= radius ^ 2 and 1 or nil
        if sees ~= grid:sees(at_x, at_y, x, y) or expected ~= seen[at_y * 100 + at_x] then
          error(("from %d, %d to %d, %d in %s"):format(x, y, at_x, at_y, tostring(grid)))
        end
      end)
    end
  end)
end)

describe("a query outside the grid", function()
  it("is no error", function()
    local grid = gridpath.grid(3, 3)
    local field = grid:field { { 1, 1 } }
    for _, results in ipairs {
      { grid:get(0, 1) },
      { grid:is_open(4, 1) },
      { grid:reachable(1, 1, 1e300, 1) },
      { grid:find_nearest(9, 9, { { 1, 1 } }) },
      { grid:sees(1, 1, -1, 1) },
      { grid:range(0, 0, 3) },
      { grid:visible(0, 0, 3) },
      { grid:would_block(3, 3, 2, 2, { { 1, 1 } }, { { 2, 1 } }) },
      { field:distance(0, 0) },
      { field:step(0, 0) },
    } do
      assert.same({ nil, "outside" }, results)
    end
  end)
end)
