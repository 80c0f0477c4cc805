---The options of a behaviour, with its defaults filled in. A misspelt option is an error.
---@generic T
---@param options T?
---@param defaults table `false` stands for an option with no default
---@param required string? the name of an option that must be given
---@return T
return function(options, defaults, required)
  assert(
    type(options) == "table",
    "a behaviour needs its options, as in agent:run(behaviour, { ... })"
  )
  local settings, names = {}, {}
  for name, default in pairs(defaults) do
    settings[name], names[#names + 1] = default or nil, name
  end
  table.sort(names)
  for name, value in pairs(options) do
    if defaults[name] == nil then
      error(("there is no option %q; use %s"):format(tostring(name), table.concat(names, ", ")), 2)
    end
    settings[name] = value
  end
  if required and not settings[required] then
    error("this behaviour needs the option " .. required, 2)
  end
  return settings
end
