// Parents lie all over a world's slots. For one phase each gets a rank, in the order of its table's
// rows, so that what its parts need of it is packed, and can be worked out in vectors.
#ifndef VNI_RANKS_H
#define VNI_RANKS_H

#include "sim/kernels/part_kernels.h"
#include "sim/world.h"

struct vni_parts {
    // By slot. That of any other entity is left over from an earlier phase, or is 0.
    VNI_ARRAY(uint32_t) ranks;
    uint32_t most_ranks; // above all of those

    // The arrays of a vni_parent_poses, and the length of each.
    VNI_ARRAY(vni_frame_2d) frames;
    VNI_ARRAY(float) poses;
    uint32_t most_parents;
    bool roots_noted;
};

// False if memory ran out, now or when an entity should have moved to the table that fits it.
bool vni_reserve_ranks(vn_world *world);

// Ranks the rows of a page from `first` on.
void vni_rank_page(vn_world *world, const vni_table *table, uint32_t page, uint32_t first);

#endif
