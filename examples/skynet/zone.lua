-- A zone: one service, with its own Lua state and its own world.
local gridpath = require "gridpath"
local skynet = require "skynet"

local grid, marks = gridpath.from_text(
  [[
  ############
  G...#......E
  #...#..C#..#
  #.......#..#
  ############]],
  { marks = "GCE" }
)
local world, zone = gridpath.world(grid), {}

---What another zone needs to make the agent anew. Objects cannot pass between Lua states.
local function pack(agent)
  return { name = agent.name, loot = agent.loot }
end

local looter = gridpath.states {
  start = "seek",
  seek = function(me)
    return me:go_to(marks.C[1].x, marks.C[1].y) == "arrived" and "loot" or "seek"
  end,
  -- With await, only this agent waits for the database, while the zone ticks on.
  loot = function(me)
    local outcome, loot = me:await(function(done)
      skynet.fork(function()
        done(skynet.call(zone.database, "lua", me.name))
      end)
    end, { timeout = 5 })
    me.loot = loot
    return outcome == "done" and "leave" or "loot"
  end,
  leave = function(me)
    return me:go_to(marks.E[1].x, marks.E[1].y) == "arrived" and "cross" or "leave"
  end,
  -- A plain call holds the whole tick, so the agent is never in both zones, or in neither.
  cross = function(me)
    if skynet.call(zone.beyond, "lua", "admit", pack(me)) then
      return me:remove()
    end
    me:wait(0.5) -- someone stands in the gate
    return "cross"
  end,
}

local commands = {}

function commands.open(settings)
  zone = settings
  skynet.fork(function()
    while true do
      world:tick(0.05)
      skynet.sleep(5)
    end
  end)
end

function commands.admit(message)
  local agent = world:spawn { at = marks.G[1], speed = 12 }
  if agent then
    agent.name, agent.loot = message.name, message.loot
    agent:run(zone.beyond and looter or function(me)
      me:wander()
    end)
  end
  return agent ~= nil
end

function commands.guests()
  local guests = {}
  for i, agent in ipairs(world:agents()) do
    guests[i] = pack(agent)
  end
  return guests
end

skynet.start(function()
  skynet.dispatch("lua", function(_, _, command, ...)
    skynet.retpack(commands[command](...))
  end)
end)
