// Allocation through a vn_allocator, dynamic arrays, and an arena.
#ifndef VNI_MEMORY_H
#define VNI_MEMORY_H

#include <vernier/base.h>

#define VNI_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// realloc, calloc and free. A NULL or zeroed allocator means the C library's.
void *vni_resize(const vn_allocator *allocator, void *memory, size_t size);
void *vni_alloc_zeroed(const vn_allocator *allocator, size_t count, size_t item_size);
void vni_free(const vn_allocator *allocator, void *memory);

#define VNI_ARRAY(Type)                                                                            \
    struct {                                                                                       \
        Type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

// `items` is the address of the array's pointer. On failure the array is as it was.
bool vni_grow(const vn_allocator *allocator, void *items, uint32_t *capacity, size_t wanted,
              size_t item_size);

// Makes room for `wanted` items in a VNI_ARRAY; false if memory ran out.
#define VNI_RESERVE(allocator, array, wanted)                                                      \
    ((size_t)(wanted) <= (array)->capacity ||                                                      \
     vni_grow(allocator, &(array)->items, &(array)->capacity, wanted, sizeof *(array)->items))

// Appends to a VNI_ARRAY; false if memory ran out.
#define VNI_PUSH(allocator, array, ...)                                                            \
    (VNI_RESERVE(allocator, array, (size_t)(array)->count + 1) &&                                  \
     ((array)->items[(array)->count++] = (__VA_ARGS__), true))

// Many allocations that are freed as one. A zeroed arena is ready for use.
typedef struct vni_arena {
    vn_allocator allocator;
    struct vni_arena_block *blocks;
} vni_arena;

void *vni_arena_alloc(vni_arena *arena, size_t count, size_t item_size); // zeroed
void *vni_arena_copy(vni_arena *arena, const void *bytes, size_t size);  // with a NUL after it
void vni_arena_free(vni_arena *arena);

#endif
