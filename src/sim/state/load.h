// Filling a world from outside: begin, set its slots, add each entity and fill its components, fill
// the ledgers, and finish.
#ifndef VNI_LOAD_H
#define VNI_LOAD_H

#include "ecs/store.h"

// Empties the world. It can then only be filled, restored or freed.
void vni_load_begin(vn_world *world, uint32_t rules);

// Returns the slots, for the caller to set each generation and each free one's `row`. NULL if
// memory ran out.
vni_slot *vni_load_slots(vn_world *world, uint32_t count, uint32_t first_free,
                         uint64_t next_serial);

// `row` has the slot, the serial and the properties. A NULL table comes back if memory ran out.
vni_ref vni_load_entity(vn_world *world, const vni_row *row, vni_component_set components);

// Checks all that the simulation relies on (slots, serials, parents, finite numbers) and derives
// the rest. Returns NULL, or what is wrong.
const char *vni_load_finish(vn_world *world);

#endif
