// Little-endian writing and reading for the stored formats. Errors are sticky: later calls do
// nothing and read zeroes, so a caller checks `failed` once, at the end.
#ifndef VNI_BYTES_H
#define VNI_BYTES_H

#include "base/memory.h"

enum { VNI_MAX_WRITTEN = INT32_MAX }; // bytes

typedef struct vni_writer {
    vn_allocator allocator;
    VNI_ARRAY(unsigned char) bytes;
    bool failed;
    bool too_large; // it failed at VNI_MAX_WRITTEN, and not for a lack of memory
} vni_writer;

// A writer that fails when `room` is full, and so never allocates. It needs no freeing.
vni_writer vni_writer_into(void *room, uint32_t size);

// Maps the differences 0, -1, 1, -2 to 0, 1, 2, 3, so that a small one makes a short varint.
static inline uint32_t vni_zigzag(uint32_t step) { return step << 1 ^ (0 - (step >> 31)); }
static inline uint32_t vni_unzigzag(uint32_t code) { return code >> 1 ^ (0 - (code & 1)); }

void vni_put_bytes(vni_writer *writer, const void *bytes, size_t size);
void vni_put_u32(vni_writer *writer, uint32_t value);
void vni_put_u64(vni_writer *writer, uint64_t value);
void vni_put_f32(vni_writer *writer, float value);
void vni_put_varint(vni_writer *writer, uint64_t value);
void vni_put_text(vni_writer *writer, const char *text);
void vni_writer_free(vni_writer *writer);

typedef struct vni_reader {
    const unsigned char *at;
    size_t left;
    bool failed;
} vni_reader;

const void *vni_take_bytes(vni_reader *reader, size_t size); // NULL past the end
uint32_t vni_take_u32(vni_reader *reader);
uint64_t vni_take_u64(vni_reader *reader);
float vni_take_f32(vni_reader *reader);
uint64_t vni_take_varint(vni_reader *reader);
uint32_t vni_take_up_to(vni_reader *reader, uint32_t max); // a varint; a greater one fails
// A varint that counts items of at least `item_size` bytes; it fails if that many cannot follow.
uint32_t vni_take_count(vni_reader *reader, size_t item_size);
const char *vni_take_text(vni_reader *reader); // points into the bytes; "" on failure

#endif
