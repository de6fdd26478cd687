// A fresh folder for each test. It is the current one, and holds the user's data as well.
#ifndef SCRATCH_H
#define SCRATCH_H

#include "base/file.h"
#include "base/memory.h"

#include <ftw.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

static inline int enter_scratch(void **state) {
    char folder[] = BINARY_DIR "/tests/scratch é XXXXXX";
    *state = mkdtemp(folder) ? strdup(folder) : NULL;
    return !*state || chdir(folder) || setenv("VERNIER_DATA_DIR", folder, 1);
}

static inline int remove_entry(const char *path, const struct stat *status, int kind,
                               struct FTW *at) {
    (void)status, (void)kind, (void)at;
    return remove(path);
}

static inline int leave_scratch(void **state) {
    int failed = chdir(BINARY_DIR) || nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return failed;
}

#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)

// In place, as most editors save.
static inline void write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static inline void write_text(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}

static inline char *read_bytes(const char *path, size_t *size) {
    char *bytes = vni_read_file(path, 1 << 26, size, NULL, NULL);
    assert_non_null(bytes);
    return bytes;
}

// Writes the probe's scene with one piece of it replaced.
static inline void write_probe_scene(const char *path, const char *from, const char *to) {
    size_t size = 0;
    char *scene = read_bytes(SOURCE_DIR "/tests/app/probe.yaml", &size);
    const char *at = strstr(scene, from);
    assert_non_null(at);
    char edited[4096];
    snprintf(edited, sizeof edited, "%.*s%s%s", (int)(at - scene), scene, to, at + strlen(from));
    write_text(path, edited);
    vni_free(NULL, scene);
}

// Writes the probe's scene with an effect and a sound for the cue of its mode "fanfare".
static inline void write_fanfare_scene(const char *path) {
    write_probe_scene(path, "effects:\n",
                      "sounds: {fanfare: {wave: sine, hold: 0.2}}\n"
                      "effects:\n"
                      "  fanfare: {emitters: {kind: sparks, count: 10, life: 1}, size: 4}\n");
}

#endif
