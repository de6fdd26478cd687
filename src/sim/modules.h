// What the world and its tick call in the modules that keep data of their own.
// Each `create` adds that module's ledgers, and returns false if memory ran out.
// Each `free` takes a world in which `create` failed or never ran.
#ifndef VNI_MODULES_H
#define VNI_MODULES_H

#include "sim/world.h"

// After the thrusters, from the poses at the start of the tick.
void vni_fire_weapons(vn_world *world);
// The weapon's share of vn_drive; it leaves an entity without a weapon on that action alone.
void vni_drive_weapon(vn_world *world, vni_ref ref, vn_name action, float amount);
void vni_weapons_free(vn_world *world);

// Before the content's entities are spawned; then, after them, the objects of its map.
bool vni_walls_create(vn_world *world);
bool vni_walls_spawn_objects(vn_world *world);
// After roots have moved and before parts follow. It may change positions, velocities and steps.
void vni_collide_with_walls(vn_world *world);
// After the hits, so that a shot can still strike on its way to the wall that ends it.
void vni_kill_at_walls(vn_world *world);
// Moves a root by `push` as far as walls let it; returns the part of `push` that is free.
vn_vec3 vni_walls_allow(const vn_world *world, vni_ref ref, vn_vec3 push);
void vni_walls_free(vn_world *world);

void vni_senses_free(vn_world *world);

// While `world->sets` is not NULL: called before an entity loses a component, or, with
// `component` -1, before it dies.
void vni_sets_leaving(vn_world *world, vni_ref ref, int component);
void vni_sets_free(vn_world *world);

#endif
