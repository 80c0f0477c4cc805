find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
pkg_search_module(lua REQUIRED IMPORTED_TARGET ${lua_name} lua-${lua_abi} lua)
find_program(GRIDPATH_LUA_PROGRAM NAMES ${lua_name} lua REQUIRED)
find_program(GRIDPATH_BUSTED busted REQUIRED)

add_library(test_support STATIC game.c)
target_include_directories(test_support PUBLIC ../src)
target_link_libraries(test_support PUBLIC gridpath PkgConfig::cmocka PkgConfig::lua Threads::Threads)

file(GLOB test_sources CONFIGURE_DEPENDS *_test.c)
foreach(source IN LISTS test_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
target_link_options(layouts_test PRIVATE LINKER:--wrap=gp_stream_record)
target_link_options(lua_memory_test PRIVATE LINKER:--wrap=calloc)

add_test(NAME specs COMMAND ${GRIDPATH_BUSTED} --lua=${GRIDPATH_LUA_PROGRAM} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME free_specs COMMAND ${GRIDPATH_BUSTED} --lua=${GRIDPATH_LUA_PROGRAM} --run=free
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(specs free_specs PROPERTIES COST 100 ENVIRONMENT GRIDPATH_BUILD=${PROJECT_BINARY_DIR})

add_custom_target(fuzzers)
foreach(reader tile_data text save)
  add_executable(fuzz_${reader} EXCLUDE_FROM_ALL fuzz/${reader}.c)
  target_link_libraries(fuzz_${reader} PRIVATE test_support -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${reader})
endforeach()

# These examples have projects of their own. Here they are only made known to the linter.
foreach(example host playground)
  add_executable(${example} EXCLUDE_FROM_ALL ../examples/${example}/main.c)
  target_link_libraries(${example} PRIVATE gridpath PkgConfig::lua)
endforeach()
