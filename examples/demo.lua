-- A hundred scripted monsters chase a running hero. Pass a map's file, or get a generated one.
local gridpath = require "gridpath"
local load_map = require "examples.support.load_map"
local terminal = require "examples.support.terminal"

local MONSTERS, REACH = 100, 90

---Wide passages: a maze with each cell three times as large.
---@return gridpath.Grid
local function halls()
  local maze, grid = gridpath.maze(27, 15, { seed = 7, loops = 0.45 }), gridpath.grid(79, 29)
  grid:paint(function(x, y)
    local column, row = math.floor((x - 1) / 6), math.floor((y - 1) / 4)
    return maze:get(
      2 * column + ((x - 1) % 6 == 0 and 1 or 2),
      2 * row + ((y - 1) % 4 == 0 and 1 or 2)
    )
  end)
  return grid
end

---The cells around a start that lies in a large part of the map.
---@param grid gridpath.Grid
---@return integer[][]
local function find_arena(grid)
  local min_x, min_y, max_x, max_y = grid:bounds()
  local best, tries = {}, 0
  for _ = 1, 1e6 do
    local x, y, cells = math.random(min_x, max_x), math.random(min_y, max_y), {}
    for cell_x, cell_y in grid:range(x, y, REACH) do
      cells[#cells + 1] = { cell_x, cell_y }
    end
    best, tries = #cells > #best and cells or best, tries + math.min(#cells, 1)
    if tries == 20 then
      break
    end
  end
  assert(#best > 1, "the map has no room for a chase")
  return best
end

local function fail(problem)
  local message = ("%s: %s"):format(arg[1], (tostring(problem):gsub("^[^\n]-%.lua:%d+: ", "")))
  io.stderr:write((message:gsub("[^%g\n \128-\255]", "?")), "\n")
  os.exit(1)
end

math.randomseed(1)
local _, grid = xpcall(function()
  return arg[1] and load_map(arg[1]) or halls()
end, fail)
local _, arena = xpcall(find_arena, fail, grid)
local function anywhere()
  local cell = arena[math.random(#arena)]
  return cell[1], cell[2]
end

local world, blows = gridpath.world(grid), 0
local hero = assert(world:spawn { at = arena[1], speed = 7, team = "hero" })
hero.glyph = "@"
hero:run(function(me)
  while true do
    me:go_to(anywhere())
    me:go_to(anywhere())
    me:wait(terminal.is_live and 8 or nil) -- out of breath
    repeat
    until me:place(anywhere())
  end
end)

local function monster(me)
  while true do
    if me:chase(hero) == "arrived" then
      blows = blows + 1
      me:wait(0.5)
    end
  end
end

local count = math.min(MONSTERS, math.ceil(#arena / 5))
while #world:agents() <= count do
  local orc = world:spawn { at = { anywhere() }, speed = 4 + 2 * math.random(), team = "orcs" }
  if orc then
    orc.glyph = "o"
    orc:run(monster)
  end
end

local columns, rows = terminal.size()

---The part of the map around the hero, and a line about the chase.
---@return string
local function picture()
  local min_x, min_y, max_x, max_y = grid:bounds()
  local x, y = hero:cell()
  local height = math.max(rows - 2, 1)
  local left = math.max(math.min(x - math.floor(columns / 2), max_x - columns + 1), min_x)
  local top = math.max(math.min(y - math.floor(height / 2), max_y - height + 1), min_y)
  local view = gridpath.draw.text(
    grid,
    { world = world, area = { left, top, columns, height }, colour = terminal.is_live }
  )
  local format = "%s\n%.0f s: %d of %d monsters are within 12 cells of the hero. Blows: %d."
  return format:format(view, world:time(), #world:agents_near(x, y, 12) - 1, count, blows)
end

if terminal.is_live then
  terminal.loop(function()
    world:tick(terminal.FRAME)
    return picture() .. "\nQ quits."
  end)
else
  local start, ticks = os.clock(), 60 * 60
  for _ = 1, ticks do
    world:tick(1 / 60)
  end
  local account = "%d scripted monsters (o) chased a running hero (@) on a map of %d by %d."
  print(account:format(count, grid:size()))
  print(("A minute at 60 Hz took %.3f ms a tick."):format((os.clock() - start) / ticks * 1000))
  print(picture())
end
