#include "binding/save_file.h"

#include <zlib.h>

#include "agents/save/save.h"
#include "binding/places.h"
#include "search/setup.h"

#define MOST_BYTES INT32_MAX

enum { FORMAT_VERSION = 2 };

// Byte offsets in the header. Every format version must keep those up to VERSION as they are.
enum {
  LENGTH = 8,
  CRC = 12,
  VERSION = 16,
  REVISION = 20,
  ENDS = 24,
  HEADER = ENDS + 4 * GPL_SECTION_COUNT
};

// As in PNG, the line endings in the signature reveal a file that was read or written in text mode.
static const uint8_t magic[LENGTH] = {0x89, 'G', 'P', 'S', '\r', '\n', 0x1A, '\n'};

static uint32_t crc_of(const uint8_t *file, size_t length) {
  return (uint32_t)crc32(0, file + VERSION, (uInt)(length - VERSION));
}

void gpl_begin_file(gp_stream *stream) {
  uint8_t header[HEADER] = {0};
  memcpy(header, magic, sizeof magic);
  gp_put_u32(header + VERSION, FORMAT_VERSION);
  gp_put_u32(header + REVISION, GP_WORKING_REVISION);
  gp_stream_put(stream, header, sizeof header);
}

void gpl_end_section(gp_stream *stream, gpl_section section) {
  gp_stream_flush(stream);
  if (gp_stream_check(stream, stream->written->count <= MOST_BYTES))
    gp_put_u32(stream->written->items + ENDS + 4 * section, stream->written->count);
}

void gpl_end_file(gp_stream *stream) {
  gp_bytes *file = stream->written;
  if (stream->problem) return;
  gp_put_u32(file->items + LENGTH, file->count);
  gp_put_u32(file->items + CRC, crc_of(file->items, file->count));
}

static void check_start(lua_State *L, const uint8_t *file, size_t length) {
  enum { LETTERS = 4 };
  if (length == 0) gpl_fail(L, "the save is empty");
  if (memcmp(file, magic, GP_MIN(length, LETTERS)) != 0)
    gpl_fail(L,
             "the data is not a saved world; give what world:save returned, and not a file's name");
  if (memcmp(file, magic, GP_MIN(length, sizeof magic)) != 0)
    gpl_fail(
        L,
        "the save is damaged, as by being treated as text; open its file with \"wb\" and \"rb\"");
  if (length < REVISION) gpl_fail(L, "the save is cut short: it has only %d bytes", (int)length);
}

void gpl_check_file(lua_State *L, int index) {
  if (lua_type(L, index) != LUA_TSTRING)
    gpl_fail(L, "data must be the string that world:save returned, not %s", gpl_describe(L, index));
  size_t length;
  const uint8_t *file = (const uint8_t *)lua_tolstring(L, index, &length);
  check_start(L, file, length);
  uint32_t stated = gp_get_u32(file + LENGTH), version = gp_get_u32(file + VERSION);
  if (length > MOST_BYTES || stated > MOST_BYTES)
    gpl_fail(L, "the save is damaged, or past the limit of %d bytes", MOST_BYTES);
  if (length < stated)
    gpl_fail(L, "the save is cut short: it has %d of its %d bytes", (int)length, (int)stated);
  if (length > stated)
    gpl_fail(L, "the save is damaged: it has %d bytes, but should have %d", (int)length,
             (int)stated);
  if (gp_get_u32(file + CRC) != crc_of(file, length))
    gpl_fail(L, "the save is damaged: its bytes do not match their CRC");
  if (version > FORMAT_VERSION)
    gpl_fail(L,
             "the save is from a newer version of gridpath: its format is %d, and this one reads "
             "up to %d",
             (int)GP_MIN(version, INT32_MAX), FORMAT_VERSION);
  bool is_whole = version && length >= HEADER;
  for (uint32_t section = 0, start = HEADER; is_whole && section < GPL_SECTION_COUNT; section++) {
    uint32_t end = gp_get_u32(file + ENDS + 4 * section);
    is_whole = start <= end && end <= length;
    start = end;
  }
  if (!is_whole) gpl_fail(L, "the save is damaged: its header is wrong");
}

void gpl_open_section(lua_State *L, int index, gpl_section section, gp_stream *stream) {
  const uint8_t *file = (const uint8_t *)lua_tostring(L, index), *end = file + ENDS + 4 * section;
  uint32_t start = section ? gp_get_u32(end - 4) : HEADER;
  gp_stream_begin_reading(stream, file + start, gp_get_u32(end) - start);
  stream->is_format_1 = gp_get_u32(file + VERSION) == 1;
}

bool gpl_has_working_state(lua_State *L, int index) {
  return gp_get_u32((const uint8_t *)lua_tostring(L, index) + REVISION) == GP_WORKING_REVISION;
}

void gpl_check_stream(lua_State *L, const gp_stream *stream) {
  if (stream->problem == GP_TOO_LITTLE_MEMORY) gpl_out_of_memory(L);
  if (stream->problem == GP_NEWER_FIELD)
    gpl_fail(L,
             "the save is damaged, or from a newer version of gridpath: it has an unknown field");
  if (stream->problem)
    gpl_fail(L, "the save is damaged: it holds a value that is impossible or past a limit");
}

