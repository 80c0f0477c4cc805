-- The ready scenes, in order and by name. Each has a script of its name in the folder scripts.
local gridpath = require "gridpath"

---@class playground.Scene
---@field map fun(): gridpath.Grid
---@field populate fun(world: gridpath.World): gridpath.Agent, gridpath.Agent[] the hero, and those who get the script

---@return gridpath.Grid
local function ruins()
  return (
    gridpath.from_text [[
    #################################
    #..........#....................#
    #..........#....................#
    #..........#.......######.......#
    #..................#....#.......#
    #..................#....#.......#
    #..........#.......#....#...#####
    #..........#.......##..##.......#
    #####..#####....................#
    #...............................#
    #...............................#
    #.............##.......##.......#
    #....##.......##.......##.......#
    #....##.........................#
    #...............................#
    #...............................#
    #.........#######..########.....#
    #.........#...............#.....#
    #####.....#...............#.....#
    #...............................#
    #...............................#
    #.........#...............#.....#
    #################################]]
  )
end

---Spawns on the nearest free cell, since the visitor may have built on this one.
---@param world gridpath.World
---@param traits table
---@return gridpath.Agent
local function spawn(world, traits)
  local grid, x, y = world:grid(), traits.at[1], traits.at[2]
  for _, terrain in ipairs { false, "floor" } do
    for near_x, near_y in gridpath.grid(grid:size()):range(x, y, 12) do
      if terrain then
        grid:set(near_x, near_y, terrain)
      end
      traits.at = { near_x, near_y }
      local agent = not world:agent_at(near_x, near_y) and world:spawn(traits)
      if agent then
        return agent
      end
    end
  end
  error "there is no room"
end

local HERO_ROUND =
  { { 6, 4 }, { 16, 5 }, { 29, 10, pause = 1 }, { 28, 20 }, { 6, 20, pause = 1 }, { 4, 11 } }

---@param count integer
---@param traits_of fun(i: integer): table
---@param hero_traits table?
---@return playground.Scene
local function in_ruins(count, traits_of, hero_traits)
  local function populate(world)
    local hero, monsters = spawn(world, { at = { 4, 4 }, speed = 5 }), {}
    hero:set(hero_traits or {})
    hero:patrol(HERO_ROUND)
    for i = 1, count do
      monsters[i] = spawn(world, traits_of(i))
      monsters[i].number = i
    end
    return hero, monsters
  end
  return { map = ruins, populate = populate }
end

local scenes = { "guard", "pack", "companion", "swarm", "formation", "maze race" }

scenes.guard = in_ruins(2, function(i)
  return { at = { 12 + 8 * i, 4 + 6 * i }, speed = 3.5, sight = 8, cone = 100, team = "guards" }
end)

scenes.pack = in_ruins(7, function(i)
  return { at = { 4 + 3 * i, 10 + i % 2 * 9 }, speed = 4.5, sight = 5, cone = 140, team = "wolves" }
end, { solid = false })

scenes.companion = in_ruins(1, function()
  return { at = { 3, 6 }, speed = 6, team = "party" }
end, { team = "party" })

scenes.swarm = in_ruins(120, function(i)
  return { at = { 8 + i % 3 * 10, 19 }, speed = 3 + i % 7 / 5, team = "rats" }
end, { solid = false })

scenes.formation = {
  map = ruins,
  populate = function(world)
    local hero, squad = in_ruins(16, function()
      return { at = { 18, 19 }, speed = 5, team = "squad" }
    end, { solid = false, speed = 2.5 }).populate(world)
    local captain = table.remove(squad)
    captain.squad, captain.colour = squad, "#ffd166"
    return hero, { captain }
  end,
}

scenes["maze race"] = {
  map = function()
    return gridpath.maze(33, 23, { seed = 4 })
  end,
  populate = function(world)
    local hero, runners = spawn(world, { at = { 32, 22 }, solid = false }), {}
    for i, name in ipairs { "shortest", "greedy", "wall" } do
      runners[i] = spawn(world, { at = { 2, 2 }, speed = 7, solid = false })
      runners[i].name, runners[i].colour = name, ({ "#7ee787", "#ff7a6b", "#ffd166" })[i]
    end
    return hero, runners
  end,
}

return scenes
