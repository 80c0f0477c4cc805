-- What the behaviours share: choosing a foe, keeping track of it, and striking it.
local agent = require "gridpath.methods"

local fight = {}

local INSTANT = 1e-6
local LOOK_AGAIN = 0.25 -- seconds, while it sees only foes that it leaves alone

---@class gridpath.AttackOptions
---@field on_attack? fun(me: gridpath.Agent, target: gridpath.Agent)
---@field cooldown? number seconds between attacks

---An agent's memory in a fight, beside its options.
---@class gridpath.Fighter: gridpath.AttackOptions
---@field target gridpath.Targets
---@field ready_at? number the world's time at which it may strike again
---@field foe? gridpath.Agent whom it last struck at
---@field searched? integer[] a spot that it could not get to
---@field spot? integer[] where it last saw or heard a foe
---@field seen_at? number when that was
---@field plan? table the order that it has chosen

---The timeout for an order on these targets. An order copies a list, so it is given again each
---second in case the list has changed.
---@param targets gridpath.Targets
---@return number?
function fight.recheck(targets)
  return type(targets) == "table" and targets.team == nil and 1 or nil
end

---@param me gridpath.Agent
---@param foe gridpath.Agent
function fight.face(me, foe)
  local x, y = agent.centre(me)
  local foe_x, foe_y = agent.centre(foe)
  me:face(foe_x - x, foe_y - y)
end

---@param me gridpath.Agent
---@param my gridpath.AttackOptions
---@param foe gridpath.Agent
function fight.blow(me, my, foe)
  fight.face(me, foe)
  if my.on_attack then
    my.on_attack(me, foe)
  end
end

---The seconds until it may strike again.
---@param me gridpath.Agent
---@param my gridpath.Fighter
---@return number
function fight.time_to_recover(me, my)
  local left = (my.ready_at or 0) - me.world:time()
  return left > INSTANT and left or 0
end

---Strikes, if it has recovered and the foe is still there.
---@param me gridpath.Agent
---@param my gridpath.Fighter
---@param foe gridpath.Agent
function fight.strike(me, my, foe)
  my.foe = foe
  if foe:exists() and fight.time_to_recover(me, my) == 0 then
    my.ready_at = me.world:time() + my.cooldown
    fight.blow(me, my, foe)
  end
end

---@param me gridpath.Agent
---@param my gridpath.Fighter
---@param x integer?
---@param y integer?
function fight.remember(me, my, x, y)
  my.spot, my.seen_at = x and { x, y } or my.spot, me.world:time()
end

---A state that stands until it may strike again, or for `longest` seconds, and then passes on. One
---that relies on sight keeps its eyes on the foe meanwhile.
---@param next_state string
---@param longest number?
---@return gridpath.State
function fight.recovery(next_state, longest)
  return function(me, my)
    local foe = my.spot and my.foe
    local options = (foe or my.leader) and { watch = foe, spare = my.leader } or nil
    me:wait(math.min(fight.time_to_recover(me, my), longest or math.huge), options)
    if foe and me:last_seen(foe) then
      fight.remember(me, my, me:last_seen(foe))
    end
    return next_state
  end
end

---The nearest foe in sight that it can get to, and that passes the test, if there is one.
---@param me gridpath.Agent
---@param my gridpath.Fighter
---@param test (fun(me: gridpath.Agent, my: table, foe: gridpath.Agent): boolean)?
---@return gridpath.Agent? foe
---@return boolean sees_any
function fight.choose(me, my, test)
  local seen = agent.agents_in_sight(me, my.target)
  for _, foe in ipairs(seen) do
    if agent.can_reach(me, foe) and (not test or test(me, my, foe)) then
      return foe, true
    end
  end
  return nil, #seen > 0
end

---Makes an order end when it is time to choose again.
---@param my gridpath.Fighter
---@param sees_any boolean
---@param options table
---@return table
function fight.watching(my, sees_any, options)
  local limit = sees_any and LOOK_AGAIN or fight.recheck(my.target)
  options.until_sees = not sees_any and my.target or nil
  options.timeout = limit and math.min(options.timeout or limit, limit) or options.timeout
  return options
end

---Chases the foes in sight for as long as it sees any, and strikes the one that it reaches.
---@param me gridpath.Agent
---@param my gridpath.Fighter
---@param options table for the chase
---@return gridpath.Outcome
function fight.close_in(me, my, options)
  options.lose_after, options.timeout = 0, options.timeout or fight.recheck(my.target)
  local outcome, foe = me:chase(my.target, options)
  if outcome == "gone" then
    my.spot = nil
  elseif outcome ~= "replaced" then
    fight.remember(me, my, me:last_seen())
  end
  if outcome == "arrived" then
    fight.strike(me, my, foe or my.target --[[@as gridpath.Agent]])
  end
  return outcome
end

---Stores an order for the named state to give. A load enters the current state again, so a state
---that both chose and gave its order might then choose another.
---@param my gridpath.Fighter
---@param state string made by `carry_out`
---@param ... any the order's name, and up to three arguments
---@return string state
function fight.plan(my, state, ...)
  my.plan = { ... }
  return state
end

---A state that gives the planned order, and passes on as `after` says.
---@param after string|fun(me: gridpath.Agent, my: table, outcome: string, a: any, b: any): string?
---@return gridpath.State
function fight.carry_out(after)
  return function(me, my)
    local plan = my.plan
    local outcome, a, b = me[plan[1]](me, plan[2], plan[3], plan[4])
    if plan.tracks and (outcome == "unreachable" or outcome == "blocked") then
      my.searched = my.spot
    end
    if type(after) == "string" then
      return after
    end
    return after(me, my, outcome, a, b)
  end
end

---Plans to go to where it last knew of a foe, or to wait if it is there.
---@param me gridpath.Agent
---@param my gridpath.Fighter
---@param state string made by `carry_out`
---@param options table
---@return string state
function fight.track(me, my, state, options)
  local x, y = my.spot[1], my.spot[2]
  local here_x, here_y = me:cell()
  if (here_x == x and here_y == y) or my.searched == my.spot then
    return fight.plan(my, state, "wait", options)
  end
  my.plan = { "go_to", x, y, options, tracks = true }
  return state
end

return fight
