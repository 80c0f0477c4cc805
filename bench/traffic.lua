-- How well crowds get through: these are counts and game seconds, the same on every machine.
local gridpath = require "gridpath"
local measure = require "bench.measure"
local new_shuttle = require "spec.support.shuttle"
local scene = require "spec.support.scene"

local traffic = {}

---@param name string|integer
---@param count integer
---@param teams integer
local function shuttle(name, count, teams)
  local rates = {}
  for width = 1, 4 do
    local _, work = new_shuttle(width, count, teams)
    work(1)
    rates[width] = work(10)
  end
  measure.row(name, rates[1], rates[2], rates[3], rates[4])
end

function traffic.corridors()
  measure.heading(
    "Deliveries a minute through a corridor, over ten minutes after the first",
    "Workers",
    "1 wide",
    "2 wide",
    "3 wide",
    "4 wide"
  )
  for count = 20, 100, 20 do
    shuttle(count, count, 1)
  end
  shuttle("60, in two teams", 60, 2)
end

---@param name string
---@param grid gridpath.Grid
---@param starts table[]
---@param x integer
---@param y integer
local function gather(name, grid, starts, x, y)
  local world, farthest, last_step = gridpath.world(grid), 0, 0
  local units = scene.spawn_all(world, starts, { team = "us" })
  for _, start in ipairs(starts) do
    farthest = math.max(farthest, assert(grid:find_path(start[1], start[2], x, y)):cost() / 4)
  end
  local seconds = measure.best(function()
    world:move(units, x, y)
  end, 1)
  scene.play(world, 600, function()
    last_step = world:stats().steps > 0 and world:time() or last_step
    return world:time() > last_step + 5
  end)
  local settled = last_step + math.sqrt(2) / 4
  measure.row(name, #units, settled, settled / farthest, seconds * 1e3)
end

function traffic.groups()
  measure.heading(
    "A block of units sent to one point",
    "Ground",
    "Units",
    "Seconds to settle",
    "Over the farthest one's free walk",
    "Milliseconds in world:move"
  )
  local starts, walled = scene.block(3, 20, 20, 15), gridpath.grid(100, 70)
  walled:fill(45, 1, 2, 70, "wall")
  walled:fill(45, 45, 2, 10, "floor")
  gather("Open, far", gridpath.grid(100, 70), starts, 75, 30)
  gather("Open, aslant", gridpath.grid(100, 70), starts, 75, 55)
  gather("Open, near", gridpath.grid(100, 70), starts, 36, 30)
  gather("Open, far", gridpath.grid(300, 200), scene.block(3, 60, 60, 50), 220, 100)
  gather("Through a gap ten wide", walled, starts, 75, 20)
end

return traffic
