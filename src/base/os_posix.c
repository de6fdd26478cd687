#define _DEFAULT_SOURCE
#include "base/os.h"

#ifndef _WIN32
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#define st_ctim st_ctimespec
#endif

enum { MAX_LINKS = 40, MAX_CLAIMS = 1000 };

bool vni_os_status(const char *path, vni_file_status *status) {
    struct stat found;
    if (stat(path, &found) != 0) return false;
    *status = (vni_file_status){
        .kind = S_ISREG(found.st_mode)   ? VNI_PLAIN_FILE
                : S_ISDIR(found.st_mode) ? VNI_FOLDER
                                         : VNI_DEVICE_OR_PIPE,
        .size = (uint64_t)found.st_size,
        .device = (uint64_t)found.st_dev,
        .node = (uint64_t)found.st_ino,
        .changed = (uint64_t)found.st_ctim.tv_sec * 1000000000 + (uint64_t)found.st_ctim.tv_nsec,
    };
    return true;
}

static bool fail(int cause) {
    errno = cause;
    return false;
}

static void close_keeping_cause(int file) {
    int cause = errno;
    close(file);
    errno = cause;
}

// False only if another holds the lock. A file system that has no locks must still be usable.
static bool lock(int file, int flags) {
    int result;
    do result = flock(file, LOCK_EX | flags);
    while (result != 0 && errno == EINTR);
    return result == 0 || errno != EWOULDBLOCK || fail(EBUSY);
}

FILE *vni_os_open_to_read(const char *path) { return fopen(path, "rb"); }

FILE *vni_os_open_to_write(const char *path) {
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0) return NULL;
    struct stat status;
    bool ready = fstat(file, &status) == 0 &&
                 (!S_ISREG(status.st_mode) || (lock(file, LOCK_NB) && ftruncate(file, 0) == 0));
    FILE *stream = ready ? fdopen(file, "wb") : NULL;
    if (!stream) close_keeping_cause(file);
    return stream;
}

// Unlike realpath, this also leads to a file that does not exist yet.
static bool follow_links(const char *path, char target[VNI_MAX_PATH]) {
    if (snprintf(target, VNI_MAX_PATH, "%s", path) >= VNI_MAX_PATH) return fail(ENAMETOOLONG);
    for (int links = 0; links < MAX_LINKS; links++) {
        char next[VNI_MAX_PATH];
        ssize_t length = readlink(target, next, sizeof next);
        if (length <= 0) return true;
        const char *slash = next[0] == '/' ? NULL : strrchr(target, '/');
        size_t kept = slash ? (size_t)(slash + 1 - target) : 0;
        if (kept + (size_t)length >= VNI_MAX_PATH) return fail(ENAMETOOLONG);
        memcpy(target + kept, next, (size_t)length);
        target[kept + (size_t)length] = '\0';
    }
    return fail(ELOOP);
}

static bool is_called(int file, const char *path) {
    struct stat opened, named;
    return fstat(file, &opened) == 0 && stat(path, &named) == 0 && opened.st_ino == named.st_ino;
}

// Makes the temporary file, and returns it locked; or -1. A writer holds that lock until it has
// renamed the file, so one that still has the name when its lock comes free was left by a kill.
static int claim(const char *path, mode_t mode) {
    for (int tries = 0; tries < MAX_CLAIMS; tries++) {
        int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        bool ours = file >= 0;
        if (!ours && errno != EEXIST) return -1;
        if (!ours) file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
        if (file < 0 && errno == ENOENT) continue;
        if (file < 0) return -1;
        bool held = lock(file, 0) && is_called(file, path);
        if (held && ours) return file;
        bool stuck = held && unlink(path) != 0;
        close_keeping_cause(file);
        if (stuck) return -1;
    }
    errno = EBUSY;
    return -1;
}

static bool write_all(int file, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t written = write(file, bytes, size);
        if (written < 0 && errno == EINTR) continue;
        if (written < 0) return false;
        bytes += written;
        size -= (size_t)written;
    }
    return true;
}

// Only root may give a file away, and some file systems have no modes, so neither has to work.
static void copy_access(int file, const struct stat *old) {
    bool same_group =
        fchown(file, old->st_uid, old->st_gid) == 0 || fchown(file, (uid_t)-1, old->st_gid) == 0;
    fchmod(file, old->st_mode & (same_group ? 0777 : 0707));
}

bool vni_os_replace(const char *path, const void *bytes, size_t size) {
    char target[VNI_MAX_PATH], temporary[VNI_MAX_PATH + sizeof VNI_UNFINISHED];
    if (!follow_links(path, target)) return false;
    snprintf(temporary, sizeof temporary, "%s" VNI_UNFINISHED, target);
    struct stat old;
    bool exists = stat(target, &old) == 0;
    int file = claim(temporary, exists ? 0600 : 0666);
    if (file < 0) return false;
    if (exists) copy_access(file, &old);
    bool replaced =
        write_all(file, bytes, size) && fsync(file) == 0 && rename(temporary, target) == 0;
    int cause = errno;
    if (!replaced) unlink(temporary);
    close(file);
    return replaced || fail(cause);
}

bool vni_os_rename(const char *from, const char *to) { return rename(from, to) == 0; }

bool vni_os_remove(const char *path) { return unlink(path) == 0; }

bool vni_os_make_folder(const char *path) { return mkdir(path, 0700) == 0; }

bool vni_os_is_writable(const char *path) { return access(path, W_OK) == 0; }

bool vni_os_program_path(char path[VNI_MAX_PATH]) {
#ifdef __APPLE__
    char started[VNI_MAX_PATH];
    uint32_t size = sizeof started;
    return _NSGetExecutablePath(started, &size) == 0 && follow_links(started, path);
#else
    ssize_t length = readlink("/proc/self/exe", path, VNI_MAX_PATH - 1);
    if (length > 0) path[length] = '\0';
    return length > 0;
#endif
}

bool vni_os_variable(const char *name, char value[VNI_MAX_PATH]) {
    const char *found = getenv(name);
    return found && found[0] && snprintf(value, VNI_MAX_PATH, "%s", found) < VNI_MAX_PATH;
}

bool vni_os_is_terminal(FILE *stream) { return isatty(fileno(stream)); }

void vni_os_sleep(double seconds) { usleep((unsigned)(seconds * 1e6)); }
#endif
