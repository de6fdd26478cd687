// JSON is nearly YAML, but libyaml refuses some of it, such as a leading tab or a surrogate pair.
// Jansson validates the text and decodes its strings. It keeps no locations, so the tree is then
// built from the tokens, which in valid JSON are easy to tell apart.
#include "import/scene/read.h"

#include <jansson.h>
#include <string.h>

static bool is_one_of(char c, const char *set) { return c && strchr(set, c); }

// Moves `token` from one to the next; commas and colons are passed over. False at the end.
static bool next_token(vni_utf8_span text, vni_utf8_span *token) {
    const char *at = token->at + token->size, *end = text.at + text.size;
    while (at < end && is_one_of(*at, " \t\r\n,:")) at++;
    if (at == end) return false;
    const char *start = at++;
    if (*start == '"') {
        while (at < end && *at != '"') at += *at == '\\' && at + 1 < end ? 2 : 1;
        at += at < end;
    } else if (!is_one_of(*start, "{}[]")) {
        while (at < end && !is_one_of(*at, " \t\r\n,:{}[]")) at++;
    }
    *token = (vni_utf8_span){start, (size_t)(at - start)};
    return true;
}

static bool is_within_limit(vni_builder *builder, vni_utf8_span text) {
    size_t count = 0;
    for (vni_utf8_span token = {text.at, 0}; next_token(text, &token);) {
        if (!is_one_of(*token.at, "}]") && ++count > VNI_MAX_NODES)
            return vni_abort_too_large(builder);
    }
    return true;
}

static void build_string(vni_builder *builder, vni_utf8_span token) {
    if (!memchr(token.at, '\\', token.size)) {
        vni_build_scalar(builder, VNI_NODE_QUOTED, token.at + 1, token.size - 2);
        return;
    }
    json_t *string = json_loadb(token.at, token.size, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    if (!vni_scene_check_alloc(builder->scene, string != NULL)) return;
    vni_build_scalar(builder, VNI_NODE_QUOTED, json_string_value(string),
                     json_string_length(string));
    json_decref(string);
}

static void build_token(vni_builder *builder, vni_utf8_span token) {
    switch (*token.at) {
    case '{': vni_build_open(builder, VNI_NODE_MAP); break;
    case '[': vni_build_open(builder, VNI_NODE_LIST); break;
    case '}':
    case ']': vni_build_close(builder); break;
    case '"': build_string(builder, token); break;
    case 'n': vni_build_scalar(builder, VNI_NODE_NULL, token.at, token.size); break;
    default: vni_build_scalar(builder, VNI_NODE_PLAIN, token.at, token.size);
    }
}

bool vni_read_json(vni_builder *builder, vni_utf8_span text) {
    vni_utf8_span token = {text.at, 0};
    if (!next_token(text, &token) || *token.at != '{') return false;
    if (!is_within_limit(builder, text)) return false;
    json_t *root = json_loadb(text.at, text.size, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, NULL);
    if (!root) return false;
    json_decref(root);
    size_t located = 0;
    do {
        size_t start = (size_t)(token.at - text.at);
        vni_advance_location(builder, text, located, start);
        located = start;
        build_token(builder, token);
    } while (!builder->scene->stopped && next_token(text, &token));
    return !builder->scene->stopped;
}
