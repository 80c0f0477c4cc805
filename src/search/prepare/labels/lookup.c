// Finds a path in the labels. It is a straight walk, or two with a jump point between them, or one
// to a jump point, a way through a hub to another, and one from there.
#include "search/prepare/labels/labels.h"

GP_INLINE gp_point point_of(const gp_labels *labels, uint32_t list) {
  return (gp_point){labels->lists[list].head.x, labels->lists[list].head.y};
}

static uint32_t list_of_link_end(const gp_labels *labels, gp_cell cell) {
  const gp_link_end_list *end =
      gp_find_by_cell(labels->link_ends.items, labels->link_ends.count, sizeof *end, cell);
  return end->list;
}

GP_INLINE void gather_lists(const gp_labels *labels, gp_gathered *end, gp_cell cell, gp_point at) {
  const gp_mover *mover = labels->mover;
  const uint8_t *marks = mover->grid->links.marks;
  uint32_t *list = end->lists;
  if (marks && marks[cell]) *list++ = list_of_link_end(labels, cell);
  for (int sweep = 0; sweep < GP_SWEEPS; sweep++) {
    uint32_t first = labels->outlooks[cell].first_stop[sweep];
    if (!first) continue;
    int line = gp_sweep_line(mover->grid, gp_sweep_direction(mover, sweep), at);
    const uint32_t *stop = labels->stops + labels->line_starts[sweep][line] + first;
    do {
      *list = *--stop & ~GP_LAST_STOP;
      GP_PREFETCH(&labels->lists[*list]);
      GP_PREFETCH(&labels->lists[*list++ + GP_LABEL_BATCH]);
    } while (!(*stop & GP_LAST_STOP));
  }
  end->list_count = (uint32_t)(list - end->lists);
}

GP_INLINE uint32_t first_entry(const gp_labels *labels, uint32_t list, int side) {
  return list + 1 + (side ? labels->lists[list].head.counts[GP_START_SIDE] : 0);
}

GP_INLINE void copy_batch(gp_label *GP_RESTRICT to, const gp_label *GP_RESTRICT from,
                          uint32_t cost) {
  for (int i = 0; i < GP_LABEL_BATCH; i++) {
    to[i].entry.hub = from[i].entry.hub + 0;
    to[i].entry.cost = from[i].entry.cost + cost;
  }
}

// Lists are short, and their lengths hard to predict, so they are copied into one in whole batches.
GP_INLINE bool gather_entries(const gp_labels *labels, gp_gathered *end, gp_point at, int side) {
  size_t most = (size_t)end->list_count * labels->longest_list + GP_LABEL_BATCH;
  if (!GP_RESERVE(labels->memory, end->entries, most)) return false;
  uint32_t count = 0;
  for (uint32_t i = 0; i < end->list_count; i++) {
    uint32_t list = end->lists[i], length = labels->lists[list].head.counts[side], copied = 0;
    uint32_t cost = gp_direct_cost(labels, at, point_of(labels, list));
    const gp_label *from = &labels->lists[first_entry(labels, list, side)];
    do copy_batch(end->entries.items + count + copied, from + copied, cost);
    while ((copied += GP_LABEL_BATCH) < length);
    end->ends[i] = count += length;
  }
  end->entries.count = count;
  return true;
}

// The cheapest way through a hub, and its place among the entries of each end.
typedef struct meeting {
  uint32_t cost, entries[2];
} meeting;

GP_INLINE meeting join(const gp_labels *labels) {
  const gp_label *from = labels->gathered[0].entries.items, *to = labels->gathered[1].entries.items;
  uint32_t from_count = labels->gathered[0].entries.count,
           to_count = labels->gathered[1].entries.count;
  uint32_t *costs = labels->hub_costs;
  for (uint32_t i = 0; i < from_count; i++)
    costs[from[i].entry.hub] = GP_MIN(costs[from[i].entry.hub], from[i].entry.cost);
  uint64_t best = (uint64_t)GP_FAR << 30; // a cost, above the place of its entry
  for (uint32_t i = 0; i < to_count; i++)
    best = GP_MIN(best, ((uint64_t)costs[to[i].entry.hub] + to[i].entry.cost) << 30 | i);
  meeting met = {(uint32_t)(best >> 30), {0, best & GP_FAR}};
  gp_label last = met.cost < GP_FAR ? to[met.entries[1]] : (gp_label){0};
  for (uint32_t i = 0; i < from_count; i++) {
    costs[from[i].entry.hub] = UINT32_MAX;
    if ((from[i].entry.hub == last.entry.hub) & (from[i].entry.cost == met.cost - last.entry.cost))
      met.entries[0] = i;
  }
  return met;
}

GP_INLINE uint32_t turn_of(const gp_labels *labels, const gp_gathered *end, uint32_t entry,
                           int side) {
  uint32_t i = 0, first = 0;
  for (; end->ends[i] <= entry; i++) first = end->ends[i];
  return labels->turn_of[first_entry(labels, end->lists[i], side) + entry - first];
}

