local body = require "gridpath.behaviours.body"
local settings = require "gridpath.behaviours.settings"

---For states that are functions: a first one, which checks the options, and fills in their defaults.
---@param defaults table `false` stands for an option with no default
---@param required string the name of an option that must be given
---@param next_state string
---@param notes { post: boolean?, facing: boolean? }? what to note in `my`, to go back to
---@return gridpath.State
return function(defaults, required, next_state, notes)
  notes = notes or {}
  return function(me, my)
    for name, value in pairs(settings(my, defaults, required)) do
      my[name] = value
    end
    my.post = notes.post and body.place(me) or nil
    my.facing = notes.facing and { me:facing() } or nil
    return next_state
  end
end
