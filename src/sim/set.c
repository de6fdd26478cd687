#include "sim/modules.h"

void vni_sets_leaving(vn_world *world, vni_ref ref, int component) {
    (void)world, (void)ref, (void)component;
}
void vni_sets_free(vn_world *world) { (void)world; }
