# An hour of a game with a thousand agents, and thousands of small games that load and roll back.
need lua5.4 "${BUILD_PACKAGES[@]}"
build build gridpath_module
with_module build lua5.4 tests/soak.lua
with_module build lua5.4 tests/saved_games.lua
with_module build lua5.4 tests/small_scenes.lua 1 10000
