-- Every query, on random maps that are edited in between, against the oracle.
local Oracle = require "spec.support.oracle"
local new_model = require "spec.support.model"
local new_random = require "spec.support.random"

local key = Oracle.key
local ROUNDS = tonumber(os.getenv "GRIDPATH_ROUNDS" or 1)

local function check(condition, what)
  if not condition then
    error(what, 2)
  end
end

local function check_cost(expected, actual, what)
  local agrees = expected == actual
    or expected and actual and math.abs(expected - actual) <= expected * 1e-6
  check(agrees, ("%s: expected %s, got %s"):format(what, tostring(expected), tostring(actual)))
end

local function random_points(model, count)
  local points, set = {}, {}
  for i = 1, count do
    local x, y = model.random:cell(model.grid)
    points[i], set[key(x, y)] = { x = x, y = y }, true
  end
  return points, set
end

-- The cheapest cost at which each goal is met.
local function goal_costs(oracle, costs, goals, within)
  local found = {}
  for i, goal in ipairs(goals) do
    local zone = within > 0 and oracle:zone(goal.x, goal.y, within)
    for at, cost in pairs(costs) do
      if zone and oracle:touches(at, zone) or at == key(goal.x, goal.y) then
        found[i] = math.min(found[i] or math.huge, cost)
      end
    end
  end
  return found
end

local function least(values)
  local best
  for _, value in pairs(values) do
    best = math.min(best or value, value)
  end
  return best
end

local function nearest_cost(costs, goals)
  local best, best_cost = math.huge, nil
  for at, cost in pairs(costs) do
    for _, goal in ipairs(goals) do
      local distance = (at % 1000 - goal.x) ^ 2 + (math.floor(at / 1000) - goal.y) ^ 2
      if distance < best or distance == best and cost < best_cost then
        best, best_cost = distance, cost
      end
    end
  end
  return best_cost
end

