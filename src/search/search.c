#include "search/search.h"

#include <string.h>

bool gp_search_begin(gp_search *search, gp_memory *memory, const gp_profile *profile,
                     gp_method method) {
  size_t count = profile->mover.grid->cell_count;
  search->memory = memory;
  if (!search->nodes) search->nodes = gp_alloc(memory, count, sizeof *search->nodes);
  if (!search->nodes) return false;
  search->stamp += GP_NODE_STAMP;
  if (search->stamp == 0) { // once in 2^26 searches
    memset(search->nodes, 0, count * sizeof *search->nodes);
    search->stamp = GP_NODE_STAMP;
  }
  search->profile = profile;
  search->method = method;
  search->bound = GP_NO_COST;
  search->counts_steps = false;
  search->judge = NULL;
  search->expanded_cells = NULL;
  search->found = 0;
  search->expanded = 0;
  search->goal_area = GP_EMPTY_RECT;
  gp_estimate_none(&search->estimate);
  return true;
}

void gp_search_free(gp_search *search) {
  gp_queue_free(&search->queue);
  gp_free(search->memory, search->nodes);
}

void gp_search_aim(gp_search *search, const gp_cell *goals, uint32_t goal_count, bool estimates) {
  const gp_profile *profile = search->profile;
  for (uint32_t i = 0; i < goal_count; i++) {
    search->nodes[goals[i]] = (gp_node){GP_NO_COST, 0, search->stamp | GP_NODE_GOAL};
    search->goal_area = gp_rect_union(search->goal_area, gp_body(profile->mover.grid, goals[i], 1));
  }
  if (estimates)
    gp_estimate_aim(&search->estimate, &profile->mover, &profile->links, profile->landmarks, goals,
                    goal_count);
}

// A cell as some path reaches it.
typedef struct visit {
  gp_cell cell;
  gp_point at;
  gp_cost cost;
} visit;

// `method` is a constant in every call below, so each method gets its own compiled loop.
GP_INLINE void reach(gp_search *search, gp_method method, gp_cell parent, visit to, int direction) {
  gp_node *node = &search->nodes[to.cell];
  bool known = node->state >= search->stamp;
  if (known & (to.cost >= node->cost)) return;
  uint32_t goal = known ? node->state & GP_NODE_GOAL : 0;
  gp_cost rest = gp_estimate_at(&search->estimate, to.cell, to.at);
  if (method == GP_BY_ALL_STEPS && search->judge && direction != GP_NO_DIRECTION) {
    gp_cost judged = rest;
    gp_verdict verdict = search->judge(search->context, to.cell, to.cost, &judged);
    if (verdict == GP_REFUSE) return;
    if (verdict == GP_ACCEPT) goal = GP_NODE_GOAL;
    rest = goal ? 0 : judged;
  }
  if (to.cost + rest >= search->bound) return;
  *node = (gp_node){to.cost, parent, search->stamp | goal | (uint32_t)direction};
  if (goal) {
    search->found = to.cell;
    search->bound = to.cost;
  } else {
    gp_queue_push(&search->queue, to.cost + rest, to.cell);
  }
}

GP_INLINE visit advance(const gp_grid *grid, visit from, int direction, int steps, gp_cost price) {
  return (visit){from.cell + (gp_cell)(steps * grid->offsets[direction]),
                 {from.at.x + steps * gp_dx[direction], from.at.y + steps * gp_dy[direction]},
                 from.cost + price * (gp_cost)steps};
}

GP_INLINE gp_cost step_price(const gp_search *search, gp_method method, gp_cell to, int direction) {
  if (method == GP_BY_ALL_STEPS && search->counts_steps) return GP_UNIT;
  return gp_entry_cost(&search->profile->mover, to, direction);
}

// Few steps are any gain, and which is hard to predict, so it finds those without branches.
GP_INLINE unsigned gainful_moves(const gp_search *search, gp_method method, visit from) {
  unsigned moves = 0;
  for (int direction = 0; direction < 8; direction++) {
    gp_cell to = gp_neighbour(search->profile->mover.grid, from.cell, direction);
    const gp_node *node = &search->nodes[to];
    gp_cost cost = from.cost + step_price(search, method, to, direction);
    moves |= (unsigned)((node->state < search->stamp) | (cost < node->cost)) << direction;
  }
  return moves;
}

