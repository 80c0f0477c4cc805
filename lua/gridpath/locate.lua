-- Lets `require` find the rest of gridpath, wherever its folder has been dropped.
local love = rawget(_G, "love")

local CORE = "gridpath.core"
local EXTENSIONS = { Windows = ".dll", OSX = ".dylib" }

---The files of a copy such as "libs.gridpath" still ask for each other by their plain names.
---@param name string
local function add_alias(name)
  table.insert(rawget(package, "searchers") or rawget(package, "loaders"), 2, function(module)
    local part = module ~= CORE and module:match "^gridpath(%..+)"
    return part and function()
      return require(name .. part)
    end or nil
  end)
end

---@param file string
---@return boolean is_there
local function preload(file)
  local handle = io.open(file, "rb")
  if not handle then
    return false
  end
  handle:close()
  package.preload[CORE] = assert(package.loadlib(file, "luaopen_gridpath_core"))
  return true
end

---No system loads a library from inside an archive, so LÖVE gets a copy in the save directory.
---@param file string
---@param extension string
local function unpack_core(file, extension)
  local filesystem, data = love.filesystem, require "love.data"
  local bytes = assert(filesystem.read(file))
  local folder = "gridpath-" .. data.encode("string", "hex", data.hash("md5", bytes))
  local copy = folder .. "/gridpath/core" .. extension
  require("love.thread").getChannel(CORE):performAtomic(function() -- threads may come all at once
    if filesystem.read(copy) ~= bytes then
      filesystem.createDirectory(folder .. "/gridpath")
      assert(filesystem.write(copy, bytes))
    end
    if not filesystem.getCRequirePath():find(folder, 1, true) then
      filesystem.setCRequirePath(folder .. "/??;" .. filesystem.getCRequirePath())
    end
  end)
end

local function find_core_in_love()
  local folder = debug.getinfo(1, "S").source:match "^@(.-)locate%.lua$" or ""
  local extension = EXTENSIONS[require("jit").os] or ".so"
  local file = folder .. "core" .. extension
  local place = love.filesystem.getRealDirectory(file)
  if place and not preload(place .. "/" .. file) then
    unpack_core(file, extension)
  end
end

---@param name string
local function find_core_beside(name)
  local own = rawget(package, "searchpath")(name .. ".locate", package.path)
  if own then
    preload((own:gsub("locate%.lua$", package.config:find "^\\" and "core.dll" or "core.so")))
  end
end

---A core that lies beside these files comes before one on `package.cpath`.
---@param name string by which the folder was required
return function(name)
  if name ~= "gridpath" then
    add_alias(name)
  end
  if package.preload[CORE] or package.loaded[CORE] then
    return
  elseif love and love.filesystem then
    find_core_in_love()
  end
  if not package.preload[CORE] then
    find_core_beside(name)
  end
end
