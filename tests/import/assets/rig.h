// Imports files and texts for the tests of assets, and keeps what was said and opened.
#ifndef ASSETS_RIG_H
#define ASSETS_RIG_H

#include "base/file.h"
#include "import/assets/importer.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <cmocka.h>

// The fuzzers' seeds double as samples. In ramp.png, pixel (x, y) has red 32 x and green 32 y.
#define SAMPLES SOURCE_DIR "/tests/fuzz/"
#define SCRATCH BINARY_DIR "/tests/import/assets/"
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, open_rig, close_rig)

typedef struct rig {
    vni_arena arena;
    vn_log log;
    vni_asset asset;
    char said[4096], opened[8192];
} rig;

static inline void note_message(void *user, const vn_message *message) {
    rig *r = user;
    size_t used = strlen(r->said);
    vni_message_format(message, r->said + used, sizeof r->said - used);
}

static inline void note_file(void *user, const char *file) {
    rig *r = user;
    size_t used = strlen(r->opened);
    snprintf(r->opened + used, sizeof r->opened - used, "%s\n", file);
}

static inline int open_rig(void **state) {
    rig *r = *state = calloc(1, sizeof *r);
    if (r) r->log = (vn_log){note_message, r};
    return !r;
}

static inline int close_rig(void **state) {
    vni_arena_free(&((rig *)*state)->arena);
    free(*state);
    return 0;
}

static inline vni_import_desc desc_for(rig *r, vni_asset_kind kind, const char *file) {
    r->said[0] = r->opened[0] = 0;
    return (vni_import_desc){kind, file, "asset", &r->arena, &r->log, note_file, r};
}

static inline vn_result import_bytes(rig *r, const char *file, const void *bytes, size_t size) {
    vni_import_desc desc = desc_for(r, VNI_ASSET_NONE, file);
    return vni_import_bytes(&desc, bytes, size, &r->asset);
}

static inline vn_result import_as(rig *r, vni_asset_kind kind, const char *file) {
    vni_import_desc desc = desc_for(r, kind, file);
    return vni_import_asset(&desc, &r->asset);
}

static inline const vni_asset *load(rig *r, const char *file) {
    if (import_as(r, VNI_ASSET_NONE, file)) fail_msg("%s", r->said);
    return &r->asset;
}

// As though `text` were in `file`.
static inline const vni_asset *load_text(rig *r, const char *file, const char *text) {
    if (import_bytes(r, file, text, strlen(text))) fail_msg("%s", r->said);
    return &r->asset;
}

static inline void assert_has(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("expected \"%s\" in \"%s\"", part, text);
}

static inline void assert_refused(rig *r, const char *file, const char *text, const char *words) {
    if (!import_bytes(r, file, text, strlen(text))) fail_msg("accepted: %s", text);
    assert_has(r->said, words);
}

static inline char *bytes_of(rig *r, const char *file, size_t *size) {
    void *bytes = vni_read_file(file, VNI_MAX_ASSET_FILE, size, NULL, NULL);
    assert_non_null(bytes);
    char *copy = vni_arena_copy(&r->arena, bytes, *size);
    free(bytes);
    return copy;
}

static inline void save_text(const char *file, const char *text) {
    assert_int_equal(vni_write_file(file, text, strlen(text), NULL), VN_OK);
}

static inline vni_reader cooked(rig *r, const vni_asset *asset) {
    vni_writer writer = {0};
    vni_asset_write(&writer, asset);
    assert_false(writer.failed);
    vni_reader reader = {vni_arena_copy(&r->arena, writer.bytes.items, writer.bytes.count),
                         writer.bytes.count};
    vni_writer_free(&writer);
    return reader;
}

static inline void assert_same_bytes(vni_reader a, vni_reader b) {
    assert_int_equal(a.left, b.left);
    assert_memory_equal(a.at, b.at, a.left);
}

static inline void skip_without(const char *file) {
    struct stat status;
    if (stat(file, &status) == 0) return;
    print_message("%s is missing\n", file);
    skip();
}

#endif