// Returns the moves that it leaves to jumps, because they lead onto even ground.
GP_INLINE unsigned take_steps(gp_search *search, gp_method method, visit from, unsigned moves) {
  const gp_mover *mover = &search->profile->mover;
  unsigned jumps = 0;
  GP_EACH_MOVE(direction, moves & gainful_moves(search, method, from)) {
    gp_cell to = gp_neighbour(mover->grid, from.cell, direction);
    if (method == GP_BY_JUMPS && !mover->rough[to]) jumps |= gp_move_bit(direction);
    else reach(search, method, from.cell, advance(mover->grid, from, direction, 1, step_price(search, method, to, direction)), direction);
  }
  return jumps;
}

static GP_NOINLINE void take_links(gp_search *search, visit from) {
  const gp_mover *mover = &search->profile->mover;
  GP_EACH_LINK(link, &mover->grid->links, GP_ENTRY, from.cell) {
    gp_cell exit = link->ends[GP_EXIT];
    gp_cost cost = from.cost + (search->counts_steps ? GP_UNIT : link->cost);
    if (mover->ground[exit])
      reach(search, GP_BY_ALL_STEPS, from.cell, (visit){exit, gp_point_of(mover->grid, exit), cost},
            GP_BY_LINK);
  }
}

// What every jump from one node shares.
typedef struct jump {
  gp_search *search;
  const gp_mover *mover;
  uint8_t (*entries)[4];
  const gp_cost *price;
  gp_rect goals;
  gp_cell origin;
} jump;

GP_INLINE bool between(int value, int low, int high) {
  return (unsigned)(value - low) <= (unsigned)(high - low);
}

// The steps to the first cell of the goals' area that lies ahead, or 0.
static int steps_to_goals(gp_rect goals, gp_point at, int direction) {
  int near = direction & 2 ? goals.y0 - at.y : goals.x0 - at.x;
  int far = direction & 2 ? goals.y1 - at.y : goals.x1 - at.x;
  if (direction < GP_WEST) return far > 0 ? GP_MAX(near, 1) : 0;
  return near < 0 ? GP_MAX(-far, 1) : 0;
}

// Runs straight to the next turn, if there is one. Inside the goals' area every cell is a stop.
GP_INLINE void run_straight(const jump *from, visit here, int direction) {
  const gp_grid *grid = from->mover->grid;
  unsigned entry = from->entries[here.cell][direction / 2];
  bool in_line = direction & 2 ? between(here.at.x, from->goals.x0, from->goals.x1)
                               : between(here.at.y, from->goals.y0, from->goals.y1);
  if (!((entry & GP_JUMP_TURNS) | in_line)) return;
  int steps = 0;
  while (entry == GP_JUMP_FAR) {
    steps += GP_JUMP_FAR_DISTANCE;
    entry = from->entries[here.cell + (gp_cell)(steps * grid->offsets[direction])][direction / 2];
  }
  steps += (int)entry / 2;
  int to_goals = in_line ? steps_to_goals(from->goals, here.at, direction) : 0;
  if (to_goals && to_goals <= steps) steps = to_goals;
  else if (!(entry & GP_JUMP_TURNS)) return;
  reach(from->search, GP_BY_JUMPS, from->origin,
        advance(grid, here, direction, steps, from->price[0]), direction);
}

// Walks a diagonal (or a column, with no diagonals), and runs straight to both sides from each
// cell of it. Its own cells are queued only where something else can happen on them.
GP_INLINE void sweep(const jump *from, visit here, int direction) {
  const gp_mover *mover = from->mover;
  int side = direction & 1 ? 1 : 2;
  int left = gp_turn(direction, -side), right = gp_turn(direction, side);
  unsigned usual = gp_move_bit(left) | gp_move_bit(direction) | gp_move_bit(right), moves;
  bool may_stop = mover->diagonal >= GP_LOOSE || mover->grid->links.marks || !gp_mover_is_even(mover);
  do {
    here = advance(mover->grid, here, direction, 1, from->price[direction & 1]);
    moves = mover->moves[here.cell];
    if ((between(here.at.x, from->goals.x0, from->goals.x1) &&
         between(here.at.y, from->goals.y0, from->goals.y1)) ||
        (may_stop && ((mover->onward[direction][moves] & ~usual) || mover->rough[here.cell] ||
                      gp_links_touch(&mover->grid->links, GP_ENTRY, here.cell)))) {
      reach(from->search, GP_BY_JUMPS, from->origin, here, direction);
      return;
    }
    run_straight(from, here, left);
    run_straight(from, here, right);
  } while (moves & gp_move_bit(direction));
}

