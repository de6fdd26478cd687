#include "import/assets/tree/tree.h"

#include <math.h>
#include <string.h>

#define WHITESPACE " \t\r\n"
#define MAX_MAGNITUDE 1e9

const vni_tree *vni_parse_tree(vni_importer *im, const vni_file_data *data) {
    bool xml = data->bytes[strspn(data->bytes, WHITESPACE)] == '<';
    return xml ? vni_parse_xml(im, data) : vni_parse_json(im, data);
}

bool vni_tree_is(const vni_tree *node, const char *names) {
    for (;;) {
        size_t length = strcspn(names, "|");
        if (strncmp(node->name, names, length) == 0 && !node->name[length]) return true;
        if (!names[length]) return false;
        names += length + 1;
    }
}

const vni_tree *vni_tree_find_sibling(const vni_tree *sibling, const char *names) {
    while (sibling && !vni_tree_is(sibling, names)) sibling = sibling->next;
    return sibling;
}

const vni_tree *vni_tree_child(const vni_tree *node, const char *names) {
    return node ? vni_tree_find_sibling(node->first, names) : NULL;
}

const char *vni_tree_text(const vni_tree *node, const char *names, const char *fallback) {
    const vni_tree *child = vni_tree_child(node, names);
    return child ? child->text : fallback;
}

bool vni_tree_bool(vni_importer *im, const vni_tree *node, const char *names, bool fallback) {
    const vni_tree *child = vni_tree_child(node, names);
    if (!child) return fallback;
    const vni_tree word = {.name = child->text};
    if (vni_tree_is(&word, VNI_TREE_TRUE)) return true;
    if (vni_tree_is(&word, VNI_TREE_FALSE)) return false;
    return vni_import_error(im, child->location, "\"%s\" is \"%.40s\", but must be true or false",
                            child->name, child->text);
}

static bool number_of(vni_importer *im, const vni_tree *node, double *number) {
    const char *at = node->text;
    if (vni_next_number(&at, number) && !at[strspn(at, WHITESPACE)]) return true;
    return vni_import_error(im, node->location, "\"%s\" is \"%.40s\", but must be a number%s",
                            node->name, node->text,
                            strchr(node->text, ',') ? ", written without a comma" : "");
}

float vni_tree_float(vni_importer *im, const vni_tree *node, const char *names, float fallback) {
    const vni_tree *child = vni_tree_child(node, names);
    double number = 0;
    if (!child || !number_of(im, child, &number)) return fallback;
    if (fabs(number) <= MAX_MAGNITUDE) return (float)number;
    vni_import_error(im, child->location, "\"%s\" is %.40s, but must be between -1e9 and 1e9",
                     child->name, child->text);
    return fallback;
}

int64_t vni_tree_int(vni_importer *im, const vni_tree *node, const char *names, int64_t low,
                     int64_t high, int64_t fallback) {
    const vni_tree *child = vni_tree_child(node, names);
    double number = 0;
    if (!child || !number_of(im, child, &number)) return fallback;
    if (number >= (double)low && number <= (double)high && number == floor(number)) {
        return (int64_t)number;
    }
    vni_import_error(im, child->location,
                     "\"%s\" is %.40s, but must be a whole number from %lld to %lld", child->name,
                     child->text, (long long)low, (long long)high);
    return fallback;
}

uint32_t vni_tree_required_int(vni_importer *im, const vni_tree *node, const char *names,
                               uint32_t low, uint32_t high) {
    if (!vni_tree_child(node, names)) {
        vni_import_error(im, node->location, "\"%.*s\" is missing", (int)strcspn(names, "|"),
                         names);
    }
    return (uint32_t)vni_tree_int(im, node, names, low, high, low);
}
