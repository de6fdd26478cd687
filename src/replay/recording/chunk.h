// A replay is its preamble and then chunks, which are only ever appended:
//
//     kind (1 byte), size (4), check (4), payload, check (4)
//
// Each check continues the one before it. The size has one of its own, so that a damaged size
// cannot pass for a file that was cut short.
#ifndef VNI_CHUNK_H
#define VNI_CHUNK_H

#include "replay/format.h"

typedef enum vni_chunk_kind {
    VNI_CHUNK_START = 'S', // rules version, identity, seed, mode, hash
    VNI_CHUNK_TICKS = 'T', // ticks rewound, ticks run, whether a hash follows, the hash, inputs
    VNI_CHUNK_JUMP = 'J',  // the data's digest, and a save that replaces the world
    VNI_CHUNK_END = 'E',
} vni_chunk_kind;

enum { VNI_MAX_CHUNK_TICKS = 256 };

// The check that the first chunk continues.
uint64_t vni_first_check(const void *preamble);

// Between these two goes the payload. `start` is what the first returned.
uint32_t vni_chunk_begin(vni_writer *writer, vni_chunk_kind kind);
void vni_chunk_end(vni_writer *writer, uint32_t start, uint64_t *check);

typedef enum vni_chunk_state { VNI_CHUNK_WHOLE, VNI_CHUNK_CUT, VNI_CHUNK_DAMAGED } vni_chunk_state;

vni_chunk_state vni_take_chunk(vni_reader *reader, uint64_t *check, int *kind, vni_reader *payload);

#endif
