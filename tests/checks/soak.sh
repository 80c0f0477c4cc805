# An hour of a game with a thousand agents.
need lua5.4 "${BUILD_PACKAGES[@]}"
build build gridpath_module
with_module build lua5.4 tests/soak.lua
