local gridpath = require "gridpath"
local scene = require "spec.support.scene"

local fails, play = scene.fails, scene.play
local it_with_close = load "local _ <close> = nil" and it or function() end

describe("a script", function()
  local grid, world, orc, hero, log, errors

  local function note(...)
    log[#log + 1] = table.concat({ ... }, " ")
  end

  before_each(function()
    log, errors = {}, {}
    grid = gridpath.grid(12, 3, { terrains = { trap = { trigger = true } } })
    world = gridpath.world(grid, {
      on_error = function(agent, message)
        errors[#errors + 1] = { agent = agent, message = message }
      end,
    })
    orc, hero = world:spawn { at = { 1, 1 } }, world:spawn { at = { 12, 3 } }
  end)

  it("starts at the next tick, and gets its arguments and each outcome", function()
    orc:run(function(me, ...)
      note(select("#", ...), me:go_to(3, 1))
      local outcome, other = me:chase(hero, { until_sees = hero })
      note(outcome, tostring(other == hero), me:chase(hero))
    end, nil, nil)
    assert.is_nil(orc:order())
    play(world, 5)
    assert.same({ "2 arrived", "spotted true arrived" }, log)
  end)

  it("waits at least a tick for an order that is over at once", function()
    local count = 0
    orc:run(function(me)
      while true do
        me:go_to(1, 1)
        count = count + 1
      end
    end)
    play(world, 1)
    assert.equal(60, count)
  end)

  it("is paused by an order from outside", function()
    orc:run(function(me)
      note(me:go_to(9, 1), math.floor(world:time() + 0.01))
    end)
    play(world, 1)
    orc:wait(2)
    play(world, 3)
    assert.same({ "replaced 3" }, log)
  end)

  it("gets the outcome that stop gives", function()
    orc:run(function(me)
      note(me:wait())
    end)
    world:tick(0.1)
    orc:stop "alarm"
    world:tick(0.1)
    assert.same({ "alarm" }, log)
  end)

  it("is taken over by a reloaded one, and ended by nil", function()
    orc:run(function(me)
      note(me:wander())
    end)
    world:tick(0.1)
    orc:run(function(me)
      note "reloaded"
      note(me:wander())
    end)
    world:tick(0.1)
    orc:run(nil)
    play(world, 1)
    assert.same({ "reloaded" }, log)
    assert.is_nil(orc:order())
  end)

  it("may spawn, edit, give orders, replace itself and remove itself", function()
    orc:run(function(me)
      grid:set(5, 2, "wall")
      world:spawn({ at = { 2, 2 } }):run(function(child)
        child:remove()
        note "removed"
        child:wait(1)
        note "never"
      end)
      hero:go_to(12, 1)
      me:run(function()
        note "second"
      end)
      me:wait(5)
      note "never"
    end)
    play(world, 1)
    assert.same({ "removed", "second" }, log)
    assert.same({ {}, 2, "arrived" }, { errors, #world:agents(), hero:outcome() })
  end)

  it("may give orders inside pcall, yield by itself, and be ticked from a coroutine", function()
    orc:run(function(me)
      note(select(2, pcall(me.step, me, 1, 0)))
      coroutine.yield()
      note "again"
    end)
    assert.equal(
      "host",
      coroutine.wrap(function()
        play(world, 1)
        return "host"
      end)()
    )
    assert.same({ "arrived", "again" }, log)
  end)

  it("may close the world or the grid", function()
    hero:run(function(me)
      grid:close()
      me:wait(1)
    end)
    orc:run(note, "never")
    world:tick(1)
    assert.same({}, log)
    assert.is_false(orc:exists())
  end)

  it("fails alone, with a traceback", function()
    local function strike()
      error "no sword"
    end
    orc:run(function()
      strike()
    end)
    hero:run(function(me)
      note(me:step(-1, 0))
      world:tick(1)
    end)
    world:tick(1)
    assert.same({ "arrived" }, log)
    assert.equal(orc, errors[1].agent)
    assert.matches("no sword.*traceback.*strike", errors[1].message)
    assert.matches("inside a tick", errors[2].message)
  end)

  it("makes the tick raise where there is no handler, once it is complete", function()
    world = gridpath.world(grid)
    local agents = scene.spawn_all(world, { { 1, 1 }, { 1, 2 } })
    agents[1]:run(function()
      error {}
    end)
    agents[2]:step(1, 0)
    fails(function()
      world:tick(1)
    end, "traceback")
    assert.equal("arrived", agents[2]:outcome())
    world:tick(1)
  end)

  it("is ended by an error in its stop_when", function()
    orc:run(function(me)
      note(me:wander { stop_when = error })
    end)
    play(world, 1)
    assert.same({ {}, 1 }, { log, #errors })
    assert.is_nil(orc:order())
  end)

  it("costs no Lua time and no garbage while it waits", function()
    orc:run(function(me)
      me:wait(100, { until_sees = hero })
    end)
    play(world, 10)
    collectgarbage "stop"
    local before = collectgarbage "count"
    for _ = 1, 20 do
      world:tick(0.1)
    end
    local grown = collectgarbage "count" - before
    collectgarbage "restart"
    assert.same({ 0, 0 }, { rawget(_G, "jit") and 0 or grown, world:stats().resumed })
  end)

  it_with_close(
    "has its variables closed when it is replaced, removed, fails or loses its world",
    function()
      local script =
        load "local me, guard, last = ...; local _ <close> = guard; me:wait(0); last(me); me:wait()"
      local endings = { orc.run, orc.remove, error, tostring, tostring, tostring }
      local agents =
        scene.spawn_all(world, { { 2, 1 }, { 3, 1 }, { 4, 1 }, { 5, 1 }, { 6, 1 }, { 7, 1 } })
      for i, agent in ipairs(agents) do
        local guard = setmetatable({}, {
          __close = function()
            note(i)
          end,
        })
        agent:run(script, guard, endings[i])
      end
      world:tick(1)
      agents[4]:run(nil)
      agents[5]:remove()
      load "local _ <close> = ..."(world)
      assert.same({ "1", "2", "3", "4", "5", "6" }, log)
    end
  )

  describe("and a handler", function()
    it("hears of triggers and of finished orders, until it is removed", function()
      grid:set(2, 1, "trap")
      local remove = world:on("enter", function(agent, ...)
        note(tostring(agent == orc), ...)
      end)
      world:on("finish", function(_, ...)
        note(...)
      end)
      orc:wait(1)
      orc:stop "woken"
      orc:go_to(3, 1)
      world:tick(scene.slack(0.01))
      assert.same({ "wait woken", "true 2 1 trap" }, log)
      remove()
      orc:go_to(1, 1)
      world:tick(5)
      assert.same({ "wait woken", "true 2 1 trap", "go_to replaced", "go_to arrived" }, log)
    end)

    it("may remove the agent before its script goes on", function()
      world:on("finish", orc.remove)
      orc:run(function(me)
        note(me:wait(0))
      end)
      play(world, 1)
      assert.same({ {}, {} }, { log, errors })
    end)
  end)
end)
