-- Checks for the arguments that the Lua layer reads itself.
local core = require "gridpath.core"

local check = {}

---Raises an error at the line that called into gridpath.
---@param format string
---@param ... any
function check.fail(format, ...)
  core.fail(format:format(...))
end

---@generic T
---@param value T
---@param name string
---@param kind string a Lua type, or one of gridpath's such as "grid"
---@return T
function check.type(value, name, kind)
  if type(value) ~= kind and core.type(value) ~= kind then
    local article = kind:find "^[aeiou]" and "an" or "a"
    check.fail("%s must be %s %s, not %s", name, article, kind, core.describe(value))
  end
  return value
end

---@generic T
---@param value T
---@param name string
---@param kind string
---@return T
function check.optional(value, name, kind)
  if value == nil then
    return value
  end
  return check.type(value, name, kind)
end

---@param options table?
---@param names string[]
---@return table
function check.options(options, names)
  core.check_options(options, names)
  return options or {}
end

---Raises unless something holds of a save's values.
---@param is_valid any
function check.saved(is_valid)
  if not is_valid then
    check.fail "the save is damaged: it holds a value that is impossible or past a limit"
  end
end

---A copy of the options with their defaults. It rejects an option that has none.
---@param options table?
---@param defaults table? nil allows any option
---@return table
function check.settings(options, defaults)
  local settings = {}
  for name, value in pairs(defaults or settings) do
    settings[name] = value
  end
  for name, value in pairs(check.optional(options, "options", "table") or {}) do
    if defaults and defaults[name] == nil then
      local names = check.list(check.sorted_keys(defaults))
      check.fail("there is no option %s; use %s", core.describe(name), names)
    end
    settings[name] = value
  end
  return settings
end

---@param set table<string, any>
---@return string[]
function check.sorted_keys(set)
  local keys = {}
  for key in pairs(set) do
    keys[#keys + 1] = tostring(key)
  end
  table.sort(keys, core.precedes)
  return keys
end

---Values for a message, each quoted and safe to print.
---@param values any[]
---@return string
function check.list(values)
  local shown = {}
  for i, value in ipairs(values) do
    shown[i] = core.describe(value)
  end
  return #shown > 0 and table.concat(shown, ", ") or "none"
end

return check
