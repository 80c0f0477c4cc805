-- The order to stand until the host has an answer.
local check = require "gridpath.check"
local core = require "gridpath.core"

local awaiting = {}

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")
local ANSWER, AWAITED = core.keys.answer, core.keys.done

---@param outcome string?
---@param answer table?
---@param ... any
---@return any ...
local function results(outcome, answer, ...)
  if outcome == "done" and answer then
    return outcome, unpack(answer, 1, answer.n)
  end
  return outcome, ...
end

---@param agent gridpath.Agent
---@param start fun(done: fun(...))
---@param options gridpath.OrderOptions?
---@return any ...
function core.methods.soft_agent.await(agent, start, options)
  local in_script, was_saved, returns_at_once = core.check_await(agent, options)
  check.type(start, "start", "function")
  local notes = in_script and core.own(agent) or {} -- only a script hears the answer
  local answer, pending = was_saved and notes[ANSWER] or nil, { options = options }
  local function done(...)
    answer = answer or { n = select("#", ...), ... }
    local own = core.own(agent)
    if own[AWAITED] == pending then
      own[AWAITED], notes[ANSWER] = nil, answer
      core.answer(agent)
    end
  end
  if not was_saved then
    start(done)
  end
  local outcome, a, b
  repeat
    core.own(agent)[AWAITED], notes[ANSWER] = not answer and pending or nil, answer or false
    outcome, a, b = core.await(agent, options, answer ~= nil, outcome ~= nil)
    outcome = outcome == "replaced" and was_saved and not answer and "stopped" or outcome
  until outcome ~= "replaced"
  if not returns_at_once then
    awaiting.forget(notes)
  end
  return results(outcome, answer, a, b)
end

---From now on, `done` comes too late.
---@param own table the agent's
function awaiting.forget(own)
  own[AWAITED], own[ANSWER] = nil, nil
end

---How the await of table states has ended. It gives nothing if that was only suspended, and goes on.
---@param agent gridpath.Agent
---@param own table
---@param outcome string?
---@param ... any
---@return any ...
function awaiting.conclude(agent, own, outcome, ...)
  local pending, answer = own[AWAITED], own[ANSWER]
  if outcome ~= "replaced" then
    return results(outcome, answer, ...)
  elseif pending or answer then
    return core.await(agent, pending and pending.options, answer ~= false, true)
  end
  return "stopped" -- a load has lost its `done`
end

return awaiting
