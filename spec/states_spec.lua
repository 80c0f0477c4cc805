-- States, time inside a tick, awaits, and hosts that have a scheduler of their own.
local gridpath = require "gridpath"
local scene = require "spec.support.scene"

local fails, play = scene.fails, scene.play
local close_coroutine = rawget(coroutine, "close")
local it_with_close = close_coroutine and it or function() end

describe("a script", function()
  local grid, world, orc, log, errors

  local function note(...)
    log[#log + 1] = table.concat({ ... }, " ")
  end

  before_each(function()
    log, errors = {}, {}
    grid = gridpath.grid(99, 3, { terrains = { trap = { trigger = true } } })
    world = gridpath.world(grid, {
      on_error = function(_, message)
        errors[#errors + 1] = message
      end,
    })
    orc = world:spawn { at = { 1, 1 } }
  end)

  describe("of states", function()
    it("runs each in turn, with its own copy of the options", function()
      local options = { laps = 2 }
      orc:run(
        gridpath.states {
          start = "out",
          out = function(me)
            return me:go_to(5, 1) and "back"
          end,
          back = function(me, my)
            my.laps = my.laps - 1
            me:go_to(1, 1)
            return my.laps > 0 and "out" or nil
          end,
        },
        options
      )
      for _ = 1, 5 do
        world:tick(0.9)
        note(orc:get "state" or "over")
      end
      assert.same({ { "out", "back", "out", "back", "over" }, 2 }, { log, options.laps })
    end)

    it("names a state that does not exist", function()
      fails(function()
        gridpath.states { start = "raom", roam = print }
      end, '"roam"', '"raom"')
      orc:run(gridpath.states { start = "a", a = tostring })
      world:tick(1)
      assert.matches('the state "a" returned', errors[1])
    end)

    it("does not hang the game if none gives an order", function()
      orc:run(gridpath.states {
        start = "a",
        a = function()
          return "a"
        end,
      })
      play(world, 0.1)
      assert.equal("a", orc:get "state")
    end)
  end)

  describe("in a long tick", function()
    it("spends all of it #cells", function()
      orc.speed = 3
      orc:run(function(me)
        while true do
          me:step(1, 0)
        end
      end)
      play(world, 10, nil, 1)
      assert.near(31, orc:position(), 1e-6)
    end)

    it("is stopped on the trap, at that moment", function()
      grid:set(3, 1, "trap")
      world:on("enter", function(me)
        note(world:time())
        me:stop "trapped"
      end)
      orc:go_to(10, 1)
      play(world, 2, nil, 1)
      assert.same({ 1, 3 }, { #log, orc.at.x })
      assert.near(0.25, tonumber(log[1]), scene.slack(0))
    end)

    it("hears whom it reached, though a handler has removed that one", function()
      local hero = world:spawn { at = { 5, 1 } }
      world:on("finish", function()
        hero:remove()
      end)
      orc:run(function(me)
        note(tostring(select(2, me:chase { hero }) == hero))
      end)
      world:tick(5)
      assert.same({ "true" }, log)
    end)
  end)

  describe("that awaits", function()
    local answer
    local function ask(me, options)
      note(me:await(function(done)
        note "asked"
        answer = done
      end, options))
      note(world:time())
    end

    it("goes on with the answer, after an outside order or a stun", function()
      world:on("finish", function(_, ...)
        note(...)
      end)
      orc:run(ask)
      world:tick(0.5)
      orc:wait(1)
      world:tick(1.5)
      orc:stun_for(1.25)
      answer("gold", 3)
      answer "twice"
      world:tick(2)
      assert.same({ "asked", "wait done", "await done", "done gold 3", "3.25" }, log)
    end)

    it("keeps what was left of its timeout, and ignores an answer that is too late", function()
      orc:run(function(me)
        ask(me, { timeout = 1 })
        note(me:wait(1))
      end)
      world:tick(0.5)
      orc:wait(1.25)
      world:tick(2)
      answer "late"
      world:tick(0.1)
      assert.same({ "asked", "timeout", "2.25" }, log)
    end)

    it("may be answered at once, and then does not hang the game", function()
      orc:run(function(me)
        while true do
          note(me:await(function(done)
            done "now"
          end))
        end
      end)
      play(world, 2 / 60)
      assert.same({ "done now", "done now" }, log)
    end)
  end)

  describe("that yields values", function()
    local function start_host()
      orc:run(function(me)
        note(coroutine.yield("CALL", 7))
        note(me:wait(0.01))
      end)
      local host = coroutine.create(world.tick)
      assert.same({ true, "CALL", 7 }, { coroutine.resume(host, world, 0.05) })
      return host
    end

    it("reaches the host's scheduler, and gets its reply", function()
      local host = start_host()
      fails(function()
        world:tick(1)
      end, "inside a tick")
      assert.truthy(world:spawn { at = { 9, 1 } })
      assert(coroutine.resume(host, "loot"))
      assert.same({ "loot", "done" }, log)
    end)

    it("gets no reply once its agent is removed", function()
      local host = start_host()
      orc:remove()
      assert(coroutine.resume(host, "loot"))
      assert.same({ {}, {} }, { log, errors })
    end)

    it("fails where tick runs in no coroutine", function()
      orc:run(function()
        coroutine.yield "CALL"
      end)
      world:tick(1)
      assert.matches("no coroutine", errors[1])
    end)

    it("does not keep the world in the tick of a host that was dropped", function()
      start_host()
      local other = world:spawn { at = { 9, 1 } }
      other:run(function()
        note "started"
      end)
      world:tick(1)
      assert.same({ "started" }, log)
      assert.matches("waited for its reply", errors[1])
    end)

    it_with_close("nor a handler, in that of a host that was closed", function()
      local remove = world:on("finish", coroutine.yield)
      orc:wait(0.1)
      local host = coroutine.create(world.tick)
      coroutine.resume(host, world, 1)
      close_coroutine(host)
      remove()
      orc:step(1, 0)
      assert.equal("arrived", (scene.finish(world, orc)))
    end)
  end)

  it_with_close("may be closed from outside", function()
    local scripts = {}
    orc:run(function(me)
      scripts[1] = coroutine.running()
      me:wait(1)
    end)
    world:tick(0.1)
    close_coroutine(table.remove(scripts))
    orc:run(nil)
    collectgarbage()
    for _ = 1, 50 do -- one of these may get the old one's address
      assert.equal(
        "given",
        coroutine.wrap(function()
          orc:wait(1)
          return "given"
        end)()
      )
    end
    world:tick(2)
    assert.same({}, errors)
  end)

  it_with_close("that fails reports the error of its <close> variable too", function()
    local guard = setmetatable({}, {
      __close = function()
        error "no sheath"
      end,
    })
    orc:run(load "local _ <close> = select(2, ...); error 'no sword'", guard)
    world:tick(1)
    assert.matches("no sword", errors[1])
    assert.matches("no sheath", errors[2])
  end)
end)
