local check = require "gridpath.check"

---The options of a plain script, with their defaults filled in. A misspelt option is an error.
---@generic T
---@param options T
---@param defaults table `false` stands for an option with no default
---@param needed string? the name of an option that must be given
---@return T
return function(options, defaults, needed)
  local settings = check.settings(check.type(options, "options", "table"), defaults)
  for name in pairs(defaults) do
    settings[name] = settings[name] or options[name]
  end
  if needed and not settings[needed] then
    check.fail("this behaviour needs the option %s", needed)
  end
  return settings
end
