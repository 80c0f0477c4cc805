#include "agents/movement/free/crowd.h"

#include "base/layout.h"
#include "base/random.h"

void gp_crowd_free(gp_crowd *crowd) {
  void *lists[] = {crowd->motors.items,     crowd->steerings.items,   crowd->bins.starts.items,
                   crowd->pairs.items,      crowd->knocks.items,      crowd->before.items,
                   crowd->listed.items,     crowd->spare.items,       crowd->marks.items,
                   crowd->touching.items,   crowd->bins.xs.items,     crowd->bins.ys.items,
                   crowd->bins.radii.items, crowd->bins.extents.items};
  for (size_t i = 0; i < GP_COUNT(lists); i++) gp_free(crowd->store->memory, lists[i]);
}

bool gp_crowd_reserve(gp_crowd *crowd, uint32_t slot_count) {
  gp_memory *memory = crowd->store->memory;
  gp_discs *discs = &crowd->store->discs;
  size_t count = (size_t)discs->all.count + 1;
  return GP_RESERVE(memory, discs->indices, slot_count) && GP_RESERVE(memory, discs->all, count) &&
         GP_RESERVE(memory, crowd->motors, count) && GP_RESERVE(memory, crowd->steerings, count) &&
         GP_RESERVE(memory, crowd->before, count) && GP_RESERVE(memory, crowd->listed, count + 1) &&
         GP_RESERVE(memory, crowd->spare, count) && GP_RESERVE(memory, crowd->marks, count);
}

static void find_cell(const gp_crowd *crowd, const gp_agent *agent) {
  const gp_grid *grid = &crowd->store->map->grid;
  gp_point at = gp_point_under(gp_centre_of(crowd->store, agent));
  gp_note_cell(gp_motor_of(crowd, agent), gp_cell_at(grid, at.x, at.y), agent->traits.radius);
}

void gp_crowd_add(gp_crowd *crowd, const gp_agent *agent, gp_position centre) {
  gp_discs *discs = &crowd->store->discs;
  uint32_t index = discs->indices.items[agent->slot] = discs->all.count++;
  discs->all.items[index] = (gp_disc){.centre = centre, .slot = agent->slot, .facing = {1, 0}};
  crowd->motors.items[index] = (gp_motor){.steer_in = GP_ASLEEP};
  crowd->steerings.items[index] = (gp_steering){.steered_at = centre};
  gp_crowd_refresh(crowd, agent);
}

void gp_crowd_remove(gp_crowd *crowd, const gp_agent *agent) {
  gp_discs *discs = &crowd->store->discs;
  uint32_t index = gp_index_of(crowd, agent->slot), last = --discs->all.count;
  discs->all.items[index] = discs->all.items[last];
  crowd->motors.items[index] = crowd->motors.items[last];
  crowd->steerings.items[index] = crowd->steerings.items[last];
  discs->indices.items[discs->all.items[index].slot] = index;
  crowd->bins.is_stale = true;
}

// Enough for about five steps at its speed. A puppet's own is unknown.
static float margin_for(const gp_traits *traits) {
  float usual = (float)GP_MIN(traits->speed, GP_TOP_SPEED) * 0.08F;
  return traits->puppet ? 1 : GP_MIN(GP_MAX(usual, 0.15F), 1.25F);
}

