#include "sim/wall.h"
#include "sim/modules.h"

bool vni_walls_create(vn_world *world) { return world; }
bool vni_walls_spawn_objects(vn_world *world) { return world; }
void vni_meet_walls(vn_world *world) { (void)world; }
void vni_kill_at_walls(vn_world *world) { (void)world; }
vn_vec3 vni_walls_allow(const vn_world *world, vni_ref ref, vn_vec3 push) {
    return (void)world, (void)ref, push;
}
void vni_walls_free(vn_world *world) { (void)world; }
vni_wall_grid vni_walls_of(const vn_world *world) { return (void)world, (vni_wall_grid){0}; }
