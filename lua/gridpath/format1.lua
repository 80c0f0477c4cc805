-- Brings the values of a save of format 1 up to date.
local behaviours = require "gridpath.behaviours"
local core = require "gridpath.core"

local keys = core.keys

local format1 = {}

-- An agent's private values lay under the names of its methods.
local RENAMED = {
  order = keys.call,
  run = keys.state,
  stop = keys.stop_when,
  outcome = keys.outcome,
  sees = keys.met,
}

-- A ready behaviour goes on in the state that now gives its order. That is its old state up to the
-- dot, but for these.
local NEW_STATES = {
  [behaviours.guard] = { chase = "chase.track", ["chase.track"] = "chase.track" },
  [behaviours.hunter] = {},
  [behaviours.pack] = { hunt = "hunt.track", ["hunt.track"] = "hunt.track" },
  [behaviours.archer] = { shoot = "recover" },
  [behaviours.coward] = { ["cornered.hide"] = "cornered.hide" },
  [behaviours.companion] = {},
}
local WATCHFUL = { ["chase.attack"] = true, ["hunt.attack"] = true, recover = true }

---@param call gridpath.Call
---@param my table
local function migrate_behaviour(call, my)
  my.keeps_sight = WATCHFUL[call.state] and (my.spot or call.state ~= "recover") and true or nil
  my.foe = call.state == "recover" and my.keeps_sight and my.foe or nil
  my.duty, my.shown, my.plan, my.chase, my.searched, my.threat = my.shown, nil, nil, nil, nil, nil
  if type(my.post) == "table" and type(my.facing) == "table" then
    my.post.dx, my.post.dy, my.facing = my.facing[1], my.facing[2], nil
  end
  call.state = NEW_STATES[call.script][call.state] or call.state:match "^[^.]*"
end

---@param root gridpath.SavedRoot
---@param owns table[] each agent's own table
---@param drafts userdata
---@return integer team_count
function format1.migrate(root, owns, drafts)
  for i, own in ipairs(owns) do
    for old, new in pairs(RENAMED) do
      own[new], own[old] = own[old], nil
    end
    local call = type(own[keys.call]) == "table" and own[keys.call] or {}
    own[keys.answer], call.answer = call.answer, nil
    if NEW_STATES[call.script] and type(call.state) == "string" and type(call.my) == "table" then
      migrate_behaviour(call, call.my)
      core.disown_second_order(drafts, i)
    end
  end
  local team_count = 0
  while root.teams[team_count + 1] ~= nil do
    team_count = team_count + 1
  end
  return team_count
end

return format1