local function check_search(model)
  local random, grid = model.random, model.grid
  local x, y = random:cell(grid)
  local goals = random_points(model, random:pick { 1, 1, 1, 3, 12 })
  local avoid, walls = random_points(model, random:pick { 0, 0, 0, 4 })
  local options = {
    profile = model.profile,
    avoid = avoid,
    algorithm = random:pick { "auto", "auto", "auto", "astar", "dijkstra", "bfs" },
    within = random:pick { 0, 0, 0, 1, 3 },
    partial = random:chance(0.3),
  }
  local by_steps, oracle = options.algorithm == "bfs", model:oracle(walls)
  options.max_cost = not by_steps and random:chance(0.2) and random:between(0, 12) + 0.0137 or nil
  local path, detail
  if #goals == 1 then
    path, detail = grid:find_path(x, y, goals[1].x, goals[1].y, options)
  else
    path, detail = grid:find_nearest(x, y, goals, options)
  end
  if not oracle:ground(x, y) then
    return check(not path and detail == "start_blocked", "a blocked start")
  end
  local costs = oracle:costs_from(x, y, by_steps)
  local by_goal = goal_costs(oracle, costs, goals, options.within)
  local expected = least(by_goal) or options.partial and nearest_cost(costs, goals)
  if not expected then
    local blocked = options.within == 0
    for _, goal in ipairs(goals) do
      blocked = blocked and not oracle:ground(goal.x, goal.y)
    end
    return check(not path and detail == (blocked and "goal_blocked" or "unreachable"), "no way")
  elseif expected > (options.max_cost or math.huge) then
    return check(not path and detail == "limit", "a way beyond max_cost")
  end
  check(path and key(path:at(1)) == key(x, y), "a path from the start")
  check_cost(expected, by_steps and #path - 1 or path:cost(), options.algorithm)
  check_cost(oracle:cost_of(path), path:cost(), "the cost of its steps")
  check(path:is_partial() == (least(by_goal) == nil), "is_partial")
  if detail and not path:is_partial() then
    check_cost(expected, by_goal[detail], "the goal's index")
  end
end

local function check_range_and_reach(model)
  local grid, oracle = model.grid, model:oracle()
  local x, y = model.random:cell(grid)
  local costs = oracle:ground(x, y) and oracle:costs_from(x, y) or {}
  for _, to in ipairs((random_points(model, 4))) do
    check(
      grid:reachable(x, y, to.x, to.y, model.profile) == (costs[key(to.x, to.y)] ~= nil),
      "reachable"
    )
  end
  local limit = model.random:between(0, 9) + 0.0137
  for to_x, to_y, cost in grid:range(x, y, limit, { profile = model.profile }) do
    check(cost <= limit, "a range's bound")
    check_cost(costs[key(to_x, to_y)], cost, "range")
    costs[key(to_x, to_y)] = nil
  end
  check((least(costs) or math.huge) > limit, "a range's extent")
end

local function check_field(model)
  if not model.field or model.random:chance(0.2) then
    model.goals = random_points(model, model.random:between(1, 3))
    model.field = model.field or model.grid:field({}, { profile = model.profile })
    model.field:set_goals(model.goals)
  end
  local oracle, x, y = model:oracle(), model.random:cell(model.grid)
  local expected =
    least(goal_costs(oracle, oracle:ground(x, y) and oracle:costs_from(x, y) or {}, model.goals, 0))
  check_cost(expected, model.field:distance(x, y), "field:distance")
  local walked = expected and 0
  while model.field:step(x, y) do
    local next_x, next_y = model.field:step(x, y)
    walked, x, y = walked + oracle:steps(x, y)[key(next_x, next_y)], next_x, next_y
  end
  check_cost(expected, walked, "field:step")
end

local function check_would_block(model)
  local x, y = model.random:cell(model.grid)
  local height, walls = math.min(model.random:between(1, 8), model.map.height - y + 1), {}
  for row = y, y + height - 1 do
    walls[key(x, row)] = true
  end
  local from, to = random_points(model, model.random:between(1, 2)), (random_points(model, 2))
  local oracle, blocks = model:oracle(walls), false
  for _, start in ipairs(from) do
    local costs = oracle:ground(start.x, start.y) and oracle:costs_from(start.x, start.y) or {}
    blocks = blocks or not least(goal_costs(oracle, costs, to, 0))
  end
  check(model.grid:would_block(x, y, 1, height, from, to, model.profile) == blocks, "would_block")
end

local function exercise(seed, kind, queries)
  local model = new_model(new_random(seed), kind)
  local checks = {
    check_search,
    check_search,
    check_search,
    check_search,
    check_range_and_reach,
    check_field,
    check_would_block,
  }
  for query = 1, queries do
    local ok, message = pcall(model.random:pick(checks), model)
    assert(
      ok,
      ("seed %d, query %d: %s\n%s"):format(seed, query, tostring(message), tostring(model.grid))
    )
    for _ = 1, model.random:pick { 0, 0, 1, 1, 3 } do
      model:edit()
    end
  end
end

describe("queries agree with the oracle", function()
  for rule_index, diagonal in ipairs { "never", "strict", "loose", "always" } do
    for variant = 0, 23 do
      local kind = { diagonal = diagonal, size = variant % 3 + 1 }
      kind.weighted, kind.links, kind.prepared = variant % 6 >= 3, variant % 12 >= 6, variant >= 12
      local name = "%s, size %d, weighted %s, links %s, prepared %s"
      it(
        name:format(
          diagonal,
          kind.size,
          tostring(kind.weighted),
          tostring(kind.links),
          tostring(kind.prepared)
        ),
        function()
          for round = 1, 2 * ROUNDS do
            exercise(round * 1000 + rule_index * 100 + variant, kind, 25)
          end
        end
      )
    end

    it(diagonal .. ", on long maps that cross the seams of the tables", function()
      for round = 1, ROUNDS do
        exercise(
          round * 10 + rule_index,
          { diagonal = diagonal, size = 1, width = 290, height = 6, prepared = true },
          10
        )
        exercise(
          round * 20 + rule_index,
          { diagonal = diagonal, size = 1, width = 7, height = 140, links = true },
          10
        )
      end
    end)
  end
end)
