// Lua states on separate threads share nothing. ThreadSanitizer is the judge of that.
#include <gridpath.h>
#include <lauxlib.h>
#include <lualib.h>
#include <pthread.h>

#include "unit.h"

enum { ZONES = 4 };

static void *run_zone(void *failed) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  gridpath_preload(L);
  *(int *)failed = luaL_dofile(L, "tests/pinned_scene.lua");
  if (*(int *)failed) print_error("%s\n", lua_tostring(L, -1));
  lua_close(L);
  return NULL;
}

TEST(each_zone_plays_the_pinned_scene_alone) {
  pthread_t threads[ZONES];
  int failed[ZONES];
  for (int i = 0; i < ZONES; i++)
    assert_int_equal(pthread_create(&threads[i], NULL, run_zone, &failed[i]), 0);
  for (int i = 0; i < ZONES; i++) assert_int_equal(pthread_join(threads[i], NULL), 0);
  for (int i = 0; i < ZONES; i++) assert_false(failed[i]);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(each_zone_plays_the_pinned_scene_alone)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
