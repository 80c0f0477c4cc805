-- Scripts as state machines.
local check = require "gridpath.check"
local of_functions = require "gridpath.states.functions"
local of_tables = require "gridpath.states.tables"

---A script that goes from state to state. Its states are all tables, or all functions.
---@param definition gridpath.States|table<string, gridpath.State|string>
---@return fun(me: gridpath.Agent, options: table?)
return function(definition)
  local start = check.type(definition, "the states", "table")[definition.start]
  if type(start) ~= "function" and type(start) ~= "table" then
    for name, state in pairs(definition) do -- whose error lists the right names
      start = type(state) == "table" and name ~= "on" and name ~= "options" and state or start
    end
  end
  return (type(start) == "table" and of_tables or of_functions)(definition)
end
