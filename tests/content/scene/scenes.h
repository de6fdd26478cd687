// What the tests of scenes share: a game's types, a log that keeps its lines, and ways to look in.
#ifndef SCENES_H
#define SCENES_H

#include "base/file.h"
#include "base/log.h"
#include "content/content.h"

#include <vernier/import.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define SAMPLE SOURCE_DIR "/tests/content/scene/sample/"

typedef struct Bounty {
    int32_t points;
    float luck;
} Bounty;
VN_COMPONENT(Bounty, "bounty", VN_I32(points), VN_F32(luck, .max = 1));

typedef struct Stop {
    vn_name who;
    int32_t wait;
} Stop;
VN_COMPONENT(Stop, "stop", VN_PREFAB(who), VN_DURATION(wait));

typedef struct Route {
    vn_vec3 points[3];
    Stop stops[2];
    uint64_t key;
    uint8_t laps;
    bool loops;
    vn_name go;
    vn_entity leader;
} Route;
VN_COMPONENT(Route, "route", VN_VEC3(points), VN_STRUCT(Stop, stops, .doc = "Where it halts."),
             VN_U64(key), VN_U8(laps), VN_BOOL(loops), VN_NAME(go, .refers_to = "action"),
             VN_ENTITY(leader));

VN_TAG(Enemy, "enemy");

typedef struct messages {
    char text[4096];
    int errors, warnings;
} messages;

static inline void keep_message(void *user, const vn_message *message) {
    messages *kept = user;
    char line[1200];
    vni_message_format(message, line, sizeof line);
    size_t used = strlen(kept->text);
    if (used + strlen(line) + 2 <= sizeof kept->text) sprintf(kept->text + used, "%s\n", line);
    kept->errors += !message->warning;
    kept->warnings += message->warning;
}

// The game's types, with messages going to `kept`, which is emptied.
static inline vn_content_desc game_desc(messages *kept) {
    *kept = (messages){0};
    return (vn_content_desc){{.components = {VN_TYPE(Bounty), VN_TYPE(Route), VN_TYPE(Enemy)}},
                             .log = {keep_message, kept}};
}

static inline vn_content *load_bytes(const char *bytes, size_t size) {
    messages kept;
    vn_content_desc desc = game_desc(&kept);
    vn_content *content = vn_import_scene_bytes(&(vn_bytes){bytes, size, "a.yaml"}, &desc);
    assert_string_equal(kept.text, "");
    assert_non_null(content);
    return content;
}

static inline vn_content *load(const char *text) { return load_bytes(text, strlen(text)); }

static inline uint64_t digest_of(vn_content *content) {
    assert_non_null(content);
    uint64_t digest = content ? content->digest : 0;
    vn_content_free(content);
    return digest;
}

static inline void assert_says(const messages *kept, const char *words) {
    if (!strstr(kept->text, words)) fail_msg("wanted: %s\ngot: %s", words, kept->text);
}

// The scene must be refused with just one error, which has these words in it.
static inline void assert_bytes_refused(const char *bytes, size_t size, const char *words) {
    messages kept;
    vn_content_desc desc = game_desc(&kept);
    vn_content *content = vn_import_scene_bytes(&(vn_bytes){bytes, size, "a.yaml"}, &desc);
    assert_says(&kept, words);
    assert_null(content);
    if (kept.errors != 1) fail_msg("wanted one error, got: %s", kept.text);
}

static inline void assert_refused(const char *text, const char *words) {
    assert_bytes_refused(text, strlen(text), words);
}

static inline const vni_prefab *prefab_of(const vn_content *content, const char *id) {
    const vni_prefab *prefab = vni_content_prefab(content, vn_name_of(id));
    if (!prefab) fail_msg("there is no prefab '%s'", id);
    return prefab;
}

static inline const void *value_of(const vn_content *content, const char *id, const vn_type *type) {
    const void *value = vni_prefab_value(prefab_of(content, id), type);
    if (!value) fail_msg("'%s' has no '%s'", id, type->name);
    return value;
}

#define VALUE(content, id, Type) ((const Type *)value_of(content, id, VN_TYPE(Type)))
#define PROPERTY(content, id, key, Type) (*(const Type *)value_of(content, id, vn_builtin(key)))

static inline void assert_vec3(vn_vec3 got, float x, float y, float z) {
    assert_true(got.x == x && got.y == y && got.z == z);
}

#endif
