// XML and JSON as one kind of tree, so that one reader serves both variants of a format.
//
// An attribute, an element and a member are all children. The items of a JSON array become
// children of the array's owner, each with the array's name, as repeated elements are in XML.
#ifndef VNI_TREE_H
#define VNI_TREE_H

#include "import/assets/importer.h"

enum {
    VNI_MAX_TREE_DEPTH = 64,
    VNI_MAX_TREE_NODES = 1 << 20,
    VNI_MAX_JSON_VALUES = 4 << 20,
};

#define VNI_TREE_TRUE "true|1|True|TRUE"
#define VNI_TREE_FALSE "false|0|False|FALSE"

typedef struct vni_tree {
    const char *name; // "" for the root of a JSON file
    const char *text; // never NULL. The numbers of a JSON array called "data" are joined by commas
    struct vni_tree *first, *next;
    vni_location location;
    // Of an XML element's first character that is not blank or in a child. Without one, line 0.
    vni_location text_location;
    bool in_array;     // it is an item of a JSON array
    bool is_attribute; // of XML
} vni_tree;

// The parsers take UTF-8, and return NULL on failure.
const vni_tree *vni_parse_xml(vni_importer *im, const vni_file_data *data);
const vni_tree *vni_parse_json(vni_importer *im, const vni_file_data *data);
const vni_tree *vni_parse_tree(vni_importer *im, const vni_file_data *data); // XML or JSON

// `names` may list several, as in "tileset|tilesets". A NULL node has no children.
bool vni_tree_is(const vni_tree *node, const char *names);
const vni_tree *vni_tree_child(const vni_tree *node, const char *names);
const vni_tree *vni_tree_find_sibling(const vni_tree *sibling,
                                      const char *names); // that node, or a later one

#define VNI_EACH_CHILD(child, node, names)                                                         \
    for (const vni_tree *(child) = vni_tree_child(node, names); (child);                           \
         (child) = vni_tree_find_sibling((child)->next, names))

// The value of a child, or `fallback` where there is none. An invalid value fails the import.
const char *vni_tree_text(const vni_tree *node, const char *names, const char *fallback);
bool vni_tree_bool(vni_importer *im, const vni_tree *node, const char *names, bool fallback);
float vni_tree_float(vni_importer *im, const vni_tree *node, const char *names, float fallback);
int64_t vni_tree_int(vni_importer *im, const vni_tree *node, const char *names, int64_t low,
                     int64_t high, int64_t fallback);

// An integer that must be present. On failure it gives `low`.
uint32_t vni_tree_required_int(vni_importer *im, const vni_tree *node, const char *names,
                               uint32_t low, uint32_t high);

#endif
