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

GP_INLINE bool is_gain(const gp_search *search, gp_cell cell, gp_cost cost) {
  return (search->nodes[cell].state < search->stamp) | (cost < search->nodes[cell].cost);
}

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
    gp_cost cost = from.cost + step_price(search, method, to, direction);
    moves |= (unsigned)is_gain(search, to, cost) << direction;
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

// Which runs lead anywhere, and which of those gain anything, is hard to predict. So jumping first
// lists the runs, then sifts them, both without branches, and only then reaches their ends.
enum { LONGEST_SWEEP = 32 };
enum { RUN_ROOM = 64, RUN_DIRECTION = 8, RUN_MEETS_GOALS = 1 << 11, RUN_SWEPT = 12 };

typedef struct straight_run {
  gp_cell from;
  uint32_t details; // the cells swept to get there, a flag, the direction and the jump entry
} straight_run;

typedef struct jump {
  gp_search *search;
  const gp_mover *mover;
  uint8_t (*entries)[4];
  visit origin;
  straight_run runs[RUN_ROOM];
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

// The length of a run that is too long for its entry, or that stops among the goals, where every
// cell is a stop. 0 if it ends at a wall.
static GP_NOINLINE int unusual_length(const jump *from, straight_run run, int direction) {
  const gp_grid *grid = from->mover->grid;
  unsigned entry = run.details & 0xFF;
  int steps = 0;
  while (entry == GP_JUMP_FAR) {
    steps += GP_JUMP_FAR_DISTANCE;
    entry = from->entries[run.from + (gp_cell)(steps * grid->offsets[direction])][direction / 2];
  }
  steps += (int)entry / 2;
  if (run.details & RUN_MEETS_GOALS) {
    int to_goals = steps_to_goals(from->search->goal_area, gp_point_of(grid, run.from), direction);
    if (to_goals && to_goals <= steps) return to_goals;
  }
  return entry & GP_JUMP_TURNS ? steps : 0;
}

static void take_runs(jump *from, uint32_t count) {
  gp_search *search = from->search;
  const gp_mover *mover = from->mover;
  const gp_cost *price = mover->prices[gp_mover_is_even(mover) ? mover->cheapest : mover->ground[from->origin.cell]];
  const gp_cost straight = price[0], swept = price[mover->diagonal != GP_NEVER];
  struct {
    gp_cost cost;
    gp_cell cell;
    int direction;
  } ends[RUN_ROOM];
  uint32_t gains = 0;
  for (uint32_t i = 0; i < count; i++) {
    straight_run run = from->runs[i];
    int direction = run.details >> RUN_DIRECTION & 7, steps = (run.details & 0xFF) / 2;
    if (((run.details & 0xFF) == GP_JUMP_FAR) | (run.details & RUN_MEETS_GOALS)) {
      steps = unusual_length(from, run, direction);
      if (steps == 0) continue;
    }
    gp_cell cell = run.from + (gp_cell)(steps * mover->grid->offsets[direction]);
    gp_cost cost = from->origin.cost + (run.details >> RUN_SWEPT) * swept + (gp_cost)steps * straight;
    ends[gains].cell = cell;
    ends[gains].cost = cost;
    ends[gains].direction = direction;
    gains += is_gain(search, cell, cost);
    gp_estimate_prefetch(&search->estimate, cell);
  }
  for (uint32_t i = 0; i < gains; i++) {
    GP_PREFETCH(&from->entries[ends[i].cell]);
    GP_PREFETCH(&mover->moves[ends[i].cell]);
    visit end = {ends[i].cell, gp_point_of(mover->grid, ends[i].cell), ends[i].cost};
    reach(search, GP_BY_JUMPS, from->origin.cell, end, ends[i].direction);
  }
}

// Returns 1 if the run may lead anywhere, and should stay on the list.
GP_INLINE uint32_t list_run(jump *from, uint32_t count, gp_cell cell, uint32_t details, int direction, bool meets_goals) {
  unsigned entry = from->entries[cell][direction / 2];
  details |= entry | (uint32_t)direction << RUN_DIRECTION | (meets_goals ? RUN_MEETS_GOALS : 0);
  from->runs[count] = (straight_run){cell, details};
  return (entry & GP_JUMP_TURNS) | meets_goals;
}

// Walks a diagonal (or a column, with no diagonals), and lists the runs to both sides from each
// cell of it. Its own cells are queued only where something else can happen on them.
GP_INLINE uint32_t sweep(jump *from, uint32_t count, int direction) {
  const gp_mover *mover = from->mover;
  const gp_rect goals = from->search->goal_area;
  const int side = direction & 1 ? 1 : 2, left = gp_turn(direction, -side), right = gp_turn(direction, side);
  const unsigned usual = gp_move_bit(left) | gp_move_bit(direction) | gp_move_bit(right);
  const bool may_stop = mover->diagonal >= GP_LOOSE || mover->grid->links.marks || !gp_mover_is_even(mover);
  const uint8_t *all_moves = mover->moves;
  const gp_cell offset = (gp_cell)mover->grid->offsets[direction];
  gp_cell cell = from->origin.cell;
  gp_point at = from->origin.at;
  uint32_t details = 0;
  unsigned moves;
  do {
    if (count > RUN_ROOM - 2) {
      take_runs(from, count);
      count = 0;
    }
    cell += offset;
    at = (gp_point){at.x + gp_dx[direction], at.y + gp_dy[direction]};
    details += 1 << RUN_SWEPT;
    moves = all_moves[cell];
    bool in_column = between(at.x, goals.x0, goals.x1), in_row = between(at.y, goals.y0, goals.y1);
    if ((in_column && in_row) || details == LONGEST_SWEEP << RUN_SWEPT ||
        (may_stop && ((mover->onward[direction][moves] & ~usual) || mover->rough[cell] ||
                      gp_links_touch(&mover->grid->links, GP_ENTRY, cell)))) {
      from->runs[count] = (straight_run){cell, details | (uint32_t)direction << RUN_DIRECTION};
      return count + 1;
    }
    if (in_column || in_row) {
      count += list_run(from, count, cell, details, left, left & 2 ? in_column : in_row);
      count += list_run(from, count, cell, details, right, right & 2 ? in_column : in_row);
    } else {
      count += list_run(from, count, cell, details, left, false);
      count += list_run(from, count, cell, details, right, false);
    }
  } while (moves & gp_move_bit(direction));
  return count;
}

GP_INLINE void take_jumps(gp_search *search, visit here, unsigned moves) {
  const gp_rect goals = search->goal_area;
  jump from;
  from.search = search;
  from.mover = &search->profile->mover;
  from.entries = search->profile->jumps.entries;
  from.origin = here;
  unsigned swept = from.mover->diagonal == GP_NEVER ? 0x44 : 0xAA;
  bool in_column = between(here.at.x, goals.x0, goals.x1), in_row = between(here.at.y, goals.y0, goals.y1);
  uint32_t count = 0;
  for (int direction = 0; direction < 8; direction += 2)
    count += list_run(&from, count, here.cell, 0, direction, direction & 2 ? in_column : in_row) & (moves & ~swept) >> direction;
  GP_EACH_MOVE(direction, moves & swept) {
    // With a constant direction the compiler reduces each sweep to a few instructions a cell.
    switch (direction) {
    case 1: count = sweep(&from, count, 1); break;
    case 2: count = sweep(&from, count, 2); break;
    case 3: count = sweep(&from, count, 3); break;
    case 5: count = sweep(&from, count, 5); break;
    case 6: count = sweep(&from, count, 6); break;
    default: count = sweep(&from, count, 7); break;
    }
  }
  take_runs(&from, count);
}

GP_INLINE void expand(gp_search *search, gp_method method, gp_cell cell) {
  const gp_mover *mover = &search->profile->mover;
  gp_node *node = &search->nodes[cell];
  node->state |= GP_NODE_CLOSED;
  visit here = {cell, gp_point_of(mover->grid, cell), node->cost};
  int direction = (int)(node->state & GP_NODE_DIRECTION);
  bool even = method == GP_BY_JUMPS && (gp_mover_is_even(mover) || !mover->rough[cell]);
  unsigned moves = mover->onward[method == GP_BY_ALL_STEPS ? GP_NO_DIRECTION : direction][mover->moves[cell]];
  if (!even && method != GP_BY_ALL_STEPS) moves = gp_onward_moves(mover, cell, direction);
  if (!even) moves = take_steps(search, method, here, moves);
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
  if (search->estimate.price[0]) width = search->estimate.price[0] / 16;
  gp_queue_reset(&search->queue, search->memory, width,
                 gp_estimate_at(&search->estimate, start, first.at));
  search->start = start;
  reach(search, GP_BY_ALL_STEPS, 0, first, GP_NO_DIRECTION);
}
