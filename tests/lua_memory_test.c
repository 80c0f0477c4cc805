// Fails each allocation of a Lua state in turn, and each of the core's below it.
#include <gridpath.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>

#include "unit.h"

// Lua collects and tries once more, so a failure lasts until the script calls `recover`.
static long countdown, failures;

static int is_refused(void) {
  if (countdown > 1) countdown--;
  else failures += countdown;
  return failures && countdown;
}

// The linker sends the core's calloc here.
void *__real_calloc(size_t count, size_t size);  // NOLINT
void *__wrap_calloc(size_t count, size_t size) { // NOLINT
  return is_refused() ? NULL : __real_calloc(count, size);
}

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
  (void)context;
  if (size > 0) return (!block || size > old_size) && is_refused() ? NULL : realloc(block, size);
  free(block);
  return NULL;
}

// fail_from(n) refuses the nth allocation from now, and all after it.
static int fail_from(lua_State *L) {
  countdown = (long)luaL_checkinteger(L, 1);
  failures = 0;
  return 0;
}

// recover() tells whether anything was refused.
static int recover(lua_State *L) {
  countdown = 0;
  lua_pushboolean(L, failures > 0);
  return 1;
}

TEST(the_module_stays_usable_after_any_failure) {
  lua_State *L = lua_newstate(allocate, NULL);
  luaL_openlibs(L);
  gridpath_preload(L);
  assert_int_equal(luaL_loadfile(L, "tests/out_of_memory.lua"), 0);
  lua_pushcfunction(L, fail_from);
  lua_pushcfunction(L, recover);
  if (lua_pcall(L, 2, 1, 0)) fail_msg("%s", lua_tostring(L, -1));
  assert_true(lua_tointeger(L, -1) > 500);
  lua_close(L);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_module_stays_usable_after_any_failure)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
