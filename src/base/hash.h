// The engine's one hash. It is our own so that the simulation builds with only a C compiler, and
// it is frozen: names, checksums and replays' hashes are stored in users' files.
#ifndef VNI_HASH_H
#define VNI_HASH_H

#include <vernier/base.h>

// Folds a word into a running hash. It is one-to-one in each argument, so no single change cancels.
// Two raw numbers would, as in 1, 2 and 2, 1: start from a constant, and fold each in.
static inline uint64_t vni_hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9fb21c651e98df25u;
    hash ^= hash >> 32;
    hash *= 0xd6e8feb86659fd93u;
    return hash ^ (hash >> 29);
}

uint64_t vni_hash_bytes(uint64_t hash, const void *bytes, size_t size);
uint64_t vni_hash_text(uint64_t hash, const char *text);
uint64_t vni_hash_floats(uint64_t hash, const float *values, size_t count); // -0 counts as 0

// vn_name_of for a text that has no NUL at its end.
vn_name vni_name_of_span(const char *text, size_t length);

#endif
