-- What the readers of editors' files share: the files that a map refers to, and the names of walls.
local check = require "gridpath.check"
local core = require "gridpath.core"

local files = {}

local WALL_NAMES = { collidable = true, solid = true }
for _, name in ipairs { "wall", "collision", "collide", "obstacle" } do
  WALL_NAMES[name], WALL_NAMES[name .. "s"] = true, true
end

---A name as it is compared: in lower case, and without white space round it.
---@param name string
---@return string
function files.plain_name(name)
  return name:lower():match "^%s*(.-)%s*$"
end

---Whether a layer or a value of that name blocks.
---@param name any
---@return boolean
function files.names_walls(name)
  return type(name) == "string" and WALL_NAMES[files.plain_name(name)] or false
end

---How to get a table from a string that holds a file's name or its text.
---@param text string
---@return string
local function advice(text)
  local start, extension = text:match "^[\239\187\191%s]*(.?)", text:lower():match "^[^\n]*%.(%a+)$"
  if start == "<" or extension == "tmx" or extension == "tsx" or extension == "tx" then
    return "export it with `tiled --embed-tilesets --detach-templates --export-map lua map.tmx map.lua`, "
      .. 'and pass dofile "map.lua"'
  elseif extension == "lua" then
    return "pass dofile(name)"
  elseif extension then
    return 'read the file, and pass require("dkjson").decode(text), or the same from any JSON library'
  elseif start ~= "{" and text:find "return%s*{" then
    return "pass load(text)()"
  end
  return 'pass require("dkjson").decode(text), or the same from any JSON library'
end

---@param value any
---@param what string
---@return table
function files.check_table(value, what)
  if type(value) == "string" then
    check.fail("%s must be a file's table, not its name or its text; %s", what, advice(value))
  end
  return check.type(value, what, "table")
end

---In `from_tiled(dkjson.decode(text))`, the place where decoding ended comes in place of options.
---@param options any
---@param names table
---@return table
function files.check_options(options, names)
  return check.options(type(options) ~= "number" and options or nil, names)
end

---A path that is relative to a file, as one relative to that file's own starting point.
---@param file string
---@param path string
---@return string
function files.beside(file, path)
  if path:find "^[/\\]" or path:find "^%a:" then
    return path
  end
  local parts = {}
  for part in ((file:match "^.*[/\\]" or "") .. path):gmatch "[^/\\]+" do
    if part == ".." and parts[1] and parts[#parts] ~= ".." then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return (file:match "^/" or "") .. table.concat(parts, "/")
end

---A function that asks `load` once for each file, or nil without `load`.
---@param load any
---@return (fun(path: string): table)?
function files.loader(load)
  local loaded = {}
  return check.optional(load, "load", "function")
    and function(path)
      loaded[path] = loaded[path]
        or files.check_table((load(path)), "what load gives for " .. core.describe(path))
      return loaded[path]
    end
end

return files
