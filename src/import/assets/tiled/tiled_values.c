// The values of attributes, and warnings of those that cannot be used.
#include "base/hash.h"
#include "base/parse.h"
#include "import/assets/tiled/tiled.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_WARNINGS = 64 };

void vni_tiled_warn(vni_tiled *t, vni_location location, const char *subject, const char *format,
                    ...) {
    if (t->im->result || t->warnings.count > MAX_WARNINGS) return;
    uint64_t kind = vni_hash_text(vni_hash_text(0, format), subject);
    for (uint32_t i = 0; i < t->warnings.count; i++) {
        if (t->warnings.items[i] == kind) return;
    }
    if (!VNI_SCRATCH_PUSH(t->im, &t->warnings, kind)) return;
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    vni_warning(t->im->desc->log, location, "%s%s", text,
                t->warnings.count > MAX_WARNINGS ? "; further warnings are left out" : "");
}

static void warn_of_value(vni_tiled *t, const vni_tree *value, const char *wanted) {
    vni_tiled_warn(t, value->location, value->name, "\"%s\" is ignored: it is \"%.40s\", not %s",
                   value->name, value->text, wanted);
}

float vni_tiled_number(vni_tiled *t, const vni_tree *node, const char *name, float fallback) {
    const vni_tree *value = vni_tree_child(node, name);
    if (!value) return fallback;
    const char *at = value->text;
    double number;
    if (vni_next_number(&at, &number) && !at[strspn(at, " \t\r\n")] && fabs(number) <= 1e9)
        return (float)number;
    warn_of_value(t, value, "a number between -1e9 and 1e9");
    return fallback;
}

bool vni_tiled_flag(vni_tiled *t, const vni_tree *node, const char *name, bool fallback) {
    const vni_tree *value = vni_tree_child(node, name);
    if (!value) return fallback;
    const vni_tree word = {.name = value->text};
    if (vni_tree_is(&word, VNI_TREE_TRUE)) return true;
    if (vni_tree_is(&word, VNI_TREE_FALSE)) return false;
    warn_of_value(t, value, "true or false");
    return fallback;
}

uint32_t vni_tiled_choice(vni_tiled *t, const vni_tree *node, const char *name,
                          const char *choices) {
    const vni_tree *value = vni_tree_child(node, name);
    if (!value || !value->text[0]) return 0;
    const char *at = choices;
    for (uint32_t index = 0; *at; index++) {
        size_t length = strcspn(at, "|");
        if (strncmp(value->text, at, length) == 0 && !value->text[length]) return index;
        at += length + (at[length] == '|');
    }
    vni_tiled_warn(t, value->location, value->text,
                   "the \"%s\" \"%.40s\" is not supported here, so it is taken as \"%.*s\"", name,
                   value->text, (int)strcspn(choices, "|"), choices);
    return 0;
}

static bool parse_color(const char *text, vn_color *color) {
    const char *digits = text + (text[0] == '#');
    size_t length = strlen(digits);
    uint64_t value;
    if (!vni_parse_digits(digits, 16, &value) || (length != 6 && length != 8)) return false;
    *color = (vn_color)(value << 8 | (length == 6 ? 0xff : value >> 24));
    return true;
}

vn_color vni_tiled_ink(vni_tiled *t, const vni_tree *node, const char *name, vn_color fallback) {
    const vni_tree *value = vni_tree_child(node, name);
    if (value && !parse_color(value->text, &fallback))
        warn_of_value(t, value, "a colour like #ff8000");
    return fallback;
}

vn_color vni_tiled_color(vni_importer *im, const vni_tree *node, const char *names,
                         vn_color fallback) {
    const vni_tree *child = vni_tree_child(node, names);
    if (child && child->text[0] && !parse_color(child->text, &fallback)) {
        vni_import_error(im, child->location,
                         "\"%s\" is \"%.40s\", but must be a colour like #ff8000", child->name,
                         child->text);
    }
    return fallback;
}
