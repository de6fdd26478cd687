#include "base/memory.h"

#include "base/assert.h"

#include <stdlib.h>
#include <string.h>

void *vni_resize(const vn_allocator *allocator, void *memory, size_t size) {
    if (!memory && size == 0) return NULL;
    if (allocator && allocator->resize) return allocator->resize(allocator->user, memory, size);
    if (size > 0) return realloc(memory, size);
    free(memory);
    return NULL;
}

void *vni_alloc_zeroed(const vn_allocator *allocator, size_t count, size_t item_size) {
    if (item_size && count > SIZE_MAX / item_size) return NULL;
    size_t size = count && item_size ? count * item_size : 1;
    void *memory = vni_resize(allocator, NULL, size);
    if (memory) memset(memory, 0, size);
    return memory;
}

void vni_free(const vn_allocator *allocator, void *memory) { vni_resize(allocator, memory, 0); }

bool vni_grow(const vn_allocator *allocator, void *items, uint32_t *capacity, size_t wanted,
              size_t item_size) {
    VNI_ASSERT(item_size > 0 && wanted > *capacity);
    if (wanted > UINT32_MAX / 2) return false;
    // Grow by half, so that a size that hovers around one value settles after one growth.
    size_t grown = wanted + wanted / 2 + 16;
    if (grown > SIZE_MAX / item_size) return false;
    void *memory;
    memcpy(&memory, items, sizeof memory);
    memory = vni_resize(allocator, memory, grown * item_size);
    if (!memory) return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = (uint32_t)grown;
    return true;
}

enum { ARENA_ALIGNMENT = 8, ARENA_BLOCK_SIZE = 32 * 1024 };

struct vni_arena_block {
    struct vni_arena_block *next;
    size_t used, size;
    _Alignas(ARENA_ALIGNMENT) unsigned char bytes[];
};

void *vni_arena_alloc(vni_arena *arena, size_t count, size_t item_size) {
    if (item_size && count > SIZE_MAX / 2 / item_size) return NULL;
    size_t size = (count * item_size + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
    struct vni_arena_block *block = arena->blocks;
    if (!block || size > block->size - block->used) {
        bool own_block = size > ARENA_BLOCK_SIZE / 4;
        size_t block_size = own_block ? size : ARENA_BLOCK_SIZE;
        block = vni_alloc_zeroed(&arena->allocator, 1, sizeof *block + block_size);
        if (!block) return NULL;
        block->size = block_size;
        // A large allocation goes second in the list, so the first block goes on filling.
        struct vni_arena_block **link =
            own_block && arena->blocks ? &arena->blocks->next : &arena->blocks;
        block->next = *link;
        *link = block;
    }
    void *memory = block->bytes + block->used;
    block->used += size;
    VNI_ASSERT(block->used <= block->size);
    return memory;
}

void *vni_arena_copy(vni_arena *arena, const void *bytes, size_t size) {
    void *copy = vni_arena_alloc(arena, size + 1, 1);
    if (copy && size) memcpy(copy, bytes, size);
    return copy;
}

void vni_arena_free(vni_arena *arena) {
    while (arena->blocks) {
        struct vni_arena_block *next = arena->blocks->next;
        vni_free(&arena->allocator, arena->blocks);
        arena->blocks = next;
    }
}
