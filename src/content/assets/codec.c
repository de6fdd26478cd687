#include "content/assets/codec.h"

#include <math.h>
#include <string.h>

void vni_code_u32(vni_codec *c, uint32_t *value) {
    if (!c->reader) {
        vni_put_varint(c->writer, *value);
        return;
    }
    *value = vni_take_up_to(c->reader, UINT32_MAX);
}

void vni_code_delta(vni_codec *c, uint32_t *value, uint32_t other) {
    uint32_t zigzag = vni_zigzag(*value - other);
    vni_code_u32(c, &zigzag);
    if (c->reader) *value = other + vni_unzigzag(zigzag);
}

void vni_code_i32(vni_codec *c, int32_t *value) { vni_code_delta(c, (uint32_t *)value, 0); }

void vni_code_bool(vni_codec *c, bool *value) {
    uint32_t number = *value;
    vni_code_u32(c, &number);
    if (c->reader) *value = number != 0;
}

void vni_code_bytes(vni_codec *c, void *bytes, size_t size) {
    if (!c->reader) {
        vni_put_bytes(c->writer, bytes, size);
        return;
    }
    const void *from = vni_take_bytes(c->reader, size);
    if (from && size) memcpy(bytes, from, size);
}

void vni_code_f32(vni_codec *c, float *value) { vni_code_bytes(c, value, sizeof *value); }

void *vni_code_array(vni_codec *c, void *field, uint64_t count, size_t item_size, size_t min_size) {
    void *items = NULL;
    if (!c->reader) {
        memcpy(&items, field, sizeof items);
        return items;
    }
    c->reader->failed |= count > c->reader->left / min_size;
    if (c->reader->failed) return NULL;
    items = vni_arena_alloc(c->arena, (size_t)count, item_size);
    c->out_of_memory = c->reader->failed = !items;
    memcpy(field, &items, sizeof items);
    return items;
}

void vni_code_text(vni_codec *c, const char **text) {
    if (!c->reader) {
        vni_put_text(c->writer, *text);
        return;
    }
    const char *stored = vni_take_text(c->reader);
    *text = c->reader->failed ? "" : vni_arena_copy(c->arena, stored, strlen(stored));
    if (!*text) c->out_of_memory = c->reader->failed = true;
}

void vni_code_plane(vni_codec *c, uint8_t *bytes, size_t count, size_t stride) {
    uint8_t last = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t delta = (uint8_t)(bytes[i * stride] - last);
        vni_code_bytes(c, &delta, 1);
        last = (uint8_t)(last + delta);
        if (c->reader) bytes[i * stride] = last;
    }
}

void vni_code_blob(vni_codec *c, const uint8_t **field, uint64_t size) {
    void *bytes = vni_code_array(c, (void *)field, size, 1, 1);
    if (bytes) vni_code_bytes(c, bytes, (size_t)size);
}

bool vni_range_valid(uint32_t first, uint32_t count, uint32_t total) {
    return first <= total && count <= total - first;
}

bool vni_all_finite(const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(numbers[i])) return false;
    }
    return true;
}

bool vni_all_below(const uint32_t *indices, uint32_t count, uint32_t limit) {
    for (uint32_t i = 0; i < count; i++) {
        if (indices[i] >= limit) return false;
    }
    return true;
}
