-- What the behaviours share: choosing a foe, keeping track of it, and striking it.
local agent = require "gridpath.methods"
local body = require "gridpath.behaviours.body"

local fight = { tell = require("gridpath.scripts").call_back }

local LOOK_AGAIN = 0.25 -- seconds, while it sees only foes that it leaves alone
local WALK_IS_OVER = { arrived = true, unreachable = true, blocked = true }

---@class gridpath.AttackOptions
---@field on_attack? fun(me: gridpath.Agent, target: gridpath.Agent)
---@field cooldown? number seconds between attacks

---An agent's memory in a fight, beside its options.
---@class gridpath.Fighter: gridpath.AttackOptions
---@field ready_at? number the world's time at which it may strike again
---@field spot? integer[] where it last saw or heard a foe, which was at `seen_at`
---@field keeps_sight? boolean its orders watch the foe, so that `spot` is out of date
---@field [string] any

---@param me gridpath.Agent
---@param time number? of the world
---@return number
function fight.seconds_until(me, time)
  local left = (time or 0) - me.world:time()
  return left > 1e-6 and left or 0
end

---A timeout for an order on these targets. An order copies a list, which may change meanwhile.
---@param targets gridpath.Targets
---@return number?
function fight.recheck(targets)
  return type(targets) == "table" and targets.team == nil and 1 or nil
end

---The nearest foe in sight that it can get to. Once its leash has stopped it, the foe must come closer.
---@param me gridpath.Agent
---@param my gridpath.Fighter
---@return gridpath.Agent? foe
---@return boolean sees_any
function fight.choose(me, my)
  local seen = agent.agents_in_sight(me, my.target)
  my.was_leashed = my.leash and seen[1] and (my.was_leashed or me:outcome() == "leashed") or nil
  for _, foe in ipairs(seen) do
    if agent.can_reach(me, foe) and (not my.was_leashed or body.is_on_leash(me, my, foe.at, 1)) then
      return foe, true
    end
  end
  return nil, #seen > 0
end

---Makes an order end with "spotted" at the sight of any foe.
---@param my gridpath.Fighter
---@param options table
---@return table
function fight.watching(my, options)
  local limit = fight.recheck(my.target)
  options.until_sees = my.target
  options.timeout = limit and math.min(options.timeout or limit, limit) or options.timeout
  return options
end

---As `watching`, but for a foe that it would choose.
---@param me gridpath.Agent
---@param my gridpath.Fighter
---@param options table
---@return table
function fight.lookout(me, my, options)
  local foe, sees_any = fight.choose(me, my)
  if foe or not sees_any then
    return fight.watching(my, options)
  end
  options.timeout = math.min(options.timeout or LOOK_AGAIN, LOOK_AGAIN)
  return options
end

---Chases the foes in sight for as long as it sees any.
---@param me gridpath.Agent
---@param my gridpath.Fighter
---@param options table for the chase
function fight.close_in(me, my, options)
  options.lose_after, options.timeout = 0, options.timeout or fight.recheck(my.target)
  my.keeps_sight, my.foe, my.was_leashed = true, nil, nil
  me:chase(my.target, options)
end

---Strikes, if it has recovered and the foe is still there.
---@param me gridpath.Agent
---@param my gridpath.Fighter
---@param foe gridpath.Agent?
function fight.strike(me, my, foe)
  my.foe = my.keeps_sight and foe
  if foe and foe:exists() and fight.seconds_until(me, my.ready_at) == 0 then
    my.ready_at = me.world:time() + my.cooldown
    me:face(foe)
    fight.tell(me, my.on_attack, foe)
  end
end

---Stands until it may strike again, or for `longest` seconds.
---@param me gridpath.Agent
---@param my gridpath.Fighter
---@param longest number?
function fight.recover(me, my, longest)
  local options = (my.foe or my.leader) and { watch = my.foe, spare = my.leader }
  me:wait(math.min(fight.seconds_until(me, my.ready_at), longest or math.huge), options)
end

---Strikes the foe that its chase has reached, and recovers.
---@param me gridpath.Agent
---@param my gridpath.Fighter
function fight.attack(me, my)
  fight.strike(me, my, agent.last_met(me))
  fight.recover(me, my)
end

---For states that are functions: one that recovers, and then passes on.
---@param next_state string
---@param longest number?
---@return gridpath.State
function fight.recovery(next_state, longest)
  return function(me, my)
    fight.recover(me, my, longest)
    return next_state
  end
end

---@param me gridpath.Agent
---@param my gridpath.Fighter
---@param x integer?
---@param y integer?
function fight.remember(me, my, x, y)
  my.spot, my.seen_at, my.keeps_sight = x and { x, y } or my.spot, me.world:time(), nil
end

---Walks to where it last knew of a foe, unless it has just done so.
---@param me gridpath.Agent
---@param my gridpath.Fighter
---@param options table
---@return boolean walks
function fight.approach(me, my, options)
  if my.walked_to == my.spot and WALK_IS_OVER[me:outcome()] then
    return false
  end
  my.walked_to = my.spot
  me:go_to(my.spot[1], my.spot[2], options)
  return true
end

---Goes to where it last knew of a foe, and waits there. So many seconds after that sighting, or where
---its leash forbids, it ends with "given_up".
---@param me gridpath.Agent
---@param my gridpath.Fighter
---@param seconds number
---@param options table
function fight.track(me, my, seconds, options)
  if my.keeps_sight then
    fight.remember(me, my, me:last_seen(my.foe))
  end
  local left = my.spot and fight.seconds_until(me, (my.seen_at or 0) + seconds) or 0
  options.timeout = math.min(options.timeout or left, left)
  if left == 0 or not body.is_on_leash(me, my, my.spot, 0) then
    me:stop "given_up"
  elseif not fight.approach(me, my, options) then
    me:wait(options)
  end
end

return fight
