// Imports files and texts for the tests of assets, and records the messages and the opened files.
#ifndef ASSETS_FIXTURE_H
#define ASSETS_FIXTURE_H

#include "base/file.h"
#include "import/assets/importer.h"
#include "support/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// The fuzzers' seeds double as samples. In ramp.png, pixel (x, y) has red 32 x and green 32 y.
#define SAMPLES SOURCE_DIR "/tests/fuzz/"
#define SCRATCH BINARY_DIR "/tests/import/assets/"

typedef struct fixture {
    vni_arena arena;
    vn_log log;
    vni_asset asset;
    char messages[4096], opened[8192];
} fixture;

static inline void record_message(void *user, const vn_message *message) {
    fixture *fx = user;
    size_t used = strlen(fx->messages);
    vni_message_format(message, fx->messages + used, sizeof fx->messages - used);
}

static inline void record_file(void *user, const char *file) {
    fixture *fx = user;
    size_t used = strlen(fx->opened);
    snprintf(fx->opened + used, sizeof fx->opened - used, "%s\n", file);
}

static inline int set_up(void **state) {
    fixture *fx = *state = calloc(1, sizeof *fx);
    if (fx) fx->log = (vn_log){record_message, fx};
    return !fx;
}

static inline int tear_down(void **state) {
    vni_arena_free(&((fixture *)*state)->arena);
    free(*state);
    return 0;
}

static inline vni_import_desc desc_for(fixture *fx, vni_asset_kind kind, const char *file) {
    fx->messages[0] = fx->opened[0] = 0;
    return (vni_import_desc){kind, file, "asset", &fx->arena, &fx->log, record_file, fx};
}

static inline vn_result import_bytes(fixture *fx, const char *file, const void *bytes,
                                     size_t size) {
    vni_import_desc desc = desc_for(fx, VNI_ASSET_NONE, file);
    return vni_import_bytes(&desc, bytes, size, &fx->asset);
}

static inline vn_result import_as(fixture *fx, vni_asset_kind kind, const char *file) {
    vni_import_desc desc = desc_for(fx, kind, file);
    return vni_import_asset(&desc, &fx->asset);
}

static inline const vni_asset *load(fixture *fx, const char *file) {
    if (import_as(fx, VNI_ASSET_NONE, file)) fail_msg("%s", fx->messages);
    return &fx->asset;
}

// As though `text` were in `file`.
static inline const vni_asset *load_text(fixture *fx, const char *file, const char *text) {
    if (import_bytes(fx, file, text, strlen(text))) fail_msg("%s", fx->messages);
    return &fx->asset;
}

static inline void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("expected \"%s\" in \"%s\"", part, text);
}

static inline void assert_refused(fixture *fx, const char *file, const char *text,
                                  const char *message) {
    if (!import_bytes(fx, file, text, strlen(text))) fail_msg("accepted: %s", text);
    assert_contains(fx->messages, message);
}

static inline char *bytes_of(fixture *fx, const char *file, size_t *size) {
    void *bytes = vni_read_file(file, VNI_MAX_ASSET_FILE, size, NULL, NULL);
    assert_non_null(bytes);
    char *copy = vni_arena_copy(&fx->arena, bytes, *size);
    free(bytes);
    return copy;
}

static inline void save_text(const char *file, const char *text) {
    assert_int_equal(vni_write_file(file, text, strlen(text), NULL), VN_OK);
}

static inline vni_reader cooked(fixture *fx, const vni_asset *asset) {
    vni_writer writer = {0};
    vni_asset_write(&writer, asset);
    assert_false(writer.failed);
    vni_reader reader = {vni_arena_copy(&fx->arena, writer.bytes.items, writer.bytes.count),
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
