#include "import/assets/tree.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

typedef struct builder {
    vni_importer *im;
    VNI_ARRAY(vni_place) places; // of each object and array, in the file's order
    uint32_t places_used;
} builder;

// Jansson has no limits of size, and forgets where things were; a quick pass supplies both.
static bool survey(builder *b, const vni_source *source) {
    vni_place place = {source->file, 1, 0};
    int depth = 0, values = 0, members = 0;
    bool quoted = false, escaped = false;
    for (size_t i = 0; i < source->size; i++) {
        char c = source->bytes[i];
        place.line += c == '\n';
        place.column = c == '\n' ? 0 : place.column + 1;
        quoted ^= c == '"' && !escaped;
        escaped = quoted && c == '\\' && !escaped;
        if (quoted) continue;
        bool opens = c == '{' || c == '[';
        depth += opens - (c == '}' || c == ']');
        values += c == ',';
        members += opens || c == ':';
        if (depth > VNI_MAX_TREE_DEPTH) {
            return vni_reject_size(b->im, place, "levels of nesting", VNI_MAX_TREE_DEPTH);
        }
        if (values > VNI_MAX_JSON_VALUES) {
            return vni_reject_size(b->im, place, "values", VNI_MAX_JSON_VALUES);
        }
        if (members > VNI_MAX_TREE_NODES) {
            return vni_reject_size(b->im, place, "objects and members", VNI_MAX_TREE_NODES);
        }
        if (opens && !VNI_GATHER(b->im, &b->places, place)) return false;
    }
    return true;
}

static const char *copy(builder *b, const char *text) {
    const char *copied = vni_arena_copy(&b->im->scratch, text, strlen(text));
    if (!copied) vni_reject_memory(b->im);
    return copied ? copied : "";
}

static const char *text_of(builder *b, const json_t *value) {
    if (json_is_string(value)) return copy(b, json_string_value(value));
    if (json_is_object(value)) return "";
    char text[64] = "";
    json_dumpb(value, text, sizeof text - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    return copy(b, text);
}

static bool is_tile_data(const char *name, const json_t *array) {
    if (strcmp(name, "data") != 0) return false;
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (!json_is_number(json_array_get(array, i))) return false;
    }
    return true;
}

static const char *joined(builder *b, const json_t *array) {
    enum { WIDEST = 12 };
    char *text = vni_scratch(b->im, json_array_size(array) + 1, WIDEST), *end = text;
    for (size_t i = 0; text && i < json_array_size(array); i++) {
        double number = json_number_value(json_array_get(array, i));
        bool fits = number >= 0 && number <= UINT32_MAX && number == (uint32_t)number;
        end += snprintf(end, WIDEST, "%lld,", fits ? (long long)number : -1);
    }
    return text;
}

// Adds the nodes of one value at `tail`, and returns where the next ones go.
static vni_tree **add(builder *b, vni_tree **tail, vni_tree shape, json_t *value) {
    if (json_is_null(value) || b->im->result) return tail;
    if ((json_is_object(value) || json_is_array(value)) && b->places_used < b->places.count) {
        shape.place = b->places.items[b->places_used++];
    }
    if (json_is_array(value) && !is_tile_data(shape.name, value)) {
        shape.listed = true;
        for (size_t i = 0; i < json_array_size(value); i++) {
            tail = add(b, tail, shape, json_array_get(value, i));
        }
        return tail;
    }
    vni_tree *node = vni_scratch(b->im, 1, sizeof *node);
    if (!node) return tail;
    *node = shape;
    node->text = json_is_array(value) ? joined(b, value) : text_of(b, value);
    vni_tree **children = &node->first;
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        vni_tree member = {.name = copy(b, json_object_iter_key(at)), .place = node->place};
        children = add(b, children, member, json_object_iter_value(at));
    }
    *tail = node;
    return &node->next;
}

const vni_tree *vni_parse_json(vni_importer *im, const vni_source *source) {
    builder b = {im};
    if (!survey(&b, source)) return NULL;
    json_error_t error;
    json_t *document = json_loadb(source->bytes, source->size, JSON_REJECT_DUPLICATES, &error);
    vni_tree *root = NULL;
    if (!document) {
        bool cut = json_error_code(&error) == json_error_premature_end_of_input;
        vni_reject(im, (vni_place){source->file, error.line, error.column}, "the JSON is %s: %s",
                   cut ? "cut short" : "damaged", error.text);
    } else if (!json_is_object(document)) {
        vni_reject(im, VNI_IN_FILE(source->file), "the JSON is a list, but must be an object");
    } else {
        add(&b, &root, (vni_tree){.name = ""}, document);
    }
    json_decref(document);
    return im->result ? NULL : root;
}
