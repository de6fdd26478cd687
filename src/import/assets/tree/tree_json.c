// JSON into a vni_tree, through Jansson.
#include "import/assets/tree/tree.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

typedef struct builder {
    vni_importer *im;
    VNI_ARRAY(vni_location) locations; // of each object and array, in the file's order
    uint32_t places_used;
} builder;

// Jansson has no limits of size, and keeps no line numbers; a quick pass supplies both.
static bool prescan(builder *b, const vni_file_data *data) {
    vni_location location = {data->file, 1, 0};
    int depth = 0, values = 0, members = 0;
    bool quoted = false, escaped = false;
    for (size_t i = 0; i < data->size; i++) {
        char c = data->bytes[i];
        location.line += c == '\n';
        location.column = c == '\n' ? 0 : location.column + 1;
        quoted ^= c == '"' && !escaped;
        escaped = quoted && c == '\\' && !escaped;
        if (quoted) continue;
        bool opens = c == '{' || c == '[';
        depth += opens - (c == '}' || c == ']');
        values += c == ',';
        members += opens || c == ':';
        if (depth > VNI_MAX_TREE_DEPTH) {
            return vni_import_limit_error(b->im, location, "levels of nesting", VNI_MAX_TREE_DEPTH);
        }
        if (values > VNI_MAX_JSON_VALUES) {
            return vni_import_limit_error(b->im, location, "values", VNI_MAX_JSON_VALUES);
        }
        if (members > VNI_MAX_TREE_NODES) {
            return vni_import_limit_error(b->im, location, "objects and members",
                                          VNI_MAX_TREE_NODES);
        }
        if (opens && !VNI_SCRATCH_PUSH(b->im, &b->locations, location)) return false;
    }
    return true;
}

static const char *copy(builder *b, const char *text) {
    const char *copied = vni_arena_copy(&b->im->scratch, text, strlen(text));
    if (!copied) vni_import_memory_error(b->im);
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

static const char *join_as_csv(builder *b, const json_t *array) {
    enum { WIDEST = 12 };
    char *text = vni_scratch_alloc(b->im, json_array_size(array) + 1, WIDEST), *end = text;
    for (size_t i = 0; text && i < json_array_size(array); i++) {
        double number = json_number_value(json_array_get(array, i));
        bool fits = number >= 0 && number <= UINT32_MAX && number == (uint32_t)number;
        end += snprintf(end, WIDEST, "%lld,", fits ? (long long)number : -1);
    }
    return text;
}

// Adds the nodes of one value at `tail`, and returns where the next ones go.
static vni_tree **add_value(builder *b, vni_tree **tail, vni_tree prototype, json_t *value) {
    if (json_is_null(value) || b->im->result) return tail;
    if ((json_is_object(value) || json_is_array(value)) && b->places_used < b->locations.count) {
        prototype.location = b->locations.items[b->places_used++];
    }
    if (json_is_array(value) && !is_tile_data(prototype.name, value)) {
        prototype.in_array = true;
        for (size_t i = 0; i < json_array_size(value); i++) {
            tail = add_value(b, tail, prototype, json_array_get(value, i));
        }
        return tail;
    }
    vni_tree *node = vni_scratch_alloc(b->im, 1, sizeof *node);
    if (!node) return tail;
    *node = prototype;
    node->text = json_is_array(value) ? join_as_csv(b, value) : text_of(b, value);
    vni_tree **children = &node->first;
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        vni_tree member = {.name = copy(b, json_object_iter_key(at)), .location = node->location};
        children = add_value(b, children, member, json_object_iter_value(at));
    }
    *tail = node;
    return &node->next;
}

const vni_tree *vni_parse_json(vni_importer *im, const vni_file_data *data) {
    builder b = {im};
    if (!prescan(&b, data)) return NULL;
    json_error_t error;
    json_t *document = json_loadb(data->bytes, data->size, JSON_REJECT_DUPLICATES, &error);
    vni_tree *root = NULL;
    if (!document) {
        bool cut = json_error_code(&error) == json_error_premature_end_of_input;
        vni_import_error(im, (vni_location){data->file, error.line, error.column},
                         "the JSON is %s: %s", cut ? "cut short" : "damaged", error.text);
    } else if (!json_is_object(document)) {
        vni_import_error(im, VNI_IN_FILE(data->file), "the JSON is a list, but must be an object");
    } else {
        add_value(&b, &root, (vni_tree){.name = ""}, document);
    }
    json_decref(document);
    return im->result ? NULL : root;
}
