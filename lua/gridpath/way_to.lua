-- Finds where a value that can't be saved is held, for the error message.
local core = require "gridpath.core"

local keys = core.keys
local NOT_A_FIELD = {
  [keys.world] = true,
  [keys.done] = true,
  [keys.call] = true,
  [keys.machine] = true,
  [keys.my] = true,
  [keys.answer] = true,
}
local PRIVATE = { [keys.stop_when] = "stop_when", team = "team", profile = "profile" }

---@param key any
---@return string
local function as_index(key)
  local is_name = type(key) == "string" and #key <= 40 and key:find "^[%a_][%w_]*$"
  return is_name and "." .. key or "[" .. core.describe(key) .. "]"
end

---@param agent gridpath.Agent
---@param name string
---@param visit fun(value: any, way: string)
local function visit_agent(agent, name, visit)
  local own = core.own(agent)
  for key, value in next, own do
    local is_stale = key == keys.stop_when and not agent:order()
    if not NOT_A_FIELD[key] and not is_stale then
      visit(key, "a key among the fields of " .. name)
      local field = "field " .. as_index(key):gsub("^%.", "")
      visit(value, name .. "'s " .. (PRIVATE[key] or field))
    end
  end
  local call = own[keys.call] or { script = own[keys.machine], my = own[keys.my], count = 0 }
  visit(call.script, name .. "'s script")
  visit(call.my, own[keys.state] and name .. "'s my" or "argument 1 of " .. name .. "'s script")
  visit(own[keys.answer], "the answer to " .. name .. "'s await")
  for i = 1, call.count do
    visit(call[i], ("argument %d of %s's script"):format(i, name))
  end
end

---The shortest way to it, as in `agent 3's field sprite`. Agents count as `world:agents()` lists them.
---@param culprit any
---@param world gridpath.World
---@param root gridpath.SavedRoot
---@param names table<any, string> of the known values, which are not looked into
---@return string
return function(culprit, world, root, names)
  local ways, queue = {}, {}
  local function visit(value, way)
    if value ~= nil and value == value and not ways[value] then
      ways[value], queue[#queue + 1] = way, value
    end
  end
  for i, agent in ipairs(world:agents()) do
    visit(agent, "agent " .. i)
  end
  visit(root.extra, "extra")
  for _, team in pairs(root.teams) do
    visit(team, "a team")
  end
  local next_index = 1
  while not ways[culprit] and next_index <= #queue do
    local value = queue[next_index]
    if core.type(value) == "agent" and core.own(value)[keys.world] == world then
      visit_agent(value, ways[value], visit)
    elseif type(value) == "table" and not names[value] then
      for key, item in next, value do
        visit(key, "a key in " .. ways[value]:sub(1, 200))
        visit(item, ways[value]:sub(1, 200) .. as_index(key))
      end
    end
    next_index = next_index + 1
  end
  return ways[culprit] or "a removed agent's field"
end
