-- The public benchmark maps, where they lie beside the checkout.
local gridpath = require "gridpath"
local new_random = require "spec.support.random"
local pursuit = require "bench.pursuit"
local scenarios = require "bench.scenarios"
local scene = require "spec.support.scene"

local FOLDER = scene.SHARED .. "/maps"

describe("the benchmark maps #shared", function()
  local maps = scenarios.maps(FOLDER)
  if #maps == 0 then
    return
  end

  for _, map in ipairs(maps) do
    it("give every published cost on " .. map.name .. ", plain and prepared", function()
      local grid = gridpath.from_movingai(map.text)
      assert.is_true(#map.queries > 0)
      for _ = 1, 2 do
        for _, query in ipairs(map.queries) do
          scenarios.check(query, grid:find_path(query[1], query[2], query[3], query[4]))
        end
        grid:prepare()
      end
    end)
  end

  it("are chased across within 1.05 of the ideal pursuer's time", function()
    local sum, count = 0, 0
    for i, map in ipairs(maps) do
      for _, ratio in ipairs(pursuit.ratios(map, new_random(i), 15)) do
        sum, count = sum + ratio, count + 1
      end
    end
    assert.is_true(sum <= 1.05 * count)
  end)

  for _, file in ipairs(scenarios.list(FOLDER .. "/dynamic", "%.scen$")) do
    it("give every published cost between the edits of " .. file:match "[^/]*$", function()
      local scenario = scenarios.dynamic(file)
      local grid = gridpath.grid(scenario.width, scenario.height)
      assert.is_true(#scenario.commands > 0)
      for _, command in ipairs(scenario.commands) do
        if command.patch then
          grid:stamp(command.x, command.y, command.patch)
        else
          scenarios.check(command, grid:find_path(command[1], command[2], command[3], command[4]))
        end
      end
    end)
  end
end)