static void walk_from_start(const gp_labels *labels, gp_path *path, gp_point to) {
  gp_point start = gp_corner_point(path->corners.items[0]);
  gp_path_extend(path, gp_legs_of(labels->mover, start, to).ends[0], false);
  gp_path_extend(path, to, false);
}

// This is the straight walk from the goal, backward.
static void walk_to_goal(const gp_labels *labels, gp_path *path, gp_point from, gp_point goal) {
  gp_path_extend(path, gp_legs_of(labels->mover, goal, from).ends[0], false);
  gp_path_extend(path, goal, false);
}

// Appends a corner without checking whether the path really turns there.
GP_INLINE gp_corner *add_turn(gp_corner *last, gp_turning to, bool by_link) {
  int across = abs(to.x - last->x), down = abs(to.y - last->y);
  uint32_t steps = by_link ? 1 : (uint32_t)GP_MAX(across, down);
  last[1] = (gp_corner){to.x, to.y, (last->index + steps) & INT32_MAX, by_link};
  return last + 1;
}

GP_INLINE void walk_to_hub(const gp_labels *labels, gp_path *path, gp_turning turn) {
  if (!turn.next) return;
  gp_path_extend(path, gp_turning_point(labels->turns[turn.next]), turn.by_link);
  gp_corner *last = &path->corners.items[path->corners.count - 1];
  for (turn = labels->turns[turn.next]; turn.next; turn = labels->turns[turn.next])
    last = add_turn(last, labels->turns[turn.next], turn.by_link);
  path->corners.count = (uint32_t)(last + 1 - path->corners.items);
}

GP_INLINE void walk_from_hub(const gp_labels *labels, gp_path *path, uint32_t end) {
  const gp_turning *turns = labels->turns;
  uint32_t *trail = labels->trail;
  for (; turns[end].next; end = turns[end].next) *trail++ = end;
  if (trail-- == labels->trail) return;
  gp_path_extend(path, gp_turning_point(turns[*trail]), turns[*trail].by_link);
  gp_corner *last = &path->corners.items[path->corners.count - 1];
  while (trail-- > labels->trail) last = add_turn(last, turns[*trail], turns[*trail].by_link);
  path->corners.count = (uint32_t)(last + 1 - path->corners.items);
}

// Looks for a path that turns only at one of the start's jump points. If one beats `*cost`, it
// lowers that and returns the jump point. Otherwise it returns `via`.
GP_INLINE gp_point look_for_one_turn(const gp_labels *labels, gp_point start, gp_point goal,
                                     gp_point via, uint32_t *cost) {
  const gp_gathered *end = &labels->gathered[0];
  for (uint32_t i = 0; i < end->list_count; i++) {
    gp_point stop = point_of(labels, end->lists[i]);
    if (!gp_is_direct(labels, goal, stop)) continue;
    uint32_t both = gp_direct_cost(labels, start, stop) + gp_direct_cost(labels, stop, goal);
    if (both >= *cost) continue;
    *cost = both;
    via = stop;
  }
  return via;
}

GP_INLINE gp_status find(void *tables, gp_lookup *lookup) {
  gp_labels *labels = tables;
  gp_gathered *ends = labels->gathered;
  const int last_side = labels->sides - 1;
  gp_point start = gp_point_of(labels->mover->grid, lookup->start);
  gp_point goal = gp_point_of(labels->mover->grid, lookup->goal);
  gp_path *path = lookup->path;
  GP_PREFETCH(&labels->outlooks[lookup->goal]);
  gather_lists(labels, &ends[0], lookup->start, start);
  gather_lists(labels, &ends[1], lookup->goal, goal);
  uint32_t cost = gp_is_direct(labels, start, goal) ? gp_direct_cost(labels, start, goal) : GP_FAR;
  gp_point via = look_for_one_turn(labels, start, goal, goal, &cost);
  if (!gather_entries(labels, &ends[0], start, GP_START_SIDE) ||
      !gather_entries(labels, &ends[1], goal, last_side) ||
      !gp_path_begin(path, lookup->memory, start, 2 * (size_t)labels->most_turns + 6))
    return GP_NO_MEMORY;
  meeting met = join(labels);
  if (met.cost < cost) {
    cost = met.cost;
    uint32_t last = turn_of(labels, &ends[1], met.entries[1], last_side);
    gp_turning first = labels->turns[turn_of(labels, &ends[0], met.entries[0], GP_START_SIDE)];
    via = gp_turning_point(labels->turns[last]);
    walk_from_start(labels, path, gp_turning_point(first));
    walk_to_hub(labels, path, first);
    walk_from_hub(labels, path, last);
  } else {
    walk_from_start(labels, path, via);
  }
  walk_to_goal(labels, path, via, goal);
  path->cost = cost * labels->quantum;
  lookup->effort = 150 + 15 * (uint64_t)(ends[0].list_count + ends[1].list_count) +
                   2 * (uint64_t)(ends[0].entries.count + ends[1].entries.count) +
                   4 * (uint64_t)path->corners.count;
  return cost < GP_FAR ? GP_OK : GP_UNREACHABLE;
}

GP_VECTORISED(gp_status, gp_labels_find, find, (void *tables, gp_lookup *lookup), (tables, lookup))
