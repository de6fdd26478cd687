#include "replay/recording/chunk.h"

#include "base/hash.h"

#include <string.h>

enum { CHECKED_HEAD_SIZE = 5, HEAD_SIZE = 9 };

uint64_t vni_first_check(const void *preamble) {
    return vni_hash_bytes(0, preamble, VNI_PREAMBLE_SIZE);
}

static uint32_t continue_check(uint64_t *check, const void *bytes, size_t size) {
    *check = vni_hash_bytes(*check, bytes, size);
    return (uint32_t)*check;
}

uint32_t vni_chunk_begin(vni_writer *writer, vni_chunk_kind kind) {
    uint32_t start = writer->bytes.count;
    const unsigned char head[HEAD_SIZE] = {(unsigned char)kind};
    vni_put_bytes(writer, head, sizeof head);
    return start;
}

void vni_chunk_end(vni_writer *writer, uint32_t start, uint64_t *check) {
    if (writer->failed) return;
    unsigned char *head = writer->bytes.items + start;
    uint32_t size = writer->bytes.count - start - HEAD_SIZE;
    memcpy(head + 1, &size, sizeof size);
    uint32_t head_check = continue_check(check, head, CHECKED_HEAD_SIZE);
    memcpy(head + CHECKED_HEAD_SIZE, &head_check, sizeof head_check);
    vni_put_u32(writer, continue_check(check, head + HEAD_SIZE, size));
}

static vni_chunk_state take_checked(vni_reader *reader, uint64_t *check, size_t size,
                                    vni_reader *part) {
    *part = (vni_reader){vni_take_bytes(reader, size), size};
    uint32_t stored = vni_take_u32(reader);
    if (reader->failed) return VNI_CHUNK_CUT;
    bool whole = vni_checksums_match(stored, continue_check(check, part->at, size));
    return whole ? VNI_CHUNK_WHOLE : VNI_CHUNK_DAMAGED;
}

vni_chunk_state vni_take_chunk(vni_reader *reader, uint64_t *check, int *kind,
                               vni_reader *payload) {
    vni_reader head;
    vni_chunk_state state = take_checked(reader, check, CHECKED_HEAD_SIZE, &head);
    if (state != VNI_CHUNK_WHOLE) return state;
    *kind = *(const unsigned char *)vni_take_bytes(&head, 1);
    return take_checked(reader, check, vni_take_u32(&head), payload);
}
