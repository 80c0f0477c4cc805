-- The agent methods that a user's field can shadow, as plain functions that always work.
require "gridpath.awaiting"

local methods = {}
for name, method in pairs(require("gridpath.core").methods.soft_agent) do
  methods[name] = method
end

return methods --[[@as gridpath.Agent]]
