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

---An agent's pending awaits, each as `{ options }`. They differ while one from outside suspends its
---script's. A save leaves them out.
---@param own table the agent's
---@return { order: table?, script: table? }
local function pending_of(own)
  own[AWAITED] = own[AWAITED] or {}
  return own[AWAITED]
end

---@param agent gridpath.Agent
---@param start fun(done: fun(...))
---@param options gridpath.OrderOptions?
---@return any ...
function core.methods.soft_agent.await(agent, start, options)
  local in_script, was_saved, returns_at_once = core.check_await(agent, options)
  check.type(start, "start", "function")
  local own, this = core.own(agent), { options }
  local answer, pending = was_saved and own[ANSWER] or nil, pending_of(own)
  local function done(...)
    answer = answer or { n = select("#", ...), ... }
    if pending.script == this then
      own[ANSWER] = answer
    end
    if pending.order == this and core.own(agent) == own then -- a restore gives it a new table
      pending.order = nil
      core.answer(agent)
    end
  end
  if not was_saved then
    start(done)
  end
  if in_script then
    pending.script, own[ANSWER] = this, answer or false
  end
  local outcome, a, b
  repeat
    pending.order = this
    outcome, a, b = core.await(agent, options, answer ~= nil, outcome ~= nil)
    outcome = outcome == "replaced" and was_saved and not answer and "stopped" or outcome
  until outcome ~= "replaced"
  if not returns_at_once then
    awaiting.forget(own)
  end
  return results(outcome, answer, a, b)
end

---From now on, the `done` of its script's await comes too late.
---@param own table the agent's
function awaiting.forget(own)
  if own[ANSWER] ~= nil then
    own[ANSWER] = nil
  end
  if own[AWAITED] and own[AWAITED].script then
    own[AWAITED].script = nil
  end
end

---How the await of table states has ended. It gives nothing if that was only suspended, and goes on.
---@param agent gridpath.Agent
---@param own table
---@param outcome string?
---@param ... any
---@return any ...
function awaiting.conclude(agent, own, outcome, ...)
  local pending, answer = pending_of(own), own[ANSWER]
  if outcome ~= "replaced" then
    return results(outcome, answer, ...)
  elseif pending.script or answer then
    pending.order = pending.script
    return core.await(agent, pending.script and pending.script[1], answer ~= false, true)
  end
  return "stopped" -- a load has lost its `done`
end

return awaiting
