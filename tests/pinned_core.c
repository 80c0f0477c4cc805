// One game on the core alone has one checksum everywhere. It needs no library, so that it can be
// built for another processor.
#include <inttypes.h>
#include <stdio.h>

#include "game.h"

#define PINNED 0x94b07f4f3fdd0366U

int main(void) {
  game play;
  bool played = game_open(&play, 41, GP_STRICT, 0) && game_populate(&play);
  for (int turn = 0; played && turn < 2000; turn++) played = game_turn(&play);
  uint64_t checksum = played ? gp_world_checksum(&play.world) : 0;
  game_close(&play);
  printf("the core's pinned game gives 0x%016" PRIx64 "\n", checksum);
  return checksum != PINNED;
}
