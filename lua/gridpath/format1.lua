-- Brings the values of a save of format 1 up to date.
local keys = require("gridpath.core").keys

local format1 = {}

-- An agent's private values lay under the names of its methods.
local RENAMED = {
  order = keys.call,
  run = keys.state,
  stop = keys.stop_when,
  outcome = keys.outcome,
  sees = keys.met,
}

---@param root gridpath.SavedRoot
---@param owns table[] each agent's own table
---@return integer team_count
function format1.migrate(root, owns)
  for _, own in ipairs(owns) do
    for old, new in pairs(RENAMED) do
      own[new], own[old] = own[old], nil
    end
  end
  local team_count = 0
  while root.teams[team_count + 1] ~= nil do
    team_count = team_count + 1
  end
  return team_count
end

return format1
