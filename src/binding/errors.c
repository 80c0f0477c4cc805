#include "binding/errors.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static bool is_library_file(lua_State *L, const char *source) {
  const char *folder = gpl_state_of(L)->library_folder;
  return *folder && !strncmp(source, folder, strlen(folder));
}

static void push_caller(lua_State *L) {
  lua_Debug frame;
  int level = 1;
  while (lua_getstack(L, level, &frame) && lua_getinfo(L, "S", &frame) &&
         is_library_file(L, frame.source))
    level++;
  luaL_where(L, level);
}

void gpl_fail(lua_State *L, const char *format, ...) {
  luaL_checkstack(L, 3, NULL);
  push_caller(L);
  va_list values;
  va_start(values, format);
  lua_pushvfstring(L, format, values);
  va_end(values);
  lua_concat(L, 2);
  lua_error(L);
  abort();
}

void gpl_out_of_memory(lua_State *L) { gpl_fail(L, "not enough memory"); }

// Control characters are spelt out, because messages end up in terminals.
static const char *quote(lua_State *L, int index) {
  enum { LONGEST = 40 };
  char shown[LONGEST * 4 + 1];
  size_t length, used = 0;
  const unsigned char *text = (const unsigned char *)lua_tolstring(L, index, &length);
  for (size_t i = 0; i < length && i < LONGEST; i++) {
    bool c1_control = i > 0 && text[i - 1] == 0xC2 && text[i] < 0xA0;
    if (text[i] >= ' ' && text[i] != 0x7F && !c1_control) shown[used++] = (char)text[i];
    else used += (size_t)snprintf(shown + used, 5, "\\%03d", text[i]);
  }
  shown[used] = '\0';
  return lua_pushfstring(L, "\"%s%s\"", shown, length > LONGEST ? "..." : "");
}

const char *gpl_describe(lua_State *L, int index) {
  luaL_checkstack(L, 3, NULL);
  for (gpl_type type = 0; type < GPL_TYPE_COUNT; type++)
    if (gpl_test(L, index, type))
      return lua_pushfstring(L, "%s %s", type == GPL_AGENT ? "an" : "a", gpl_type_names[type]);
  switch (lua_type(L, index)) {
  case LUA_TNONE:
  case LUA_TNIL: return lua_pushfstring(L, "nil");
  case LUA_TBOOLEAN: return lua_pushfstring(L, lua_toboolean(L, index) ? "true" : "false");
  case LUA_TSTRING: return quote(L, index);
  case LUA_TNUMBER:
    if (lua_tonumber(L, index) != lua_tonumber(L, index)) return lua_pushfstring(L, "NaN");
    lua_pushvalue(L, index);
    return lua_tostring(L, -1);
  default: return lua_pushfstring(L, "a %s", luaL_typename(L, index));
  }
}

const char *gpl_list_names(lua_State *L, const char *const *names) {
  luaL_checkstack(L, 3, NULL);
  lua_pushfstring(L, "\"%s\"", names[0]);
  for (int i = 1; names[i]; i++) {
    lua_pushfstring(L, "%s\"%s\"", names[i + 1] ? ", " : " or ", names[i]);
    lua_concat(L, 2);
  }
  return lua_tostring(L, -1);
}

void gpl_wrong_type(lua_State *L, int index, gpl_type type, const char *name) {
  const char *kind = gpl_type_names[type], *article = type == GPL_AGENT ? "an" : "a";
  const char *value = gpl_describe(L, index);
  if (name) gpl_fail(L, "%s must be %s %s, not %s", name, article, kind, value);
  gpl_fail(L, "this method belongs to %s %s, not %s; call it with a colon, as in %s:method()",
           article, kind, value, kind);
}

int gpl_refuse(lua_State *L, const char *reason) {
  lua_pushnil(L);
  lua_pushstring(L, reason);
  return 2;
}

static int fail(lua_State *L) { gpl_fail(L, "%s", luaL_checkstring(L, 1)); }

static int describe(lua_State *L) {
  gpl_describe(L, 1);
  return 1;
}

static int type_of(lua_State *L) {
  gpl_type type = 0;
  while (type < GPL_TYPE_COUNT && !gpl_test(L, 1, type)) type++;
  lua_pushstring(L, type < GPL_TYPE_COUNT ? gpl_type_names[type] : NULL);
  return 1;
}

// Notes the folder of the calling init.lua, so that errors skip the stack frames of gridpath's own
// files.
static int mark_library(lua_State *L) {
  char *folder = gpl_state_of(L)->library_folder;
  lua_Debug frame;
  if (!lua_getstack(L, 1, &frame) || !lua_getinfo(L, "S", &frame)) return 0;
  const char *file = strstr(frame.source, "init.lua");
  if (file)
    (void)snprintf(folder, GPL_FOLDER_SIZE, "%.*s", (int)(file - frame.source), frame.source);
  return 0;
}

const luaL_Reg gpl_error_functions[] = {{"mark_library", mark_library},
                                        {"fail", fail},
                                        {"describe", describe},
                                        {"type", type_of},
                                        {NULL, NULL}};
