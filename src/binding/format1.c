#include "binding/format1.h"

#include <stdlib.h>

#include "grid/ray.h"

#define TRAIT(name, low, high) GP_RANGED(gpl_agent, settings.name, low, high)
#define FLAG(name) GP_MEMBER(gpl_agent, name)

void gpl_read_agent_of_format_1(gp_stream *stream, gpl_agent *draft) {
  static const gp_member layout[] = {GP_RANGED(gpl_agent, serial, 1, 9e15),
                                     GP_MEMBER(gpl_agent, id),
                                     TRAIT(speed, 0, GPL_ANY),
                                     TRAIT(sight, 0, GPL_ANY),
                                     TRAIT(cone, 0, 360),
                                     TRAIT(priority, -1e6, 1e6),
                                     TRAIT(radius, 0, GP_MAX_RADIUS),
                                     TRAIT(acceleration, 0, GPL_ANY),
                                     TRAIT(turn_rate, 1, GPL_ANY),
                                     TRAIT(profile, 1, GP_MAX_BODY),
                                     FLAG(settings.solid),
                                     FLAG(settings.anchored),
                                     FLAG(settings.puppet),
                                     FLAG(awaits),
                                     FLAG(overruled),
                                     FLAG(has_list),
                                     FLAG(has_stop_when),
                                     FLAG(is_asked),
                                     GP_RANGED(gpl_agent, script_order, 0, GP_ORDER_KINDS - 1),
                                     GP_RANGED(gpl_agent, script_orders, 0, 2),
                                     {0}};
  gp_stream_record(stream, layout, draft);
  const gp_settings *own = &draft->settings;
  gp_stream_check(stream, (own->radius == 0 || own->radius >= 0.05) &&
                              (own->acceleration == 0 || own->acceleration >= 0.01));
}

typedef struct directory {
  gp_format_1 format;
  uint32_t count;
  const gpl_agent *agents[]; // by rising id
} directory;

static int by_id(const void *first, const void *second) {
  gp_id a = (*(const gpl_agent *const *)first)->id, b = (*(const gpl_agent *const *)second)->id;
  return (a > b) - (a < b);
}

static const gp_settings *settings_of(const void *context, gp_id id) {
  const directory *all = context;
  const gpl_agent *wanted = &(gpl_agent){.id = id};
  const gpl_agent **found = bsearch(&wanted, all->agents, all->count, sizeof wanted, by_id);
  return found ? &(*found)->settings : NULL;
}

const gp_format_1 *gpl_push_format_1(lua_State *L, const gpl_drafts *drafts, uint32_t team_count) {
  directory *all = lua_newuserdata(L, sizeof *all + drafts->count * sizeof *all->agents);
  all->format = (gp_format_1){settings_of, all, team_count};
  all->count = drafts->count;
  for (uint32_t i = 0; i < drafts->count; i++) all->agents[i] = &drafts->agents[i];
  qsort(all->agents, all->count, sizeof *all->agents, by_id);
  return &all->format;
}

// disown_second_order(drafts, index) counts a state's second order as one from outside. In a ready
// behaviour, only a callback gave one.
static int disown_second_order(lua_State *L) {
  gpl_drafts *drafts = lua_touserdata(L, 1);
  gpl_agent *draft = &drafts->agents[lua_tointeger(L, 2) - 1];
  draft->overruled |= draft->script_orders == 2;
  return 0;
}

const luaL_Reg gpl_format_1_functions[] = {{"disown_second_order", disown_second_order},
                                           {NULL, NULL}};
