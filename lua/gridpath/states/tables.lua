-- Scripts whose states are tables. All that they know between two steps is data, so they save exactly.
local awaiting = require "gridpath.awaiting"
local check = require "gridpath.check"
local core = require "gridpath.core"
local read_definition = require "gridpath.states.definition"
local scripts = require "gridpath.scripts"

-- States that keep passing to each other, and give no order, must not hang the game.
local MOST_AT_ONE_MOMENT = 1000

local senses, standing_of, try_state = core.methods.soft_agent, core.standing, core.try_state

---After a step, the script waits for an order's end, yields until the next tick, or ends.
---@alias gridpath.Verdict "waits"|"yields"|"ends"

---@class gridpath.Machine
---@field start string
---@field states table<string, gridpath.ReadState>
---@field defaults table?
---@field begin fun(options: table?): gridpath.Call
---@field step fun(me: gridpath.Agent, mind: gridpath.Call, call: gridpath.Call, ...: any): gridpath.Verdict
---@field option_list string the names of its options, by which a load tells the new ones
---@field prepare fun(my: table)? checks and tidies `my` for the start

---What the script is to hear of its order's end, or nothing if an await goes on.
---@param me gridpath.Agent
---@param call gridpath.Call
---@param outcome string?
---@param ... any
---@return string? outcome
---@return any ...
local function hear(me, call, outcome, ...)
  local stops = call.stops
  if stops and (not outcome or outcome == "replaced" or outcome == stops[1]) then
    call.stops = stops[2] and stops or nil
    return table.remove(stops, 1)
  elseif call.is_awaiting then
    return awaiting.conclude(me, call, outcome, ...)
  end
  return outcome, ...
end

---For an order that has ended before the `enter` that gave it.
---@param me gridpath.Agent
---@return gridpath.Outcome? outcome
---@return any ...
local function results_of(me)
  local outcome = me:outcome()
  if outcome == "heard" then
    return outcome, senses.last_heard(me)
  end
  return outcome, outcome == "spotted" and senses.last_met(me) or nil
end

---@param machine gridpath.Machine
---@param mind gridpath.Call
---@param name any
local function choose(machine, mind, name)
  if not machine.states[name] then
    local format = "the state %s returned %s, but the states are %s"
    local names = check.list(check.sorted_keys(machine.states))
    check.fail(format, core.describe(mind.state), core.describe(name), names)
  end
  mind.state, mind.is_due = name, true
end

---@param machine gridpath.Machine
---@param me gridpath.Agent
---@param mind gridpath.Call
---@param outcome string?
---@param ... any
local function follow(machine, me, mind, outcome, ...)
  if outcome then
    local on = machine.states[mind.state].on
    local name = on[outcome] or on.any ---@type any
    if type(name) == "function" then
      name = name(me, mind.my, outcome, ...)
    end
    choose(machine, mind, name or machine.start)
  end
end

---Enters the state that is due. It gives no verdict if another is due then.
---@param machine gridpath.Machine
---@param me gridpath.Agent
---@param mind gridpath.Call
---@param call gridpath.Call
---@return gridpath.Verdict?
local function enter(machine, me, mind, call)
  local state = machine.states[mind.state]
  if not try_state(me, state.shown) then
    return standing_of(me) == "retired" and "ends" or "waits"
  elseif call.is_awaiting then
    awaiting.forget(me, call)
  end
  mind.is_due = nil
  local chosen = state.enter and state.enter(me, mind.my)
  local standing = standing_of(me)
  if standing == "retired" then
    return "ends"
  elseif call.is_awaiting and standing == "ordered" and me:order() ~= "await" then
    awaiting.forget(me, call)
  end
  if chosen then
    choose(machine, mind, chosen)
  elseif standing == "overruled" or standing == "ordered" and not call.stops then
    return "waits"
  elseif call.stops then
    follow(machine, me, mind, hear(me, call))
  elseif standing == "finished" then
    follow(machine, me, mind, hear(me, call, results_of(me)))
  else
    return "ends"
  end
end

---@param machine gridpath.Machine
---@param me gridpath.Agent
---@param mind gridpath.Call has `state` and `my`
---@param call gridpath.Call the agent's; the same, unless another script has called this one
---@param ... any the outcome of its order, and what goes with that
---@return gridpath.Verdict
local function step(machine, me, mind, call, ...)
  if not mind.is_due then
    follow(machine, me, mind, hear(me, call, ...))
  end
  for _ = 1, MOST_AT_ONE_MOMENT do
    local verdict = not mind.is_due and "waits" or enter(machine, me, mind, call)
    if verdict == "ends" then
      core.drop_order(me)
    end
    if verdict then
      return verdict
    end
  end
  core.drop_order(me)
  return "yields"
end

---Plays the states to their end inside a plain script.
---@param machine gridpath.Machine
---@param me gridpath.Agent
---@param mind gridpath.Call
---@param call gridpath.Call
---@param ... any
local function play_inside(machine, me, mind, call, ...)
  core.begin_step(me, coroutine.running())
  call.is_hosting = true
  local ok, verdict = pcall(step, machine, me, mind, call, ...)
  core.end_step(me, verdict == "waits" and ok, true)
  if ok and verdict ~= "ends" then
    return play_inside(machine, me, mind, call, coroutine.yield())
  end
  call.is_hosting, call.stops = nil, nil
  if not ok then
    error(verdict, 0)
  end
end

---@param definition gridpath.States
---@return fun(me: gridpath.Agent, options: table?)
return function(definition)
  local machine = { start = definition.start }
  machine.states, machine.defaults = read_definition(definition)
  machine.option_list = check.list(check.sorted_keys(machine.defaults or {}))

  local function script(me, options)
    if not core.can_wait(me) then
      check.fail "only the agent's own plain script can call states; use agent:run(script, options)"
    end
    return play_inside(machine, me, machine.begin(options), core.own(me)[core.keys.call] or {})
  end

  function machine.begin(options)
    local my = check.settings(options, machine.defaults)
    if machine.prepare then
      machine.prepare(my)
    end
    return { script = script, state = machine.start, my = my, is_due = true }
  end

  function machine.step(...)
    return step(machine, ...)
  end

  scripts.tables[script] = machine
  return script
end
