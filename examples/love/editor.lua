-- Stage one: draw walls, start and goal, and watch the path being walked.
local board = require "board"
local gridpath = require "gridpath"

local RULES, STRATEGIES = { "strict", "loose", "always", "never" }, { "shortest", "greedy", "wall" }

local editor = {}

local grid = gridpath.grid(40, 24, { cell_size = 24, offset = { 0, board.TOP } })
grid:fill(12, 1, 1, 16, "wall")
grid:fill(24, 8, 1, 17, "wall")
grid:fill(24, 8, 9, 1, "wall")

local world, start, goal = gridpath.world(grid), { x = 4, y = 5 }, { x = 36, y = 19 }
local walker = assert(world:spawn { at = start, speed = 12 })
local rule, strategy, trail, brush = 1, 1, {}, nil

local function reset()
  walker:stop()
  grid:set(start.x, start.y, "floor")
  walker:place(start.x, start.y)
  walker.profile, trail = grid:profile { diagonal = RULES[rule] }, {}
end

---@param x number in pixels
---@param y number
function editor.drag(x, y)
  local column, row = grid:to_cell(x, y)
  local function is_on(point)
    return point.x == column and point.y == row
  end
  if not column or not brush or is_on(start) or is_on(goal) then
    return
  elseif type(brush) == "string" then
    grid:set(column, row --[[@as integer]], brush)
  elseif
    grid:is_open(column, row --[[@as integer]])
  then
    brush.x, brush.y = column, row
    reset()
  end
end

---@param x number in pixels
---@param y number
---@param button integer
function editor.press(x, y, button)
  local column, row = grid:to_cell(x, y)
  brush = button == 1 and "wall" or "floor"
  for _, point in ipairs { start, goal } do
    brush = point.x == column and point.y == row and point or brush
  end
  editor.drag(x, y)
end

function editor.release()
  brush = nil
end

---@param key string
function editor.key(key)
  rule = key == "d" and rule % #RULES + 1 or rule
  strategy = key == "s" and strategy % #STRATEGIES + 1 or strategy
  if key == "d" or key == "s" or key == "space" then
    reset()
  end
  if key == "space" then
    walker:go_to(goal.x, goal.y, { strategy = STRATEGIES[strategy] })
  end
end

---@param dt number
---@return boolean has_arrived
function editor.update(dt)
  world:tick(dt)
  if walker:order() then
    trail[#trail + 1] = { walker:position() }
  end
  return not walker:order() and walker:outcome() == "arrived"
end

function editor.draw()
  board.draw_walls(grid)
  local path, reason =
    grid:find_path(start.x, start.y, goal.x, goal.y, { profile = walker.profile })
  local line = {}
  for _, point in ipairs(path and path:waypoints() or {}) do
    line[#line + 1], line[#line + 2] = grid:to_world(point.x, point.y)
  end
  love.graphics.setColor(0.08, 0.4, 0.75)
  love.graphics.setLineWidth(4)
  if #line >= 4 then
    love.graphics.line(line)
  end
  board.draw_disc(grid, start.x, start.y, 11)
  love.graphics.setColor(0.15, 0.6, 0.3)
  board.draw_disc(grid, goal.x, goal.y, 11)
  love.graphics.setColor(0.95, 0.6, 0.1)
  for _, position in ipairs(trail) do
    board.draw_disc(grid, position[1], position[2], 2)
  end
  local x, y = walker:position()
  board.draw_disc(grid, x, y, 8)
  local status = "Diagonals: %s    Strategy: %s    Shortest path: %s    Walker: %s"
  local cost = path and ("%.1f"):format(path:cost()) or reason
  local state = walker:order() and "walking" or #trail > 0 and walker:outcome() or "ready"
  board.draw_text(
    status:format(RULES[rule], STRATEGIES[strategy], cost, state),
    "Left button: walls, or drag the start and goal.   Right button: erase.   "
      .. "D: diagonals.   S: strategy.   Space: walk to the goal, and on to stage two."
  )
end

return editor
