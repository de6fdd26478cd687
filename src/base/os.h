// What the engine asks of the operating system's files, in os_posix.c or os_windows.c. Paths and
// values are UTF-8 on both. A call that fails leaves its cause in errno.
#ifndef VNI_OS_H
#define VNI_OS_H

#include <vernier/base.h>

#include <stdio.h>

enum { VNI_MAX_PATH = 4096 };

// What a file is called, after its own name, until it is whole.
#define VNI_UNFINISHED ".saving.tmp"

typedef enum vni_file_kind { VNI_PLAIN_FILE, VNI_FOLDER, VNI_DEVICE_OR_PIPE } vni_file_kind;

typedef struct vni_file_status {
    vni_file_kind kind;
    uint64_t size;
    uint64_t device, node; // together they tell files apart, unless `node` is 0
    uint64_t changed;      // when, in the system's own unit
} vni_file_status;

// Follows symbolic links.
bool vni_os_status(const char *path, vni_file_status *status);

FILE *vni_os_open_to_read(const char *path);

// Empties or makes a file, and keeps it from others who call this until it is closed. If one of
// them has it, it stays as it is, and the cause is EBUSY.
FILE *vni_os_open_to_write(const char *path);

// Gives a plain file all of the new bytes or none, through a temporary one. A symbolic link is
// followed. The temporary file of a writer that was killed goes with the next call.
bool vni_os_replace(const char *path, const void *bytes, size_t size);

bool vni_os_rename(const char *from, const char *to);
bool vni_os_remove(const char *path);

// Makes a folder that is private to the user, within one that exists.
bool vni_os_make_folder(const char *path);

// Whether a file or folder exists, and may be written to.
bool vni_os_is_writable(const char *path);

// The running program's own file, however it was started. False where the system does not tell.
bool vni_os_program_path(char path[VNI_MAX_PATH]);

// False if the environment variable is missing, empty or too long.
bool vni_os_variable(const char *name, char value[VNI_MAX_PATH]);

bool vni_os_is_terminal(FILE *stream);

void vni_os_sleep(double seconds); // less than one

#endif
