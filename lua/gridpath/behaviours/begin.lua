local body = require "gridpath.behaviours.body"
local settings = require "gridpath.behaviours.settings"

---A first state, which checks the options, fills in their defaults and notes where the agent is.
---@param defaults table `false` stands for an option with no default
---@param required string the name of an option that must be given
---@param next_state string
---@return gridpath.State
return function(defaults, required, next_state)
  return function(me, my)
    for name, value in pairs(settings(my, defaults, required)) do
      my[name] = value
    end
    my.post, my.facing = body.place(me), { me:facing() }
    return next_state
  end
end
