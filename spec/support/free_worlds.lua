-- A helper for busted that makes free movement the default, so that the same specs test both kinds.
local gridpath = require "gridpath"

local new_world = gridpath.world

function gridpath.world(grid, options)
  if options ~= nil and type(options) ~= "table" then
    return new_world(grid, options) -- for its error
  end
  local all = { movement = "free" }
  for name, value in pairs(options or {}) do
    all[name] = value
  end
  return new_world(grid, all)
end

require("spec.support.scene").is_free = true
