// The cooked form of assets, as packs store it. One description serves for both writing and
// reading, so the two cannot drift apart. Nothing is compressed here, but bulk data is laid out so
// that gzip does well.
#ifndef VNI_CODEC_H
#define VNI_CODEC_H

#include "base/bytes.h"
#include "base/memory.h"

// When it writes, it only looks at the values that it is given.
typedef struct vni_codec {
    vni_writer *writer;
    vni_reader *reader; // NULL when it writes
    vni_arena *arena;
    uint64_t version;
    bool out_of_memory;
} vni_codec;

void vni_code_u32(vni_codec *c, uint32_t *value);
void vni_code_i32(vni_codec *c, int32_t *value);
void vni_code_f32(vni_codec *c, float *value);
void vni_code_bool(vni_codec *c, bool *value);
void vni_code_text(vni_codec *c, const char **text);
void vni_code_bytes(vni_codec *c, void *bytes, size_t size);
void vni_code_blob(vni_codec *c, const uint8_t **field, uint64_t size);

// Codes a value as its difference from another, as a zigzag varint.
void vni_code_delta(vni_codec *c, uint32_t *value, uint32_t other);

// Codes every `stride`th byte, each as its difference from the one before.
void vni_code_plane(vni_codec *c, uint8_t *bytes, size_t count, size_t stride);

// `field` is the address of an array's pointer. Returns the array, which is made when reading if
// `count` items of `min_size` bytes can follow; or NULL.
void *vni_code_array(vni_codec *c, void *field, uint64_t count, size_t item_size, size_t min_size);

// Codes a count, and then that many items, each with the function `code`.
#define VNI_CODE_LIST(c, Type, field, count, code)                                                 \
    do {                                                                                           \
        vni_code_u32(c, &(count));                                                                 \
        void *items = vni_code_array(c, (void *)&(field), count, sizeof(Type), 1);                 \
        for (uint32_t at = 0; items && at < (count); at++) code(c, (Type *)items + at);            \
    } while (0)

// For checking what was read.
bool vni_range_valid(uint32_t first, uint32_t count, uint32_t total);
bool vni_all_finite(const float *numbers, size_t count);
bool vni_all_below(const uint32_t *indices, uint32_t count, uint32_t limit);

#endif
