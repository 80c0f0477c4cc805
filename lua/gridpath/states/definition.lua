-- Reads and checks the definition of table states.
local check = require "gridpath.check"
local core = require "gridpath.core"

local describe = core.describe
local RESERVED = { start = true, on = true, options = true }

---The next state's name, or a function that gives it. With no name, `start` follows.
---@alias gridpath.Transition string|fun(me: gridpath.Agent, my: table, outcome: string, ...: any): string?

---@class gridpath.TableState
---@field enter? fun(me: gridpath.Agent, my: table): string? gives an order, or the next state's name
---@field on? table<string, gridpath.Transition> by the order's outcome, or `any`

---@class gridpath.States
---@field start string
---@field on? table<string, gridpath.Transition> for every state
---@field options? table the defaults of `my`; `run` then rejects any other option
---@field [string] gridpath.TableState

---@class gridpath.ReadState: gridpath.TableState
---@field on table<string, gridpath.Transition> with the top-level ones that it does not override

---@param on any
---@param owner string
---@param states table<string, any>
---@param into table<string, gridpath.Transition>
local function read_transitions(on, owner, states, into)
  for outcome, transition in pairs(check.optional(on, owner, "table") or {}) do
    check.type(outcome, "an outcome in " .. owner, "string")
    if type(transition) ~= "function" and not states[transition] then
      local format = "%s leads from %s to %s, but the states are %s"
      local names = check.list(check.sorted_keys(states))
      check.fail(format, owner, describe(outcome), describe(transition), names)
    end
    into[outcome] = transition
  end
end

---@param name string
---@param definition gridpath.States
---@param states table<string, any>
---@return gridpath.ReadState
local function read_state(name, definition, states)
  local given, title = definition[name], "the state " .. describe(name)
  for key in pairs(check.type(given, title .. ", like the one that starts,", "table")) do
    if key ~= "enter" and key ~= "on" then
      check.fail('%s has the key %s; use "enter" or "on"', title, describe(key))
    end
  end
  local enter, on = check.optional(given.enter, "enter in " .. title, "function"), {}
  read_transitions(definition.on, "the top-level on", states, on)
  read_transitions(given.on, "on in " .. title, states, on)
  return { enter = enter, on = on }
end

---@param definition gridpath.States
---@return table<string, gridpath.ReadState> states
---@return table? defaults
return function(definition)
  local states = {}
  for name in pairs(definition) do
    states[check.type(name, "a state's name", "string")] = not RESERVED[name] or nil
  end
  if not states[definition.start] then
    local names = check.list(check.sorted_keys(states))
    check.fail("start must name one of the states (%s), not %s", names, describe(definition.start))
  end
  for name in pairs(states) do
    states[name] = read_state(name, definition, states)
  end
  return states, definition.options ~= nil and check.settings(definition.options) or nil
end
