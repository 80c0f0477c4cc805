-- What the behaviours share in a fight: closing in, striking and recovering.
local agent = require "gridpath.methods"

---@class gridpath.AttackOptions
---@field on_attack? fun(me: gridpath.Agent, target: gridpath.Agent)
---@field cooldown? number seconds between attacks

local fight = { tell = require("gridpath.scripts").call_back }

---@type fun(me: gridpath.Agent, time: number?): number
function fight.seconds_until(me, time)
  local left = (time or 0) - me.world:time()
  return left > 1e-6 and left or 0
end

---Limits the timeout of an order on these targets. An order copies a list, which may then change.
---@type fun(targets: gridpath.Targets, timeout: number?): number?
function fight.recheck(targets, timeout)
  return type(targets) == "table" and targets.team == nil and math.min(timeout or 1, 1) or timeout
end

---Chases the foes in sight for as long as it sees any.
---@type fun(me: gridpath.Agent, my: table, options: table)
function fight.close_in(me, my, options)
  options.lose_after, options.timeout = 0, fight.recheck(my.target, options.timeout)
  my.keeps_sight, my.foe, my.was_leashed = true, nil, nil
  me:chase(my.target, options)
end

---Strikes, if it has recovered and the foe is still there.
---@type fun(me: gridpath.Agent, my: table, foe: gridpath.Agent?)
function fight.strike(me, my, foe)
  my.foe = my.keeps_sight and foe
  if foe and foe:exists() and fight.seconds_until(me, my.ready_at) == 0 then
    my.ready_at = me.world:time() + my.cooldown
    me:face(foe)
    fight.tell(me, my.on_attack, foe)
  end
end

---Stands until it may strike again, or for `longest` seconds. One that goes by sight watches its foe.
---@type fun(me: gridpath.Agent, my: table, longest: number?)
function fight.recover(me, my, longest)
  local options = (my.foe or my.leader) and { watch = my.foe, spare = my.leader }
  me:wait(math.min(fight.seconds_until(me, my.ready_at), longest or math.huge), options)
end

---Strikes the foe that its chase has reached, and recovers.
---@type fun(me: gridpath.Agent, my: table)
function fight.attack(me, my)
  fight.strike(me, my, agent.last_met(me))
  fight.recover(me, my)
end

return fight
