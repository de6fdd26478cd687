// The phases of a tick that the core itself runs, in their order, and what frees their memory.
#ifndef VNI_PHASES_H
#define VNI_PHASES_H

#include "sim/world.h"

void vni_read_input(vn_world *world, const vn_input *input);
void vni_run_systems(vn_world *world, vn_phase phase);
void vni_burn_thrusters(vn_world *world);
void vni_note_root_positions(vn_world *world);
void vni_move(vn_world *world);
void vni_push_solids(vn_world *world);
void vni_follow_parents(vn_world *world);
void vni_resolve_hits(vn_world *world);
void vni_age(vn_world *world);

// Notes the time since the last such call, if the world has a clock.
void vni_clock_out(vn_world *world, const char *name);

bool vni_hits_create(vn_world *world);

void vni_recipes_free(vn_world *world);
void vni_orders_free(vn_world *world);
void vni_hits_free(vn_world *world);
void vni_solids_free(vn_world *world);

#endif
