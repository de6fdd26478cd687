#include "base/bytes.h"

#include "base/assert.h"

#include <string.h>

static void *refuse_memory(void *user, void *memory, size_t size) {
    (void)user, (void)memory, (void)size;
    return NULL;
}

vni_writer vni_writer_into(void *room, uint32_t size) {
    return (vni_writer){.allocator = {refuse_memory}, .bytes = {room, 0, size}};
}

void vni_put_bytes(vni_writer *writer, const void *bytes, size_t size) {
    if (writer->failed || size == 0) return;
    writer->too_large = size > VNI_MAX_WRITTEN - writer->bytes.count;
    writer->failed = writer->too_large ||
                     !VNI_RESERVE(&writer->allocator, &writer->bytes, writer->bytes.count + size);
    if (writer->failed) return;
    memcpy(writer->bytes.items + writer->bytes.count, bytes, size);
    writer->bytes.count += (uint32_t)size;
}

void vni_put_u32(vni_writer *writer, uint32_t value) { vni_put_bytes(writer, &value, 4); }
void vni_put_u64(vni_writer *writer, uint64_t value) { vni_put_bytes(writer, &value, 8); }
void vni_put_f32(vni_writer *writer, float value) { vni_put_bytes(writer, &value, 4); }

void vni_put_varint(vni_writer *writer, uint64_t value) {
    unsigned char bytes[10];
    size_t size = 0;
    for (; value >= 0x80; value >>= 7) bytes[size++] = (unsigned char)(value | 0x80);
    bytes[size++] = (unsigned char)value;
    vni_put_bytes(writer, bytes, size);
}

void vni_put_text(vni_writer *writer, const char *text) {
    vni_put_bytes(writer, text, strlen(text) + 1);
}

void vni_writer_free(vni_writer *writer) {
    vni_free(&writer->allocator, writer->bytes.items);
    *writer = (vni_writer){.allocator = writer->allocator};
}

const void *vni_take_bytes(vni_reader *reader, size_t size) {
    reader->failed |= size > reader->left;
    if (reader->failed) return NULL;
    const void *bytes = reader->at;
    if (size) reader->at += size;
    reader->left -= size;
    return bytes;
}

static void take_into(vni_reader *reader, void *value, size_t size) {
    const void *bytes = vni_take_bytes(reader, size);
    if (bytes) memcpy(value, bytes, size);
}

uint32_t vni_take_u32(vni_reader *reader) {
    uint32_t value = 0;
    take_into(reader, &value, sizeof value);
    return value;
}

uint64_t vni_take_u64(vni_reader *reader) {
    uint64_t value = 0;
    take_into(reader, &value, sizeof value);
    return value;
}

float vni_take_f32(vni_reader *reader) {
    float value = 0;
    take_into(reader, &value, sizeof value);
    return value;
}

uint64_t vni_take_varint(vni_reader *reader) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const unsigned char *byte = vni_take_bytes(reader, 1);
        if (!byte) return 0;
        value |= (uint64_t)(*byte & 0x7f) << shift;
        if (*byte < 0x80) return value;
    }
    reader->failed = true;
    return 0;
}

uint32_t vni_take_count(vni_reader *reader, size_t item_size) {
    VNI_ASSERT(item_size > 0);
    uint64_t count = vni_take_varint(reader);
    reader->failed |= count > UINT32_MAX || count > reader->left / item_size;
    return reader->failed ? 0 : (uint32_t)count;
}

const char *vni_take_text(vni_reader *reader) {
    const unsigned char *end = reader->left ? memchr(reader->at, 0, reader->left) : NULL;
    reader->failed |= !end;
    return reader->failed ? "" : vni_take_bytes(reader, (size_t)(end - reader->at) + 1);
}

uint32_t vni_take_up_to(vni_reader *reader, uint32_t max) {
    uint64_t number = vni_take_varint(reader);
    reader->failed |= number > max;
    return reader->failed ? 0 : (uint32_t)number;
}
