rockspec_format = "3.0"
package = "gridpath"
version = "scm-1"

-- `luarocks make` builds the checkout itself. To install from a repository, put its URL here.
source = { url = "git+file://." }

description = {
  summary = "Grids, A* and agents that chase moving targets, for games",
  detailed = "A C core for exact, fast pathfinding, with monsters and companions as short Lua scripts.",
  license = "MIT",
  labels = { "game", "pathfinding" },
}

dependencies = { "lua >= 5.1, ~= 5.2, < 5.6" } -- of 5.1, only LuaJIT

build = {
  type = "cmake",
  variables = {
    BUILD_TESTING = "OFF",
    CMAKE_BUILD_TYPE = "Release",
    GRIDPATH_LUA_INCLUDE_DIR = "$(LUA_INCDIR)",
    GRIDPATH_MODULE_DIR = "$(LIBDIR)",
    GRIDPATH_SCRIPT_DIR = "$(LUADIR)",
  },
  platforms = {
    windows = { variables = { GRIDPATH_LUA_LIBRARY = "$(LUA_LIBDIR)/$(LUALIB)" } },
  },
  copy_directories = { "docs" },
}
