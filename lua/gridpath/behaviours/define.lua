local check = require "gridpath.check"
local scripts = require "gridpath.scripts"
local states = require "gridpath.states"

-- Beside the options, only these outlast a load into a state that the behaviour no longer has.
local LASTING = { post = true, ready_at = true }

---As `gridpath.states`, with the options that all behaviours take. An option that is false is nil.
---@param needed string the option that `run` must be given
---@param definition gridpath.States
---@return fun(me: gridpath.Agent, options: table)
return function(needed, definition)
  local options, defaults = definition.options or {}, {}
  definition.options = options
  options[needed], options.cooldown, options.on_attack = false, options.cooldown or 1, false
  for name, default in pairs(options) do
    defaults[name] = default or nil
  end
  local script = states(definition)
  local machine = scripts.tables[script]
  machine.metatable = { __index = defaults }
  function machine.prepare(my)
    for name, value in pairs(setmetatable(my, machine.metatable)) do
      local is_kept = options[name] ~= nil and value ~= options[name] or LASTING[name]
      my[name] = is_kept and value or nil
    end
    if not my[needed] then
      check.fail("this behaviour needs the option %s", needed)
    end
  end
  return script
end
