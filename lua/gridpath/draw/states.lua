-- A script of states as a state diagram in Mermaid's language.
local check = require "gridpath.check"
local core = require "gridpath.core"
local scripts = require "gridpath.scripts"

local KEYWORDS =
  " accdescr acctitle as class classdef click default end hide href note root scale state statediagram style "

---Spells out as entity codes whatever Mermaid might take for its own syntax. It takes the word
---"direction" for a command wherever that stands.
---@param text string
---@return string
local function escaped(text)
  local function code(character)
    return "#" .. character:byte() .. ";"
  end
  local safe = text:gsub("[^0-9A-Za-z_. \128-\255]", code):gsub("\194([\128-\159])", code)
  safe = safe
    :gsub("^[ _]", code)
    :gsub("[ _]$", code)
    :gsub("([dD])(%a%a%a%a%a%a%a%a)", function(first, rest)
      return rest:lower() == "irection" and code(first) .. rest or nil
    end)
  return safe == "" and "#32;" or safe
end

---A state's name is its id, where Mermaid allows that.
---@param names string[]
---@param lines string[] gains a declaration for each of the others
---@return table<string, string>
local function declare(names, lines)
  local ids = {}
  for i, name in ipairs(names) do
    local is_plain = name:find "^[A-Za-z][0-9A-Za-z_]*$"
      and escaped(name) == name
      and not name:find "^s%d+$"
      and not KEYWORDS:find(" " .. name:lower() .. " ", 1, true)
    ids[name] = is_plain and name or "s" .. i
    lines[#lines + 1] = not is_plain and ('  state "%s" as s%d'):format(escaped(name), i) or nil
  end
  return ids
end

---An arrow for each outcome that names a state, or else the state alone.
---@param from string
---@param on table<string, gridpath.Transition>
---@param ids table<string, string>
---@param lines string[]
local function add_arrows(from, on, ids, lines)
  local before = #lines
  for _, outcome in ipairs(check.sorted_keys(on)) do
    local to = ids[on[outcome]]
    lines[#lines + 1] = to and ("  %s --> %s: %s"):format(from, to, escaped(outcome))
  end
  lines[#lines + 1] = #lines == before and "  " .. from or nil
end

---Its states, with the transitions that are names.
---@param script function made by `gridpath.states`, or a ready behaviour
---@return string
return function(script)
  local machine = scripts.tables[script] or scripts.functions[script]
  if not machine then
    check.fail("the script must be made by gridpath.states, not %s", core.describe(script))
  end
  local names, lines = check.sorted_keys(machine.states), { "stateDiagram-v2" }
  local ids = declare(names, lines)
  lines[#lines + 1] = "  [*] --> " .. ids[machine.start]
  for _, name in ipairs(names) do
    add_arrows(ids[name], scripts.tables[script] and machine.states[name].on or {}, ids, lines)
  end
  return table.concat(lines, "\n")
end
