-- The methods of agents that a field of the same name hides, as plain functions.
require "gridpath.scripts"

local methods = {}
for name, method in pairs(require("gridpath.core").methods.soft_agent) do
  methods[name] = method
end

return methods --[[@as gridpath.Agent]]