typedef struct setup {
  int32_t width, height, terrain_count;
  gp_diagonal diagonal;
  double diagonal_cost;
  gp_position origin, cell_size, offset;
  gp_hex hex;
  double hex_side;
  bool is_isometric, is_free;
} setup;

static const gp_member setup_layout[] = {GP_RANGED(setup, width, 1, GP_MAX_SIDE),
                                         GP_RANGED(setup, height, 1, GP_MAX_SIDE),
                                         GP_RANGED(setup, terrain_count, GP_WALL, GP_MAX_TERRAINS),
                                         GP_RANGED(setup, diagonal, GP_NEVER, GP_ALWAYS),
                                         GP_RANGED(setup, diagonal_cost, 1, 2),
                                         GP_PAIR(setup, origin, -GPL_MAX_ORIGIN, GPL_MAX_ORIGIN),
                                         GP_PAIR(setup, cell_size, GPL_MIN_CELL_SIZE, GPL_ANY),
                                         GP_PAIR(setup, offset, -GPL_ANY, GPL_ANY),
                                         GP_RANGED(setup, hex, GP_SQUARES, GP_EVEN_COLUMNS),
                                         GP_RANGED(setup, hex_side, 0, GPL_ANY),
                                         GP_MEMBER(setup, is_isometric),
                                         GP_MEMBER(setup, is_free),
                                         {0}};

// Adding 0.0 turns -0 into 0, so that equal setups give equal bytes.
void gpl_write_setup(lua_State *L, gp_stream *stream, const gpl_grid *grid, int names,
                     bool is_free) {
  const gp_grid *cells = &grid->map.grid;
  setup own = {cells->width,
               cells->height,
               cells->terrain_count,
               grid->diagonal,
               grid->diagonal_cost,
               {grid->origin.x, grid->origin.y},
               {grid->cell_size[0], grid->cell_size[1]},
               {grid->offset[0] + 0.0, grid->offset[1] + 0.0},
               cells->hex,
               grid->hex_side + 0.0,
               grid->is_isometric,
               is_free};
  gp_stream_record(stream, setup_layout, &own);
  for (int id = 1; id <= cells->terrain_count; id++) {
    size_t length;
    (void)lua_rawgeti(L, names, id);
    const char *name = lua_tolstring(L, -1, &length);
    gp_stream_put(stream, (const uint8_t *)name, gp_stream_number(stream, length, MOST_BYTES));
    gp_stream_terrain(stream, &cells->terrains[id]);
    lua_pop(L, 1);
  }
}

static void set_pair(lua_State *L, const char *name, gp_position pair) {
  lua_createtable(L, 2, 0);
  lua_pushnumber(L, pair.x);
  lua_rawseti(L, -2, 1);
  lua_pushnumber(L, pair.y);
  lua_rawseti(L, -2, 2);
  lua_setfield(L, -2, name);
}

// Pushes the terrains' numbering, and their definitions by name.
static void read_terrains(lua_State *L, gp_stream *stream, int count) {
  lua_newtable(L);
  lua_newtable(L);
  for (int id = 1; id <= count; id++) {
    gp_terrain terrain = {0};
    size_t length = gp_stream_count(stream, 0, MOST_BYTES);
    const uint8_t *name = gp_stream_take(stream, length);
    gp_stream_terrain(stream, &terrain);
    gpl_check_stream(L, stream);
    lua_pushlstring(L, (const char *)name, length);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -4, id);
    lua_pushvalue(L, -1);
    lua_pushinteger(L, id);
    lua_rawset(L, -5);
    gpl_push_terrain(L, terrain);
    lua_rawset(L, -3);
  }
}

// read_setup(data) gives the width, the height, the terrains' numbering, the grid's options, and
// whether the world is free.
static int read_setup(lua_State *L) {
  gp_stream stream;
  setup saved = {0};
  gpl_check_file(L, 1);
  gpl_open_section(L, 1, GPL_SETUP, &stream);
  gp_stream_record(&stream, setup_layout, &saved);
  size_t cells = (size_t)saved.width * (size_t)saved.height;
  gp_stream_check(&stream, cells <= GP_MAX_CELLS && cells < lua_rawlen(L, 1) &&
                               saved.origin.x == floor(saved.origin.x) &&
                               saved.origin.y == floor(saved.origin.y));
  gpl_check_stream(L, &stream);
  gpl_push_xy(L, (gp_point){0, 0}, (gp_point){saved.width, saved.height});
  read_terrains(L, &stream, saved.terrain_count);
  lua_newtable(L);
  lua_insert(L, -2);
  lua_setfield(L, -2, "terrains");
  lua_pushstring(L, saved.hex ? gpl_hex_names[saved.hex - 1] : gpl_diagonal_names[saved.diagonal]);
  lua_setfield(L, -2, saved.hex ? "hex" : "diagonal");
  lua_pushnumber(L, saved.hex ? saved.hex_side : saved.diagonal_cost);
  lua_setfield(L, -2, saved.hex ? "hex_side" : "diagonal_cost");
  lua_pushboolean(L, saved.is_isometric);
  lua_setfield(L, -2, "isometric");
  set_pair(L, "origin", saved.origin);
  set_pair(L, "cell_size", saved.cell_size);
  set_pair(L, "offset", saved.offset);
  lua_pushboolean(L, saved.is_free);
  return 5;
}

const luaL_Reg gpl_save_file_functions[] = {{"read_setup", read_setup}, {NULL, NULL}};
