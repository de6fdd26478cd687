// Paths as Windows users write them: with backslashes, and in any letter case.
#define _POSIX_C_SOURCE 200809L
#include "import/assets/assets.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

// Drops empty and "." parts, and each ".." with the part before it.
static void normalize(char *path) {
    char *root = path + (path[0] == '/'), *fixed_end = root, *end = root;
    for (const char *part = root; *part;) {
        size_t length = strcspn(part, "/");
        const char *next = part + length + (part[length] == '/');
        bool up = length == 2 && part[0] == '.' && part[1] == '.';
        if (up && end > fixed_end) {
            while (end > fixed_end && *--end != '/') {
            }
        } else if (length > 1 || (length == 1 && part[0] != '.')) {
            if (end > root) *end++ = '/';
            memmove(end, part, length);
            end += length;
            if (up) fixed_end = end;
        }
        part = next;
    }
    *end = 0;
}

char *vni_path_join(vni_arena *arena, const char *base_file, const char *path) {
    bool absolute = path[0] == '/' || path[0] == '\\';
    size_t folder = base_file && !absolute ? strlen(base_file) : 0, length = strlen(path);
    while (folder > 0 && base_file[folder - 1] != '/' && base_file[folder - 1] != '\\') folder--;
    char *joined = vni_arena_alloc(arena, folder + length + 1, 1);
    if (!joined) return NULL;
    snprintf(joined, folder + length + 1, "%.*s%s", (int)folder, folder ? base_file : "", path);
    for (char *at = joined; (at = strchr(at, '\\'));) *at = '/';
    normalize(joined);
    return joined;
}

static bool exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0;
}

// Folds ASCII, and the UTF-8 of Latin-1's letters, whatever the locale.
static unsigned fold_case(const char *name, size_t i) {
    unsigned byte = (unsigned char)name[i];
    bool accented = i > 0 && name[i - 1] == '\xc3' && byte >= 0x80 && byte <= 0x9e;
    return accented || (byte >= 'A' && byte <= 'Z') ? byte + 32 : byte;
}

static bool equal_ignoring_case(const char *a, const char *b) {
    size_t i = 0;
    while (a[i] && fold_case(a, i) == fold_case(b, i)) i++;
    return !a[i] && !b[i];
}

// `name` is the last part of `path`. Of several matches the first by strcmp wins, so that the order
// of the folder does not matter.
static bool fix_name_case(const char *path, char *name) {
    char folder[4096];
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    DIR *listing = opendir(folder);
    if (!listing) return false;
    bool found = false;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (!equal_ignoring_case(entry->d_name, name)) continue;
        if (!found || strcmp(entry->d_name, name) < 0) memcpy(name, entry->d_name, strlen(name));
        found = true;
    }
    closedir(listing);
    return found;
}

bool vni_path_fix_case(char *path) {
    if (exists(path)) return true;
    for (char *name = path + (path[0] == '/');;) {
        char *slash = strchr(name, '/');
        if (slash) *slash = 0;
        bool found = exists(path) || fix_name_case(path, name);
        if (slash) *slash = '/';
        if (!found || !slash) return found;
        name = slash + 1;
    }
}
