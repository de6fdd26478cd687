// A small file in the user's data folder: a tag, a version, the body, and a checksum of them all.
#ifndef VNI_USER_FILE_H
#define VNI_USER_FILE_H

#include "base/bytes.h"

typedef struct vni_user_file {
    const char *game, *name;
    uint32_t version;
    const vn_log *log;
} vni_user_file;

// Hands the body to `parse`, which fails the reader if it is wrong. False if there is nothing to
// use: a damaged file is then set aside under another name, and a newer one is left alone.
bool vni_user_file_read(const vni_user_file *file, void (*parse)(vni_reader *, void *),
                        void *value);

// Writes atomically, but never over a file that cannot be read. Frees `body`.
bool vni_user_file_write(const vni_user_file *file, vni_writer *body);

#endif
