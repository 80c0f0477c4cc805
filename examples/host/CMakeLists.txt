# A game's own project, which builds gridpath as a part of itself.
cmake_minimum_required(VERSION 3.18)
project(host LANGUAGES C)

find_package(Lua 5.4 EXACT REQUIRED)
set(GRIDPATH_LUA_INCLUDE_DIR ${LUA_INCLUDE_DIR} CACHE PATH "")
add_subdirectory(../.. gridpath EXCLUDE_FROM_ALL)

add_executable(host main.c)
target_include_directories(host PRIVATE ${LUA_INCLUDE_DIR})
target_link_libraries(host PRIVATE gridpath ${LUA_LIBRARIES})
