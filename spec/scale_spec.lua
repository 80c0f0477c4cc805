-- Work that must stay in proportion to its job.
local gridpath = require "gridpath"
local new_model = require "spec.support.model"
local new_random = require "spec.support.random"

local ROUNDS = tonumber(os.getenv "GRIDPATH_ROUNDS" or 1)

describe("a field that has been mended", function()
  local function check(seed, kind)
    local random = new_random(seed)
    kind.width, kind.height = random:between(20, 60), random:between(20, 60)
    kind.clutter = random:pick { 0.01, 0.05, 0.15 }
    local model = new_model(random, kind)
    local grid = model.grid
    local goals = { { random:cell(grid) }, { random:cell(grid) } }
    local options = { profile = model.profile, max_cost = random:pick { 1e9, 1e9, 25 } }
    local mended, fresh = grid:field(goals, options), grid:field(goals, options)
    for edit = 1, 40 do
      model:edit()
      fresh:set_goals(goals)
      -- Few questions leave the flood under way at the next edit.
      for _ = 1, edit % 20 == 0 and 600 or random:pick { 0, 1, 1, 2 } do
        local x, y = random:cell(grid)
        local where = ("seed %d, edit %d, cell %d, %d"):format(seed, edit, x, y)
        assert(fresh:distance(x, y) == mended:distance(x, y), where)
        assert(
          table.concat({ fresh:step(x, y) }, " ") == table.concat({ mended:step(x, y) }, " "),
          where
        )
      end
      if edit % 20 == 0 then
        mended:set_goals(goals)
      end
    end
  end

  for rule, diagonal in ipairs { "never", "strict", "loose", "always" } do
    it("has the distances and steps of a new one, with diagonals " .. diagonal, function()
      for round = 1, 12 * ROUNDS do
        local kind = { diagonal = diagonal, size = round % 5 == 0 and 2 or 1 }
        kind.links, kind.weighted = round % 3 == 0, round % 2 == 0
        kind.fences, kind.layer = round % 4 == 1 and "one_way", round % 4 == 3
        check(round * 10 + rule, kind)
      end
    end)
  end
end)

describe("long distances", function()
  -- Fields of pillars, so that no line is clear, with links between them.
  local function pillars(links)
    local grid, random = gridpath.grid(200, 200), new_random(1)
    grid:paint(function(x, y)
      return x % 4 == 0 and y % 4 == 0 and "wall" or nil
    end)
    for i = 1, links do
      grid:link(1 + 2 * i, 1, 2 * random:between(1, 99) + 1, 3)
    end
    return grid
  end

  for _, movement in ipairs { "cells", "free" } do
    it(
      "stop a crowd near enough, though the budget lets few be measured, in " .. movement,
      function()
        local world = gridpath.world(pillars(20), { movement = movement, budget = 1000 })
        local leader, followers, walkers = world:spawn { at = { 190, 190 } }, {}, {}
        for i = 1, 60 do
          followers[i] = world:spawn { at = { 2 * i + 1, 30 }, solid = false }
          followers[i]:follow(leader, { near = 60, far = 70 })
          walkers[i] = world:spawn { at = { 2 * i + 1, 34 }, solid = false }
          walkers[i]:go_to(190, 190, { within = 60 })
        end
        for _ = 1, 70 * 30 do
          world:tick(1 / 30)
          assert.is_true(world:stats().nodes <= 1000)
        end
        for i = 1, 60 do
          assert.is_true(followers[i]:is_within(leader, 70) and walkers[i]:is_within(leader, 60))
          assert.is_false(followers[i]:is_within(leader, 30) or walkers[i]:is_within(leader, 30))
          assert.equal("arrived", walkers[i]:outcome())
        end
      end
    )
  end

  it("stop a lone walker on the very step", function()
    local world = gridpath.world(pillars(20))
    local flag, walker = world:spawn { at = { 190, 190 } }, world:spawn { at = { 101, 30 } }
    walker:chase(flag, { within = 40 })
    for _ = 1, 60 * 60 do
      world:tick(1 / 60)
    end
    assert.is_true(walker:is_within(flag, 40))
    assert.is_false(walker:is_within(flag, 39))
  end)
end)
