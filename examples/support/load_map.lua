-- Opens a text map, a Moving AI map or a Tiled Lua export, whichever the file holds.
local gridpath = require "gridpath"

local HOW_TO_EXPORT = [[
this is Tiled's %s format. Export it as Lua, with File > Export As, or with
  tiled --embed-tilesets --export-map lua map.tmx map.lua]]

local MARKS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ@"

---@param name string
---@return gridpath.Grid
return function(name)
  local file, problem = io.open(name, "rb")
  if not file then
    error((tostring(problem):gsub("^.*: ", "")), 0)
  end
  local text = (file:read "*a" or error("this is a folder, not a map", 0)):gsub("^\239\187\191", "")
  file:close()
  local first = text:match "%S" or ""
  if name:lower():find "%.tmx$" or first == "<" or first == "{" then
    error(HOW_TO_EXPORT:format(first == "{" and "JSON" or "TMX"), 0)
  elseif name:lower():find "%.lua$" or text:find "^%s*return%s*{" then
    local export, fault = load(text, "=the export", "t", {})
    return (gridpath.from_tiled((export or error(fault, 0))()))
  elseif text:find "^%s*[Tt]ype%s" or text:find "^%s*[Hh]eight%s" then
    return gridpath.from_movingai(text)
  end
  return (gridpath.from_text(text, { marks = MARKS }))
end
