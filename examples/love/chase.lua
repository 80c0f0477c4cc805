-- Stage two: monsters chase you, and a key adds a thousand more.
local board = require "board"
local gridpath = require "gridpath"

local COLUMNS, ROWS = 160, 96

local chase = {}

local grid =
  gridpath.grid(COLUMNS, ROWS, { cell_size = board.WIDTH / COLUMNS, offset = { 0, board.TOP } })
local maze = gridpath.maze(21, 13, { seed = 3, loops = 0.5 })
grid:paint(function(x, y)
  local function maze_index(cell)
    return 2 * math.floor(cell / 16) + (cell % 16 < 2 and 1 or 2)
  end
  return maze:get(maze_index(x), maze_index(y))
end)

local world, positions, tick_time, blows = gridpath.world(grid), {}, 0, 0
local hero = assert(world:spawn { at = { 88, 56 }, speed = 22, solid = false })

local function count_blow()
  blows = blows + 1
end

---@param count integer
local function add_monsters(count)
  for _ = 1, count * 20 do -- a full map takes no more
    local at = { love.math.random(COLUMNS), love.math.random(ROWS) }
    local monster = count > 0
      and world:spawn { at = at, speed = 7 + 5 * love.math.random(), team = "monsters" }
    if monster then
      monster:run(gridpath.behaviours.hunter, { target = hero, on_attack = count_blow })
      count = count - 1
    end
  end
end
add_monsters(30)

---@param key string
function chase.key(key)
  if key == "m" then
    add_monsters(1000)
  end
end

---@param x number in pixels
---@param y number
function chase.press(x, y)
  local column, row = grid:to_cell(x, y)
  if column then
    hero:go_to(column, row --[[@as integer]])
  end
end

---@param less string
---@param more string
---@return integer
local function axis(less, more)
  return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

---@param dt number
function chase.update(dt)
  local dx, dy, x, y = axis("left", "right"), axis("up", "down"), hero:cell()
  dx, dy = grid:is_open(x + dx, y) and dx or 0, grid:is_open(x, y + dy) and dy or 0 -- slide along walls
  if dx ~= 0 or dy ~= 0 then
    hero:step(dx, dy)
  end
  local start = love.timer.getTime()
  world:tick(dt)
  tick_time = 0.95 * tick_time + 0.05 * (love.timer.getTime() - start)
end

function chase.draw()
  board.draw_walls(grid)
  local count = world:positions(positions)
  love.graphics.setColor(0.78, 0.22, 0.17)
  for i = 2, count do
    board.draw_disc(grid, positions[2 * i - 1], positions[2 * i], 2.6)
  end
  love.graphics.setColor(0.08, 0.4, 0.85)
  board.draw_disc(grid, positions[1], positions[2], 6)
  board.draw_text(
    ("Monsters: %d    Blows taken: %d    Tick: %.2f ms"):format(count - 1, blows, tick_time * 1000),
    "Arrows or a click: run.   M: a thousand more monsters.   Escape: quit."
  )
end

return chase
