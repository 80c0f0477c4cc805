-- Scripts whose states are functions, which wait for their orders.
local check = require "gridpath.check"
local core = require "gridpath.core"
local scripts = require "gridpath.scripts"

-- States that keep passing to each other, and give no order, must not hang the game.
local MOST_AT_ONE_MOMENT = 1000

local enter_state, time = core.enter_state, core.methods.world.time

---Gives the next state's name, or nil to end the script.
---@alias gridpath.State fun(me: gridpath.Agent, my: table): string?

---@param definition table<string, gridpath.State|string>
---@return table<string, gridpath.State> states
---@return string names
local function read_states(definition)
  local states, names = {}, {}
  for name, state in pairs(definition) do
    if name ~= "start" then
      check.type(name, "a state's name", "string")
      states[name] = check.type(state, "the state " .. core.describe(name), "function")
      names[#names + 1] = core.describe(name)
    end
  end
  table.sort(names)
  return states, table.concat(names, ", ")
end

---@param call gridpath.Call
---@param start string
local function begin(call, start)
  local my = {}
  for key, value in pairs(check.optional(call[1], "options", "table") or {}) do
    my[key] = value
  end
  for i = 1, call.count do
    call[i] = nil
  end
  call.my, call.state, call.count = my, start, 0
end

---A script that runs each state in turn, from the one that `start` names.
---@param definition table<string, gridpath.State|string>
---@return fun(me: gridpath.Agent, options: table?)
return function(definition)
  local states, names = read_states(definition)
  local start = definition.start --[[@as string]]
  if not states[start] then
    check.fail("start must name one of the states (%s), not %s", names, core.describe(start))
  end

  ---@param me gridpath.Agent
  ---@param call gridpath.Call
  ---@param is_own boolean it is the agent's script itself, and not called from another script
  local function play(me, call, is_own)
    if not call.my then
      begin(call, start)
    end
    local world, moment, count, is_next = core.own(me)[core.keys.world], nil, 0, false
    while call.state and me:exists() do
      enter_state(me, call.state, is_next)
      local chosen = states[call.state](me, call.my)
      if chosen ~= nil and not states[chosen] then
        local format = "the state %s returned %s, but the states are %s"
        check.fail(format, core.describe(call.state), core.describe(chosen), names)
      end
      local now = me:exists() and time(world)
      call.state, moment, count, is_next = chosen, now, now == moment and count + 1 or 0, is_own
      if count >= MOST_AT_ONE_MOMENT and chosen then
        moment = nil
        coroutine.yield()
      end
    end
  end

  local function script(me, options)
    return play(me, { options, script = play, count = 1 }, false)
  end
  scripts.functions[script] = { start = start, states = states, play = play }
  return script
end