GP_INLINE void take_jumps(gp_search *search, visit here, unsigned moves) {
  const gp_mover *mover = &search->profile->mover;
  jump from = {search,
               mover,
               search->profile->jumps.entries,
               mover->prices[mover->ground[here.cell]],
               search->goal_area,
               here.cell};
  unsigned swept = mover->diagonal == GP_NEVER ? 0x44 : 0xAA;
  GP_EACH_MOVE(direction, moves & ~swept) {
    run_straight(&from, here, direction);
  }
  GP_EACH_MOVE(direction, moves & swept) {
    // With a constant direction the compiler reduces each sweep to a few instructions a cell.
    switch (direction) {
    case 1: sweep(&from, here, 1); break;
    case 2: sweep(&from, here, 2); break;
    case 3: sweep(&from, here, 3); break;
    case 5: sweep(&from, here, 5); break;
    case 6: sweep(&from, here, 6); break;
    default: sweep(&from, here, 7); break;
    }
  }
}

GP_INLINE void expand(gp_search *search, gp_method method, gp_cell cell) {
  const gp_mover *mover = &search->profile->mover;
  gp_node *node = &search->nodes[cell];
  node->state |= GP_NODE_CLOSED;
  visit here = {cell, gp_point_of(mover->grid, cell), node->cost};
  int direction = (int)(node->state & GP_NODE_DIRECTION);
  unsigned moves = method == GP_BY_ALL_STEPS ? gp_moves(mover, cell) : gp_onward_moves(mover, cell, direction);
  if (method != GP_BY_JUMPS || mover->rough[cell]) moves = take_steps(search, method, here, moves);
  if (method == GP_BY_JUMPS && moves) take_jumps(search, here, moves);
  if (gp_links_touch(&mover->grid->links, GP_ENTRY, cell)) take_links(search, here);
  if (method != GP_BY_JUMPS && search->expanded_cells &&
      !GP_PUSH(search->memory, *search->expanded_cells, cell))
    search->queue.failed = true;
}

// A goal is final once its bucket is empty, since a bucket's cells come in no order.
GP_INLINE gp_status run(gp_search *search, gp_method method, uint64_t *allowance) {
  gp_queue *queue = &search->queue;
  uint64_t left = *allowance;
  bool paused = false;
  gp_entry entry;
  while (gp_queue_pop(queue, &entry)) {
    if (entry.key >= search->bound) {
      if (gp_queue_floor(queue) >= search->bound) break;
      continue;
    }
    if (search->nodes[entry.item].state & GP_NODE_CLOSED) continue;
    if (left == 0) {
      gp_queue_push(queue, entry.key, entry.item);
      paused = true;
      break;
    }
    left--;
    expand(search, method, entry.item);
  }
  search->expanded += *allowance - left;
  *allowance = left;
  if (queue->failed) return GP_NO_MEMORY;
  if (paused) return GP_LIMIT;
  return search->found ? GP_OK : GP_UNREACHABLE;
}

gp_status gp_search_run(gp_search *search, uint64_t *allowance) {
  switch (search->method) {
  case GP_BY_JUMPS: return run(search, GP_BY_JUMPS, allowance);
  case GP_BY_NEEDED_STEPS: return run(search, GP_BY_NEEDED_STEPS, allowance);
  default: return run(search, GP_BY_ALL_STEPS, allowance);
  }
}

void gp_search_start(gp_search *search, gp_cell start) {
  const gp_profile *profile = search->profile;
  visit first = {start, gp_point_of(profile->mover.grid, start), 0};
  // With an estimate, keys crowd together, and narrow buckets keep repeated expansions rare.
  gp_cost width = search->counts_steps ? GP_UNIT : profile->links.least_step;
  if (search->estimate.price[0]) width = search->estimate.price[0] / 8;
  gp_queue_reset(&search->queue, search->memory, width,
                 gp_estimate_at(&search->estimate, start, first.at));
  search->start = start;
  reach(search, GP_BY_ALL_STEPS, 0, first, GP_NO_DIRECTION);
}
