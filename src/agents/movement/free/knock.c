#include "agents/movement/free/knock.h"

#include "agents/movement/free/placing.h"
#include "agents/movement/free/walls.h"
#include "agents/store/pose.h"
#include "grid/ray.h"

// The share of a move after which it meets another solid disc. One that it only brushes as it goes
// past does not stop it.
static float share_until_disc(const gp_store *store, const gp_agent *agent, gp_vector by) {
  gp_position from = gp_centre_of(store, agent);
  float length = gp_length(by), share = 1;
  gp_rect blocks = gp_blocks_round(store, from, length + agent->traits.radius);
  GP_EACH_SLOT(slot, &store->occupancy, blocks) {
    const gp_disc *other = &store->discs.all.items[store->discs.indices.items[slot]];
    gp_vector offset = gp_between(from, other->centre);
    float reach = agent->traits.radius + other->radius;
    float along = gp_dot(offset, by) / length, aside = gp_cross(offset, by) / length;
    if (along <= 0 || fabsf(aside) >= reach * 0.97F ||
        !gp_collide(gp_presence_of(agent), gp_presence_of(gp_agent_in(store, slot))))
      continue;
    share = GP_MIN(share, GP_MAX(along - sqrtf(reach * reach - aside * aside), 0) / length);
  }
  return share;
}

// Moves the disc in short steps, so that it sets off every trigger. False if something stopped it.
static bool glide(gp_crowd *crowd, const gp_agent *agent, gp_vector by) {
  gp_store *store = crowd->store;
  const gp_mover *mover = gp_mover_of(agent);
  gp_disc *disc = gp_disc_of(store, agent);
  gp_position start = disc->centre;
  gp_ray ray = gp_walking_ray(mover, start, gp_moved(start, by), disc->radius);
  gp_hit hit;
  if (gp_is_zero(by) || !gp_disc_fits(mover, start, disc->radius)) return false;
  double share = gp_raycast(mover->grid, &ray, &hit) ? hit.share : 1;
  if (agent->traits.solid && share > 0)
    share *= share_until_disc(store, agent, gp_times(by, (float)share));
  int moves = (int)(gp_length(by) * share / GP_LONGEST_MOVE) + 1;
  for (int move = 1; move <= moves; move++) {
    gp_position from = disc->centre;
    disc->centre =
        (gp_position){start.x + by.x * share * move / moves, start.y + by.y * share * move / moves};
    gp_track_cells(crowd, gp_index_of(crowd, agent->slot), from);
  }
  gp_crowd_note_jump(crowd, agent, start);
  return share == 1;
}

static void end_knock(gp_crowd *crowd, gp_agent *agent) {
  gp_pose_commit(crowd->store, agent, 0, false);
  gp_crowd_refresh(crowd, agent);
}

bool gp_knock_disc(gp_store *store, gp_agent *agent, gp_vector by, double seconds) {
  gp_crowd *crowd = gp_crowd_of(store);
  size_t events = (size_t)(gp_length(by) + 3) * (size_t)(2 * gp_size_of(agent) + 2);
  if (gp_is_zero(by)) return true;
  if (!GP_RESERVE(store->memory, crowd->knocks, (size_t)crowd->knocks.count + 1) ||
      !gp_events_reserve(&store->events, store->memory, events))
    return false;
  gp_steering *own = gp_steering_of(crowd, agent);
  if (own->intent <= GP_SETTLES) own->intent = GP_STANDS;

  if (seconds <= GP_INSTANT) {
    glide(crowd, agent, by);
    end_knock(crowd, agent);
    return true;
  }
  gp_knock *knock = gp_knock_of(crowd, agent);
  if (!knock) knock = &crowd->knocks.items[crowd->knocks.count++];
  *knock = (gp_knock){gp_id_of(agent), gp_times(by, (float)(1 / seconds)), seconds};
  gp_pose_commit(store, agent, seconds, true);
  gp_crowd_refresh(crowd, agent);
  return true;
}

void gp_advance_knocks(gp_crowd *crowd, double seconds) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < crowd->knocks.count; i++) {
    gp_knock knock = crowd->knocks.items[i];
    gp_agent *agent = gp_agent_with(crowd->store, knock.agent);
    if (!agent || !agent->pose.knocked) continue;
    gp_vector by = gp_times(knock.velocity, (float)GP_MIN(seconds, knock.seconds_left));
    knock.seconds_left -= seconds;
    if (!agent->traits.puppet && glide(crowd, agent, by) && knock.seconds_left > GP_INSTANT)
      crowd->knocks.items[kept++] = knock;
    else end_knock(crowd, agent);
  }
  crowd->knocks.count = kept;
}
