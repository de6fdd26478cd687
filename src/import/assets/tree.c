#include "import/assets/tree.h"

#include <math.h>
#include <string.h>

#define BLANKS " \t\r\n"
#define LARGEST_REAL 1e9

const vni_tree *vni_parse_tree(vni_importer *im, const vni_source *source) {
    bool xml = source->bytes[strspn(source->bytes, BLANKS)] == '<';
    return xml ? vni_parse_xml(im, source) : vni_parse_json(im, source);
}

bool vni_tree_is(const vni_tree *node, const char *names) {
    for (;;) {
        size_t length = strcspn(names, "|");
        if (strncmp(node->name, names, length) == 0 && !node->name[length]) return true;
        if (!names[length]) return false;
        names += length + 1;
    }
}

const vni_tree *vni_tree_seek(const vni_tree *sibling, const char *names) {
    while (sibling && !vni_tree_is(sibling, names)) sibling = sibling->next;
    return sibling;
}

const vni_tree *vni_tree_child(const vni_tree *node, const char *names) {
    return node ? vni_tree_seek(node->first, names) : NULL;
}

const char *vni_tree_text(const vni_tree *node, const char *names, const char *otherwise) {
    const vni_tree *child = vni_tree_child(node, names);
    return child ? child->text : otherwise;
}

bool vni_tree_flag(vni_importer *im, const vni_tree *node, const char *names, bool otherwise) {
    const vni_tree *child = vni_tree_child(node, names);
    if (!child) return otherwise;
    const vni_tree word = {.name = child->text};
    if (vni_tree_is(&word, "true|1|True|TRUE")) return true;
    if (vni_tree_is(&word, "false|0|False|FALSE")) return false;
    return vni_reject(im, child->place, "\"%s\" is \"%.40s\", but must be true or false",
                      child->name, child->text);
}

static bool number_of(vni_importer *im, const vni_tree *node, double *number) {
    const char *at = node->text;
    if (vni_next_number(&at, number) && !at[strspn(at, BLANKS)]) return true;
    return vni_reject(im, node->place, "\"%s\" is \"%.40s\", but must be a number%s", node->name,
                      node->text, strchr(node->text, ',') ? ", written without a comma" : "");
}

float vni_tree_real(vni_importer *im, const vni_tree *node, const char *names, float otherwise) {
    const vni_tree *child = vni_tree_child(node, names);
    double number = 0;
    if (!child || !number_of(im, child, &number)) return otherwise;
    if (fabs(number) <= LARGEST_REAL) return (float)number;
    vni_reject(im, child->place, "\"%s\" is %.40s, but must be between -1e9 and 1e9", child->name,
               child->text);
    return otherwise;
}

int64_t vni_tree_whole(vni_importer *im, const vni_tree *node, const char *names, int64_t low,
                       int64_t high, int64_t otherwise) {
    const vni_tree *child = vni_tree_child(node, names);
    double number = 0;
    if (!child || !number_of(im, child, &number)) return otherwise;
    if (number >= (double)low && number <= (double)high && number == floor(number)) {
        return (int64_t)number;
    }
    vni_reject(im, child->place, "\"%s\" is %.40s, but must be a whole number from %lld to %lld",
               child->name, child->text, (long long)low, (long long)high);
    return otherwise;
}

uint32_t vni_tree_need(vni_importer *im, const vni_tree *node, const char *names, uint32_t low,
                       uint32_t high) {
    if (!vni_tree_child(node, names)) {
        vni_reject(im, node->place, "\"%.*s\" is missing", (int)strcspn(names, "|"), names);
    }
    return (uint32_t)vni_tree_whole(im, node, names, low, high, low);
}
