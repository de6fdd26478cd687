#ifndef VNI_VALIDATE_H
#define VNI_VALIDATE_H

#include <vernier/base.h>

// Asserts that slots, tables and hierarchies agree, just after a flush. Of a large table it checks
// other rows in each tick. It does nothing in a build without assertions.
void vni_validate_world(const vn_world *world);

#endif
