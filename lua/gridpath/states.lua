-- Scripts as state machines.
local check = require "gridpath.check"
local core = require "gridpath.core"
local scripts = require "gridpath.scripts"

-- States that keep passing to each other, and give no order, must not hang the game.
local MOST_AT_ONE_MOMENT = 1000

local time = core.methods.world.time

---Gives the next state's name, or nil to end the script.
---@alias gridpath.State fun(me: gridpath.Agent, my: table): string?

---@param definition table<string, gridpath.State|string>
---@return table<string, gridpath.State> states
---@return string names
local function read_states(definition)
  local states, names = {}, {}
  for name, state in pairs(check.type(definition, "the states", "table")) do
    if name ~= "start" then
      check.type(name, "a state's name", "string")
      states[name] = check.type(state, "the state " .. core.describe(name), "function")
      names[#names + 1] = core.describe(name)
    end
  end
  table.sort(names)
  return states, table.concat(names, ", ")
end

---A script that runs each state in turn, from the one that `start` names.
---@param definition table<string, gridpath.State|string>
---@return fun(me: gridpath.Agent, options: table?)
return function(definition)
  local states, names = read_states(definition)
  local start = definition.start
  if not states[start] then
    check.fail("start must name one of the states (%s), not %s", names, core.describe(start))
  end
  return function(me, options)
    local my, name = {}, start --[[@as string?]]
    for key, value in pairs(check.optional(options, "options", "table") or {}) do
      my[key] = value
    end
    local world, moment, count = core.own(me).place, nil, 0
    while name and me:exists() do
      scripts.enter_state(me, name)
      local chosen = states[name](me, my)
      if chosen ~= nil and not states[chosen] then
        local format = "the state %s returned %s, but the states are %s"
        check.fail(format, core.describe(name), core.describe(chosen), names)
      end
      local now = me:exists() and time(world)
      name, moment, count = chosen, now, now == moment and count + 1 or 0
      if count >= MOST_AT_ONE_MOMENT then
        count = 0
        coroutine.yield()
      end
    end
  end
end
