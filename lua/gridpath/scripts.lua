-- Agents' scripts. Each is a coroutine, which its orders suspend and a tick resumes.
local check = require "gridpath.check"
local core = require "gridpath.core"

local scripts = {}

local agent_methods = core.methods.agent
local exists, remove = agent_methods.exists, agent_methods.remove
local resume, status = coroutine.resume, coroutine.status
local unpack = rawget(table, "unpack") or rawget(_G, "unpack")
local close_coroutine = rawget(coroutine, "close") -- Lua 5.4 has it, with to-be-closed variables

---What the Lua layer keeps for a world, in the world's own table.
---@class gridpath.WorldState
---@field agents (gridpath.Agent|false)[]
---@field asking gridpath.Agent[]
---@field outcomes table<integer, string>
---@field scripts table<gridpath.Agent, thread>
---@field starting table agents, each followed by its script, to resume when the next tick starts
---@field handlers table<string, table[]>
---@field failures table agents, each followed by a message
---@field on_error fun(agent: gridpath.Agent, message: string)?

---@param problem any
---@return string
function scripts.message_of(problem)
  local ok, message = pcall(tostring, problem)
  return ok and type(message) == "string" and message
    or "an error that is " .. core.describe(problem)
end

---Keeps an error for the end of the tick.
---@param state gridpath.WorldState
---@param agent gridpath.Agent
---@param message string
function scripts.report(state, agent, message)
  local failures = state.failures
  local count = #failures
  failures[count + 1], failures[count + 2] = agent, message
end

---@param state gridpath.WorldState
---@param agent gridpath.Agent
---@param script thread
---@param has_failed boolean?
local function dispose(state, agent, script, has_failed)
  if state.scripts[agent] == script then
    state.scripts[agent] = nil
  end
  core.unbind(agent, script)
  if close_coroutine then
    local ok, problem = close_coroutine(script)
    if not ok and not has_failed then
      scripts.report(state, agent, scripts.message_of(problem))
    end
  end
end

---@param state gridpath.WorldState
---@param agent gridpath.Agent
---@param script thread
local function start_next_tick(state, agent, script)
  local starting = state.starting
  local count = #starting
  starting[count + 1], starting[count + 2] = agent, script
end

---Runs a script until its next order.
---@param state gridpath.WorldState
---@param agent gridpath.Agent
---@param script thread
---@param ... any what its last order returns
function scripts.resume(state, agent, script, ...)
  local ok, result = resume(script, ...)
  if not ok then
    scripts.report(state, agent, core.traceback(scripts.message_of(result), script))
    dispose(state, agent, script, true)
  elseif state.scripts[agent] ~= script or status(script) == "dead" then
    dispose(state, agent, script)
  elseif not core.awaits(agent) then
    start_next_tick(state, agent, script)
  end
end

---Starts new scripts, and those that yielded without an order.
---@param state gridpath.WorldState
function scripts.start(state)
  local starting = state.starting
  state.starting = {}
  for i = 1, #starting, 2 do
    local agent, script = starting[i], starting[i + 1]
    if state.scripts[agent] == script and core.bind(agent, script) then
      scripts.resume(state, agent, script)
    end
  end
end

-- A script that is running just now is disposed of when it next yields.
---@param agent gridpath.Agent
---@return gridpath.WorldState
function scripts.cancel(agent)
  local state = core.retire(agent)
  local script = state.scripts[agent]
  state.scripts[agent] = nil
  if script and status(script) == "suspended" then
    dispose(state, agent, script)
  end
  return state
end

---@param agent gridpath.Agent
---@param behaviour function?
---@param ... any
function agent_methods.run(agent, behaviour, ...)
  agent_methods.cell(agent) -- raises if it is no living agent
  check.optional(behaviour, "the script", "function")
  local count, arguments = select("#", ...), { ... }
  local script = behaviour
    and coroutine.create(function()
      return behaviour(agent, unpack(arguments, 1, count))
    end)
  local state = scripts.cancel(agent)
  if script and exists(agent) then
    start_next_tick(state, agent, script)
    state.scripts[agent] = script
  end
end

-- The script goes first, so that what it closes can still read its agent.
---@param agent gridpath.Agent
function agent_methods.remove(agent)
  if exists(agent) then
    scripts.cancel(agent)
    remove(agent)
  end
end

return scripts
