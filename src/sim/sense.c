#include "sim/modules.h"

void vni_senses_free(vn_world *world) { (void)world; }