void gp_crowd_refresh(gp_crowd *crowd, const gp_agent *agent) {
  const gp_traits *traits = &agent->traits;
  gp_disc *disc = gp_disc_of(crowd->store, agent);
  gp_motor *motor = gp_motor_of(crowd, agent);
  gp_steering *own = gp_steering_of(crowd, agent);
  crowd->bins.is_stale |= disc->radius != traits->radius || own->solid != traits->solid ||
                          motor->margin != margin_for(traits);
  disc->radius = traits->radius;
  motor->point = &traits->profile->point->mover;
  motor->acceleration = traits->acceleration;
  motor->margin = margin_for(traits);
  find_cell(crowd, agent);
  own->team = traits->team;
  own->speed = (float)GP_MIN(traits->speed, GP_TOP_SPEED);
  own->solid = traits->solid;
  own->puppet = traits->puppet;
  own->halted =
      !gp_is_mobile(agent) || gp_is_between_cells(crowd->store, agent) || agent->pose.knocked;
  own->anchored = traits->anchored;
  own->priority = traits->priority;
  own->turn_rate = traits->turn_rate;
  if (own->halted) disc->velocity = motor->wish = motor->spin = (gp_vector){0, 0};
  gp_occupancy_claim(&crowd->store->occupancy, gp_footprint_of(crowd->store, agent));
  gp_steer_within(crowd, gp_index_of(crowd, agent->slot), 0);
}

void gp_crowd_note_jump(gp_crowd *crowd, const gp_agent *agent, gp_position from) {
  gp_motor *motor = gp_motor_of(crowd, agent);
  motor->travel = gp_plus(motor->travel, gp_between(from, gp_centre_of(crowd->store, agent)));
  crowd->bins.is_stale |= gp_length(motor->travel) > motor->margin;
  crowd->is_awake = true;
  find_cell(crowd, agent);
}

#define PAIR(type, name) GP_MEMBER(type, name.x), GP_MEMBER(type, name.y)
#define MEMBER(name) GP_MEMBER(gp_steering, name)

// What follows from the traits is left out.
static const gp_member disc_layout[] = {PAIR(gp_disc, centre),
                                        PAIR(gp_disc, velocity),
                                        PAIR(gp_disc, facing),
                                        GP_MEMBER(gp_disc, slot),
                                        {0}};
static const gp_member motor_layout[] = {
    PAIR(gp_motor, wish),          PAIR(gp_motor, spin),         PAIR(gp_motor, travel),
    GP_MEMBER(gp_motor, steer_in), GP_MEMBER(gp_motor, dearest), {0}};
static const gp_member steering_layout[] = {PAIR(gp_steering, heading),
                                            PAIR(gp_steering, aim),
                                            PAIR(gp_steering, steered_at),
                                            MEMBER(destination),
                                            MEMBER(speed),
                                            MEMBER(swirl),
                                            MEMBER(stalled),
                                            MEMBER(claim.strength),
                                            MEMBER(claim.seconds_left),
                                            MEMBER(intent),
                                            MEMBER(has_company),
                                            MEMBER(is_hindered),
                                            PAIR(gp_steering, thronged_from),
                                            MEMBER(failures),
                                            MEMBER(circled),
                                            MEMBER(halted),
                                            MEMBER(firm),
                                            MEMBER(gives_way),
                                            MEMBER(keeps_place),
                                            MEMBER(target),
                                            MEMBER(spared),
                                            MEMBER(blocker),
                                            MEMBER(reach),
                                            MEMBER(throttle),
                                            MEMBER(pause),
                                            MEMBER(homing),
                                            MEMBER(interval),
                                            {0}};
static const gp_member knock_layout[] = {
    GP_MEMBER(gp_knock, agent), PAIR(gp_knock, velocity), GP_MEMBER(gp_knock, seconds_left), {0}};

uint64_t gp_crowd_hash(uint64_t hash, const gp_crowd *crowd) {
  const gp_discs *discs = &crowd->store->discs;
  for (uint32_t i = 0; i < discs->all.count; i++) {
    hash = gp_layout_hash(hash, disc_layout, &discs->all.items[i]);
    hash = gp_layout_hash(hash, motor_layout, &crowd->motors.items[i]);
    hash = gp_layout_hash(hash, steering_layout, &crowd->steerings.items[i]);
  }
  for (uint32_t i = 0; i < crowd->knocks.count; i++)
    hash = gp_layout_hash(hash, knock_layout, &crowd->knocks.items[i]);
  return gp_hash(gp_hash_number(hash, crowd->fastest), crowd->bins.is_stale * 2U + crowd->is_awake);
}
