local gridpath = require "gridpath"
local new_random = require "spec.support.random"
local scene = require "spec.support.scene"

local play = scene.play

describe("a horde #slow", function()
  it("uses the room beside a wall's end", function()
    local grid = gridpath.grid(60, 56)
    grid:fill(30, 1, 2, 36, "wall")
    local world, waiting, first = gridpath.world(grid), {}, nil
    local hero = world:spawn { at = { 55, 4 }, solid = false }
    for _, monster in ipairs(scene.spawn_all(world, scene.block(3, 3, 20, 10), { team = "m" })) do
      monster:follow(hero)
      waiting[monster] = true
    end
    play(world, 60, function()
      for monster in pairs(waiting) do
        if monster:cell() > 30 then
          waiting[monster], first = nil, first or world:time()
        end
      end
      return not next(waiting)
    end)

    assert.is_true(world:time() - first <= 12)
  end)

  it("closes as a ring, and not along the diagonals", function()
    local world, ring = gridpath.world(gridpath.grid(65, 65)), {}
    local hero = world:spawn { at = { 33, 33 }, solid = false }
    for i = 1, 72 do
      local angle = (i + 0.5) * math.pi / 36
      local x, y = 33.5 + 30 * math.cos(angle), 33.5 + 30 * math.sin(angle)
      ring[i] = world:spawn { at = { math.floor(x), math.floor(y) }, team = "m" }
      ring[i]:chase(hero)
    end
    play(world, 3.5)
    local near_diagonal = 0
    for _, monster in ipairs(ring) do
      local x, y = monster:position()
      local dx, dy = math.abs(x - 33), math.abs(y - 33)
      local is_near = math.min(dx, dy) / math.max(dx, dy) >= math.tan(math.rad(30))
      near_diagonal = near_diagonal + (is_near and 1 or 0)
    end
    assert.is_true(near_diagonal <= 32)
  end)

  it("arrives while the map is edited on every tick", function()
    local grid = gridpath.grid(40, 40, { terrains = { mud = { cost = 2 } } })
    grid:set(20, 20, "mud")
    local world, monsters, open = gridpath.world(grid), {}, true
    local hero = world:spawn { at = { 20, 20 }, solid = false }
    for i = 1, 8 do
      monsters[i] = world:spawn { at = { 5, 3 * i }, solid = false }
      monsters[i]:chase(hero, { within = 0 })
    end
    play(world, 10, function()
      open = not open
      grid:set(40, 1, open and "floor" or "wall")
    end)
    for _, monster in ipairs(monsters) do
      assert.equal("arrived", monster:outcome())
    end
  end)

  it("sets off at once on a large map", function()
    local world, monsters = gridpath.world(gridpath.grid(2048, 2048)), {}
    local hero = world:spawn { at = { 1024, 1024 } }
    for i = 1, 8 do
      monsters[i] = world:spawn { at = { 3, 2 * i } }
      monsters[i]:chase(hero)
    end
    play(world, 0.1 + scene.slack(0))
    for _, monster in ipairs(monsters) do
      assert.equal(4, (monster:cell()))
    end
    world:grid():close()
  end)

  local function seconds_to_catch(road_cost, seed)
    local grid = gridpath.grid(200, 200, { terrains = { road = { cost = road_cost } } })
    grid:set(1, 1, "road")
    local world, random, total, left = gridpath.world(grid), new_random(seed), 0, 8
    local hero = world:spawn { at = { 60, 60 }, solid = false }
    hero:patrol { { 140, 60 }, { 140, 140 }, { 60, 140 }, { 60, 60 } }
    for _ = 1, 8 do
      world:spawn({ at = { random:cell(grid) }, solid = false, speed = 5 }):run(function(me)
        me:chase(hero)
        total, left = total + world:time(), left - 1
        me:follow(hero)
      end)
    end
    assert(play(world, 600, function()
      return left == 0
    end))
    return total
  end

  it("is not slowed by a cheap cell that nobody walks on", function()
    local even, uneven = 0, 0
    for seed = 1, 5 do
      even, uneven = even + seconds_to_catch(1, seed), uneven + seconds_to_catch(0.01, seed)
    end
    assert.is_true(uneven <= 1.1 * even)
  end)
end)

describe("those who flee", function()
  it("all set off at once", function()
    local world, starts = gridpath.world(gridpath.grid(400, 400)), {}
    for _, at in ipairs(scene.block(1, 1, 10, 10)) do
      local x, y = 10 + 30 * at[1], 10 + 30 * at[2]
      local prey = world:spawn { at = { x + 2, y } }
      prey:flee(world:spawn { at = { x, y } })
      starts[prey] = prey.at
    end
    play(world, scene.slack(0.1))
    for prey, start in pairs(starts) do
      assert.not_same(start, prey.at)
    end
  end)

  it("go round a pillar", function()
    local grid = gridpath.grid(60, 60)
    grid:set(31, 30, "wall")
    local world = gridpath.world(grid)
    local prey = world:spawn { at = { 30, 30 }, speed = 8 }
    prey:flee(world:spawn { at = { 29, 30 } })
    assert.equal("safe", (scene.finish(world, prey)))
  end)

  it("keep out of lava", function()
    local grid = gridpath.grid(40, 21, { terrains = { lava = { cost = 1000, trigger = true } } })
    grid:fill(12, 8, 3, 7, "lava")
    local world = gridpath.world(grid)
    world:on("enter", error)
    local prey = world:spawn { at = { 11, 11 } }
    prey:flee(world:spawn { at = { 10, 11 } })
    assert.equal("safe", (scene.finish(world, prey)))
  end)
end)
