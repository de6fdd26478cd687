// The memory of tables: blocks that start on a cache line, on one shelf for each size.
//
// A block goes back to its shelf and never to the allocator. So whatever was once in use at the
// same time can be taken again without allocating, which is what a restore does.
#ifndef VNI_POOL_H
#define VNI_POOL_H

#include "base/map.h"
#include "base/memory.h"

typedef struct vni_shelf {
    size_t block_size;
    uint32_t total;          // taken or not
    VNI_ARRAY(void *) spare; // with room for all, so that giving back cannot fail
} vni_shelf;

// A zeroed pool is empty.
typedef struct vni_pool {
    VNI_ARRAY(vni_shelf) shelves;
    vni_map shelf_by_size;
    VNI_ARRAY(void *) allocations;
} vni_pool;

// Takes `count` blocks of `size` bytes, all or none. They are not zeroed. New ones lie in one run,
// and those that were given back together come in the same order again.
bool vni_pool_take(vni_pool *pool, const vn_allocator *allocator, size_t size, void **blocks,
                   uint32_t count);
void vni_pool_give(vni_pool *pool, size_t size, void *const *blocks, uint32_t count);

// The same for one block; NULL if memory ran out.
void *vni_pool_take_one(vni_pool *pool, const vn_allocator *allocator, size_t size);
void vni_pool_give_one(vni_pool *pool, size_t size, void *block); // `block` may be NULL

// How many blocks of a size there are, taken or not.
uint32_t vni_pool_total(const vni_pool *pool, size_t size);

void vni_pool_free(vni_pool *pool, const vn_allocator *allocator);

#endif
