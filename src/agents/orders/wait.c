// The order to stand. Its time runs out as a timeout does.
#include "agents/orders/actor.h"

static const gp_member arguments[] = {GP_ARGUMENT(wait.seconds), {0}};

const gp_order_class gp_wait_class = {.arguments = arguments, .manners.keeps_place = true};
