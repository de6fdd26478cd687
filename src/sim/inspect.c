#include "sim/inspect.h"

#include "sim/world.h"

const vn_content *vni_content_of(const vn_world *world) { return world->content; }
const vn_log *vni_log_of(const vn_world *world) { return &world->log; }
void *vni_game_state(const vn_world *world) { return world->state; }
bool vni_is_ticking(const vn_world *world) { return world->ticking; }
uint64_t vni_epoch(const vn_world *world) { return world->epoch; }
bool vni_has_pending_moves(const vn_world *world) { return world->pending_moves.count > 0; }
uint32_t vni_age_clock(const vn_world *world) { return world->globals->age_clock; }

vni_totals vni_totals_of(const vn_world *world) {
    return (vni_totals){world->globals->hits, world->globals->deaths};
}

vni_events vni_events_of(const vn_world *world) {
    return (vni_events){world->events.items, world->events.count};
}
