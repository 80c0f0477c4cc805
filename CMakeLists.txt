cmake_minimum_required(VERSION 3.18)
project(gridpath VERSION 0.2.0 LANGUAGES C)

set(GRIDPATH_LUA 5.4 CACHE STRING "The Lua to build for: 5.3, 5.4, 5.5 or jit")
set_property(CACHE GRIDPATH_LUA PROPERTY STRINGS 5.3 5.4 5.5 jit)
if(GRIDPATH_LUA STREQUAL jit)
  set(lua_name luajit)
  set(lua_abi 5.1)
  set(lua_folders luajit-2.1 luajit)
else()
  set(lua_name lua${GRIDPATH_LUA})
  set(lua_abi ${GRIDPATH_LUA})
  set(lua_folders ${lua_name} lua-${lua_abi} lua)
endif()
find_path(GRIDPATH_LUA_INCLUDE_DIR lauxlib.h PATH_SUFFIXES ${lua_folders} REQUIRED)
set(GRIDPATH_LUA_LIBRARY "" CACHE FILEPATH "On Windows, the host's Lua DLL or its import library")
set(GRIDPATH_MODULE_DIR lib/lua/${lua_abi} CACHE STRING "Where the native module is installed")
set(GRIDPATH_SCRIPT_DIR share/lua/${lua_abi} CACHE STRING "Where the Lua files are installed")
option(GRIDPATH_BENCH "Build the benchmarks' helper, which needs libtcod" OFF)
set(GRIDPATH_ZLIB_SOURCE "" CACHE PATH "zlib's sources, to compile in and need no library")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  option(BUILD_TESTING "Build the tests and examples" ON)
  set(with_tests ${BUILD_TESTING})
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
endif()
if(NOT MSVC)
  set(CMAKE_C_FLAGS_CHECKED -O1) # for the tests: asserts are on, and it compiles and links quickly
  # Fused multiply-adds would round differently from one machine to the next, and break replays.
  add_compile_options(-Wall -Wextra -Wshadow -Wconversion -pedantic -ffp-contract=off)
  # Where gcc 12 packs two doubles into one vector, it may skip rounding them to floats and back.
  add_compile_options($<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
  add_compile_options(-fno-math-errno) # so that a square root is one instruction
  add_compile_options($<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion>) # enums name constants
  add_compile_options($<$<PLATFORM_ID:Linux>:-fno-plt>)
  link_libraries(m)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/base/*.c src/grid/*.c src/search/*.c src/agents/*.c)
file(GLOB binding_sources CONFIGURE_DEPENDS src/binding/*.c)
add_library(gridpath_sources INTERFACE)
target_sources(gridpath_sources INTERFACE ${core_sources} ${binding_sources})
add_library(gridpath_dependencies INTERFACE)
target_include_directories(gridpath_dependencies INTERFACE src)
target_include_directories(gridpath_dependencies SYSTEM INTERFACE ${GRIDPATH_LUA_INCLUDE_DIR})
if(GRIDPATH_ZLIB_SOURCE)
  set(zlib_sources adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c)
  list(TRANSFORM zlib_sources PREPEND ${GRIDPATH_ZLIB_SOURCE}/)
  # zlib 1.2 takes a new macOS compiler for one without fdopen.
  set_source_files_properties(${zlib_sources} PROPERTIES COMPILE_OPTIONS -w COMPILE_DEFINITIONS fdopen=fdopen)
  target_sources(gridpath_sources INTERFACE ${zlib_sources})
  target_include_directories(gridpath_sources SYSTEM INTERFACE ${GRIDPATH_ZLIB_SOURCE})
else()
  find_package(ZLIB REQUIRED)
  target_link_libraries(gridpath_dependencies INTERFACE ZLIB::ZLIB)
endif()

# For hosts that link it in. It holds the Lua files too.
file(GLOB_RECURSE lua_sources CONFIGURE_DEPENDS lua/*.lua)
add_custom_command(OUTPUT scripts.inc DEPENDS ${lua_sources} src/embed/embed.cmake
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}/lua -DOUTPUT=scripts.inc
          -P ${PROJECT_SOURCE_DIR}/src/embed/embed.cmake)
add_library(gridpath_objects OBJECT EXCLUDE_FROM_ALL)
target_link_libraries(gridpath_objects PRIVATE gridpath_sources PUBLIC gridpath_dependencies)
add_library(gridpath STATIC EXCLUDE_FROM_ALL src/embed/preload.c scripts.inc)
target_link_libraries(gridpath PRIVATE gridpath_objects)
target_include_directories(gridpath PUBLIC src/include PRIVATE ${PROJECT_BINARY_DIR})

# For `require`. It takes Lua's functions from the host, since a second copy of Lua would crash.
include(CheckIPOSupported)
check_ipo_supported(RESULT whole_program)
if(APPLE)
  set(CMAKE_SHARED_MODULE_CREATE_C_FLAGS -shared) # dlopen takes it as it does a bundle, which Zig can't link
endif()
add_library(gridpath_module MODULE)
if(CMAKE_BUILD_TYPE STREQUAL Release OR CMAKE_CONFIGURATION_TYPES) # compiled anew, to be optimised as a whole
  target_link_libraries(gridpath_module PRIVATE gridpath_sources gridpath_dependencies)
else()
  target_link_libraries(gridpath_module PRIVATE gridpath_objects)
endif()
target_link_libraries(gridpath_module PRIVATE ${GRIDPATH_LUA_LIBRARY})
set_target_properties(gridpath_module PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE ${whole_program}
  PREFIX "" OUTPUT_NAME core LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/gridpath)
target_link_options(gridpath_module PRIVATE $<$<PLATFORM_ID:Darwin>:LINKER:-undefined,dynamic_lookup>)

install(TARGETS gridpath_module LIBRARY DESTINATION ${GRIDPATH_MODULE_DIR}/gridpath)
install(DIRECTORY lua/ DESTINATION ${GRIDPATH_SCRIPT_DIR})

if(GRIDPATH_BENCH)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(libtcod REQUIRED IMPORTED_TARGET libtcod)
  add_library(bench_helper MODULE bench/helper.c)
  target_include_directories(bench_helper SYSTEM PRIVATE ${GRIDPATH_LUA_INCLUDE_DIR})
  target_link_libraries(bench_helper PRIVATE PkgConfig::libtcod)
  set_target_properties(bench_helper PROPERTIES PREFIX "")

  add_library(tunable_core MODULE EXCLUDE_FROM_ALL bench/tuning.c)
  target_link_libraries(tunable_core PRIVATE gridpath_sources gridpath_dependencies)
  target_compile_definitions(tunable_core PRIVATE GP_TUNABLE)
  set_target_properties(tunable_core PROPERTIES PREFIX "" OUTPUT_NAME core LIBRARY_OUTPUT_DIRECTORY tunable/gridpath)
endif()

if(with_tests)
  enable_testing()
  add_subdirectory(tests)
endif()
