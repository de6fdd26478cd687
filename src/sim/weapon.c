#include "sim/modules.h"

void vni_fire_weapons(vn_world *world) { (void)world; }
void vni_drive_weapon(vn_world *world, vni_ref ref, vn_name action, float amount) {
    (void)world, (void)ref, (void)action, (void)amount;
}
void vni_weapons_free(vn_world *world) { (void)world; }
