#include "ecs/pool.h"

#include "base/assert.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(block, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(block, size) ((void)0)
#endif

enum { CACHE_LINE = 64, SHORTEST_RUN = 4096 };

static size_t lines_in(size_t size) { return (size + CACHE_LINE - 1) / CACHE_LINE; }

static vni_shelf *shelf_of(const vni_pool *pool, size_t size) {
    uint32_t index = vni_map_get(&pool->shelf_by_size, lines_in(size));
    return index == VNI_MISSING ? NULL : &pool->shelves.items[index];
}

static vni_shelf *add_shelf(vni_pool *pool, const vn_allocator *allocator, size_t size) {
    uint32_t index = pool->shelves.count;
    if (!VNI_RESERVE(allocator, &pool->shelves, index + 1) ||
        !vni_map_put(&pool->shelf_by_size, allocator, lines_in(size), index)) {
        return NULL;
    }
    pool->shelves.items[pool->shelves.count++] = (vni_shelf){lines_in(size) * CACHE_LINE};
    return &pool->shelves.items[index];
}

// An allocator starts all large runs alike, and their columns would compete for the same sets of
// the cache. So each starts a few lines further on than the last.
static size_t stagger_of(const vni_pool *pool, size_t run_size) {
    return run_size < 32 * 1024 ? 0 : (size_t)pool->allocations.count * 3 % 64 * CACHE_LINE;
}

static bool stock(vni_pool *pool, const vn_allocator *allocator, vni_shelf *shelf, size_t count) {
    size_t size = shelf->block_size;
    if (count < SHORTEST_RUN / size) count = SHORTEST_RUN / size;
    if (count > SIZE_MAX / 2 / size ||
        !VNI_RESERVE(allocator, &shelf->spare, shelf->total + count) ||
        !VNI_RESERVE(allocator, &pool->allocations, pool->allocations.count + 1)) {
        return false;
    }
    size_t stagger = stagger_of(pool, count * size);
    unsigned char *run = vni_resize(allocator, NULL, count * size + CACHE_LINE + stagger);
    if (!run) return false;
    pool->allocations.items[pool->allocations.count++] = run;
    run += -(uintptr_t)run % CACHE_LINE + stagger;
    for (size_t i = 0; i < count; i++) shelf->spare.items[shelf->spare.count++] = run + i * size;
    shelf->total += (uint32_t)count;
    ASAN_POISON_MEMORY_REGION(run, count * size);
    return true;
}

bool vni_pool_take(vni_pool *pool, const vn_allocator *allocator, size_t size, void **blocks,
                   uint32_t count) {
    VNI_ASSERT(size > 0);
    vni_shelf *shelf = shelf_of(pool, size);
    if (!shelf) shelf = add_shelf(pool, allocator, size);
    if (!shelf) return false;
    if (count > shelf->spare.count && !stock(pool, allocator, shelf, count - shelf->spare.count)) {
        return false;
    }
    shelf->spare.count -= count;
    for (uint32_t i = 0; i < count; i++) {
        blocks[i] = shelf->spare.items[shelf->spare.count + i];
        ASAN_UNPOISON_MEMORY_REGION(blocks[i], shelf->block_size);
    }
    return true;
}

void vni_pool_give(vni_pool *pool, size_t size, void *const *blocks, uint32_t count) {
    if (count == 0) return;
    vni_shelf *shelf = shelf_of(pool, size);
    VNI_ASSERT(shelf->spare.count + count <= shelf->total);
    for (uint32_t i = 0; i < count; i++) {
        shelf->spare.items[shelf->spare.count++] = blocks[i];
        ASAN_POISON_MEMORY_REGION(blocks[i], shelf->block_size);
    }
}

void *vni_pool_take_one(vni_pool *pool, const vn_allocator *allocator, size_t size) {
    void *block = NULL;
    return vni_pool_take(pool, allocator, size, &block, 1) ? block : NULL;
}

void vni_pool_give_one(vni_pool *pool, size_t size, void *block) {
    vni_pool_give(pool, size, &block, block != NULL);
}

uint32_t vni_pool_total(const vni_pool *pool, size_t size) {
    const vni_shelf *shelf = shelf_of(pool, size);
    return shelf ? shelf->total : 0;
}

void vni_pool_free(vni_pool *pool, const vn_allocator *allocator) {
    for (uint32_t i = 0; i < pool->shelves.count; i++) {
        const vni_shelf *shelf = &pool->shelves.items[i];
        // An allocator of the host's own would hand the blocks out again as they are marked.
        for (uint32_t block = 0; block < shelf->spare.count; block++) {
            ASAN_UNPOISON_MEMORY_REGION(shelf->spare.items[block], shelf->block_size);
        }
        vni_free(allocator, shelf->spare.items);
    }
    for (uint32_t i = 0; i < pool->allocations.count; i++) {
        vni_free(allocator, pool->allocations.items[i]);
    }
    vni_free(allocator, pool->allocations.items);
    vni_free(allocator, pool->shelves.items);
    vni_map_free(&pool->shelf_by_size, allocator);
}
