#define _POSIX_C_SOURCE 200809L
#include "base/file.h"

#include "base/log.h"
#include "base/memory.h"

#include <vernier/bytes.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <process.h>
#include <windows.h>
static bool sync_to_disk(FILE *file) { return _commit(_fileno(file)) == 0; }
static bool replace(const char *from, const char *to) {
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}
#else
#include <unistd.h>
static bool sync_to_disk(FILE *file) { return fsync(fileno(file)) == 0; }
static bool replace(const char *from, const char *to) { return rename(from, to) == 0; }
#endif

void *vni_read_file(const char *path, size_t max_size, size_t *size, const vn_allocator *allocator,
                    const vn_log *log) {
    struct stat status;
    bool found = stat(path, &status) == 0;
    // Checked before opening, because opening a pipe would wait for its writer.
    if (found && !S_ISREG(status.st_mode)) {
        vni_error(log, VNI_IN_FILE(path), "this is not a plain file");
        return NULL;
    }
    if (found && (uint64_t)status.st_size > max_size) {
        vni_error(log, VNI_IN_FILE(path), "the file is larger than the limit of %u MiB",
                  (unsigned)(max_size >> 20));
        return NULL;
    }
    FILE *file = found ? fopen(path, "rb") : NULL;
    if (!file) {
        vni_error(log, VNI_IN_FILE(path), "cannot read the file: %s", strerror(errno));
        return NULL;
    }
    char *bytes = vni_resize(allocator, NULL, (size_t)status.st_size + 1);
    *size = bytes ? fread(bytes, 1, (size_t)status.st_size, file) : 0;
    bool failed = !bytes || ferror(file);
    int cause = bytes ? errno : ENOMEM;
    fclose(file);
    if (failed) {
        vni_error(log, VNI_IN_FILE(path), "cannot read the file: %s", strerror(cause));
        vni_free(allocator, bytes);
        return NULL;
    }
    bytes[*size] = 0;
    return bytes;
}

static bool write_all(const char *path, const void *bytes, size_t size, bool durable) {
    FILE *file = fopen(path, "wb");
    if (!file) return false;
    bool complete = (size == 0 || fwrite(bytes, 1, size, file) == size) && fflush(file) == 0 &&
                    (!durable || sync_to_disk(file));
    return fclose(file) == 0 && complete;
}

vn_result vni_write_file(const char *path, const void *bytes, size_t size, const vn_log *log) {
    char temporary[4096] = "";
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        // A device or a pipe is written to, never replaced.
        if (write_all(path, bytes, size, false)) return VN_OK;
    } else if (strlen(path) + 32 > sizeof temporary) {
        errno = ENAMETOOLONG;
    } else {
        snprintf(temporary, sizeof temporary, "%s.%ld.tmp", path, (long)getpid());
        if (write_all(temporary, bytes, size, true) && replace(temporary, path)) return VN_OK;
    }
    vni_error(log, VNI_IN_FILE(path), "cannot write the file: %s", strerror(errno));
    if (temporary[0]) remove(temporary);
    return VN_ERROR_FILE;
}

vn_result vn_bytes_read(vn_bytes *bytes, const char *path, const vn_log *log) {
    *bytes = (vn_bytes){.name = path};
    bytes->data = vni_read_file(path, INT32_MAX, &bytes->size, NULL, log);
    return bytes->data ? VN_OK : VN_ERROR_FILE;
}

vn_result vn_bytes_write(const vn_bytes *bytes, const char *path, const vn_log *log) {
    return vni_write_file(path, bytes->data, bytes->size, log);
}

void vn_bytes_free(vn_bytes *bytes) {
    vni_free(&bytes->allocator, (void *)bytes->data);
    *bytes = (vn_bytes){0};
}
