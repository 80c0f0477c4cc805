# The specs on Lua 5.3 and LuaJIT, and the examples on 5.5, where busted does not start.
need lua5.3 liblua5.3-dev luajit libluajit-5.1-dev "${TEST_PACKAGES[@]}"
build build/5.3 gridpath_module -DGRIDPATH_LUA=5.3
specs build/5.3 lua5.3
with_module build/5.3 lua5.3 tests/pinned_scene.lua
build build/jit gridpath_module -DGRIDPATH_LUA=jit
specs build/jit luajit
specs build/jit luajit --run=free --exclude-tags cells,slow
with_module build/jit luajit tests/pinned_scene.lua

need_conda lua5.5 lua=5.5
build build/5.5 gridpath_module -DGRIDPATH_LUA=5.5 -DGRIDPATH_LUA_INCLUDE_DIR="$PWD/build/tools/lua5.5/include"
play_examples build/5.5 build/tools/lua5.5/bin/lua
with_module build/5.5 build/tools/lua5.5/bin/lua tests/pinned_scene.lua
