#include "import/scene/repertoire.h"

#include "base/parse.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

// Latin to Extended-A, and all else that the shell's own texts and the built-in font have.
static const vni_code_range base[] = {
    {0x20, 0x17f},    {0x2010, 0x2027}, {0x20ac, 0x20ac}, {0x2190, 0x2193}, {0x2212, 0x2212},
    {0x25b2, 0x25c0}, {0x2605, 0x2605}, {0x2665, 0x2665}, {0x2713, 0x2717}, {0xfffd, 0xfffd}};

static void add_range(vni_repertoire *repertoire, vni_code_range range) {
    for (uint32_t code = range.first; code <= range.last; code++)
        repertoire->bits[code / 8] |= (uint8_t)(1 << code % 8);
}

static void add_text(vni_repertoire *repertoire, const char *text) {
    while (*text) {
        vni_utf8_char next = vni_utf8_decode(text);
        add_range(repertoire, (vni_code_range){next.code, next.code});
        text += next.size;
    }
}

static void add_tree(vni_repertoire *repertoire, const vni_node *node) {
    add_text(repertoire, node->text);
    uint32_t count = node->kind == VNI_NODE_MAP ? 2 * node->count : node->count;
    for (uint32_t i = 0; i < count; i++) add_tree(repertoire, node->items[i]);
}

// Moves past the hexadecimal digits at `at`. Without any, or with too many, it is out of range.
static uint32_t take_code(const char **at) {
    char digits[7] = "";
    size_t length = strspn(*at, "0123456789ABCDEFabcdef");
    if (length == 0 || length >= sizeof digits) return VNI_CODE_POINTS;
    memcpy(digits, *at, length);
    *at += length;
    return (uint32_t)strtoul(digits, NULL, 16);
}

// Ranges are written as in CSS.
static void add_ranges(vni_scene *scene, vni_repertoire *repertoire, vni_node *node) {
    for (const char *at = node->text; (at = strstr(at, "U+"));) {
        at += strlen("U+");
        vni_code_range range = {take_code(&at)};
        range.last = range.first;
        if (*at == '-') {
            at += strncmp(at, "-U+", 3) == 0 ? 3 : 1;
            range.last = take_code(&at);
        }
        if (range.first > range.last || range.last >= VNI_CODE_POINTS) {
            vni_error_wrong_kind(scene, node, "characters",
                                 "a text, or a rising range such as U+3040-30FF");
            return;
        }
        add_range(repertoire, range);
    }
}

// Fonts are read before the binder has seen every file, so `font_subset` is taken from the trees.
const vni_repertoire *
vni_repertoire_of(vni_scene *scene, const char *(*read)(void *user, vni_node *path), void *user) {
    vni_repertoire *repertoire = vni_scene_alloc(scene, 1, sizeof *repertoire);
    if (!repertoire) return NULL;
    for (size_t i = 0; i < VNI_COUNT_OF(base); i++) add_range(repertoire, base[i]);
    bool enabled = true;
    for (uint32_t d = 0; d < scene->document_count; d++) {
        const vni_node *root = scene->documents[scene->order[d]].root;
        add_tree(repertoire, root);
        vni_node *key = vni_node_find(root, "font_subset");
        if (!key) continue;
        const vni_node *given = key->kind == VNI_NODE_MAP ? vni_node_find(key, "enabled") : key;
        if (given && !vni_parse_bool(given->text, &enabled)) enabled = true;
        repertoire->is_subset = enabled;
        vni_node *characters = vni_node_find(key, "characters"),
                 *files = vni_node_find(key, "files");
        for (uint32_t i = 0; i < vni_node_item_count(characters); i++)
            add_ranges(scene, repertoire, vni_node_item(characters, i));
        for (uint32_t i = 0; i < vni_node_item_count(files); i++) {
            vni_node *path = vni_node_item(files, i);
            const char *text = vni_is_text(path) ? read(user, path) : NULL;
            if (text) add_text(repertoire, text);
        }
    }
    return repertoire;
}
