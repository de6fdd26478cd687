// A file's contents in memory. Every function that takes or gives a whole file does so as vn_bytes:
// scenes, packs, saves, replays and JSON.
#ifndef VERNIER_BYTES_H
#define VERNIER_BYTES_H

#include <vernier/base.h>

/// A file's contents in memory. Wrap your own memory as `&(vn_bytes){data, size, "name"}`. Free
/// what the engine fills in with vn_bytes_free.
typedef struct vn_bytes {
    const void *data;
    size_t size;
    const char *name;       // what messages call it; may be NULL
    vn_allocator allocator; // where `data` came from
} vn_bytes;

/// Reads a whole file of up to 2 GiB into `bytes`, which keeps the pointer `path` as its name. Free
/// it with vn_bytes_free.
VN_API vn_result vn_bytes_read(vn_bytes *bytes, const char *path, const vn_log *log);

/// Writes `bytes` to a file atomically: after a crash or on a full disk the old file is whole.
VN_API vn_result vn_bytes_write(const vn_bytes *bytes, const char *path, const vn_log *log);

/// Frees the data that the engine put into `bytes`, and zeroes the struct.
VN_API void vn_bytes_free(vn_bytes *bytes);

#endif
