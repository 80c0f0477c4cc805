local gridpath = require "gridpath"
local new_random = require "spec.support.random"
local scene = require "spec.support.scene"

local function rounded(...)
  local values = { ... }
  for i, value in ipairs(values) do
    values[i] = math.floor(value * 1e6 + 0.5) / 1e6
  end
  return values
end

describe("raycast", function()
  local grid = scene.grid('....... / ...#... / ....... / ..~."..', {
    legend = { ["~"] = "water", ['"'] = "grass" },
    terrains = { water = { blocked = true }, grass = { opaque = true } },
  })

  it("gives where a point or a disc stops, and the cell that it met", function()
    assert.same({ 3.5, 2, 4, 2 }, rounded(grid:raycast(1, 2, 7, 2)))
    assert.same({ 4.75, 2, 4, 2 }, rounded(grid:raycast(7, 2, 1, 2, { radius = 0.25 })))
    assert.same({ 3.1, 1.2, 4, 2 }, rounded(grid:raycast(1, 1.2, 7, 1.2, { radius = 0.5 })))
    assert.is_nil(grid:raycast(1, 1, 7, 1, { radius = 0.5 }))
  end)

  it("minds a profile, or with sight what is opaque", function()
    local swimmer = grid:profile { costs = { water = 1 } }
    assert.same({ 2.5, 4, 3, 4 }, rounded(grid:raycast(1, 4, 7, 4)))
    assert.is_nil(grid:raycast(1, 4, 7, 4, { profile = swimmer }))
    assert.same({ 4.5, 4, 5, 4 }, rounded(grid:raycast(1, 4, 7, 4, { sight = true })))
  end)

  it("stops at the grid's edge, and at once where it starts in a wall or outside", function()
    assert.same({ 7.5, 1, 8, 1 }, rounded(grid:raycast(1, 1, 1e12, 1)))
    assert.same({ 4, 2, 4, 2 }, rounded(grid:raycast(4, 2, 1, 1)))
    assert.same({ -9, 1, 0, 1 }, rounded(grid:raycast(-9, 1, 3, 1)))
  end)

  it("can leave the wall where it stopped, and never slips between two cells", function()
    for _, radius in ipairs { 0, 0.3 } do
      local x, y = grid:raycast(1, 2, 7, 2, { radius = radius })
      assert.is_nil(grid:raycast(x, y, 1, 1.5, { radius = radius }))
      assert.truthy(grid:raycast(x, y, 7, 2, { radius = radius }))
    end
    assert.truthy(scene.grid(".# / #."):raycast(1, 1, 2, 2))
    assert.truthy(scene.grid(".#. / .#."):raycast(1, 1.5, 3, 1.5))
  end)

  it("agrees with small steps along random lines", function()
    local random, maze = new_random(1), gridpath.grid(14, 14)
    maze:paint(function()
      return random:chance(0.06) and "wall" or nil
    end)
    local function clearance(x, y)
      local least = math.huge
      for cell_y = math.floor(y) - 2, math.floor(y) + 3 do
        for cell_x = math.floor(x) - 2, math.floor(x) + 3 do
          local dx, dy =
            math.max(math.abs(x - cell_x) - 0.5, 0), math.max(math.abs(y - cell_y) - 0.5, 0)
          least = maze:is_open(cell_x, cell_y) and least
            or math.min(least, math.sqrt(dx ^ 2 + dy ^ 2))
        end
      end
      return least
    end
    for _ = 1, 150 do
      local x1, y1, x2, y2 =
        1 + 13 * random:fraction(),
        1 + 13 * random:fraction(),
        15 * random:fraction(),
        15 * random:fraction()
      local radius = random:pick { 0, 0.4, 1.3 }
      local x, y = maze:raycast(x1, y1, x2, y2, { radius = radius })
      assert(not x or clearance(x, y) <= radius + 1e-6)
      for step = 0, x == x1 and -1 or 29 do
        local share = step / 30
        local room = clearance(x1 + ((x or x2) - x1) * share, y1 + ((y or y2) - y1) * share)
        assert(room > 0 and room >= radius - 1e-6)
      end
    end
  end)
end)

describe("to_position", function()
  it("undoes to_world, also outside the grid", function()
    local grid = gridpath.grid(4, 4, { cell_size = 16, offset = { 100, 0 }, origin = { -2, 0 } })
    assert.same({ -1.25, 9.5 }, { grid:to_position(grid:to_world(-1.25, 9.5)) })
  end)
end)
