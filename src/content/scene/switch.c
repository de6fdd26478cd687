// `sensor: true` is another way to write `sensor: {}`, and so are `True`, `yes` and `on`. But a
// word alone also sets a first field, and `on` or `no` may well be what that field is to hold.
#include "content/scene/binder.h"

#include "base/parse.h"
#include "content/behavior/behavior_keys.h"

#include <stdio.h>
#include <string.h>

static bool is_defined(const vni_binder *binder, const char *space, const char *word) {
    return vni_find_symbol(binder, space, word) != VNI_MISSING;
}

// Whether the word is one of the field's choices, or names something that it can refer to.
static bool is_known_value(const vni_binder *binder, const vn_field *field, const char *word) {
    if (field->kind == VN_KIND_ENUM) return vni_is_listed(word, field->choices);
    if (field->kind == VN_KIND_STRUCT) {
        const vn_field *first = vni_shorthand_field(field->nested());
        return first && is_known_value(binder, first, word);
    }
    if (field->kind != VN_KIND_NAME || !field->refers_to) return false;
    if (strcmp(field->refers_to, "prefab") == 0) return is_defined(binder, VNI_PREFABS, word);
    if (strcmp(field->refers_to, "action") == 0) return true; // naming one makes it
    char library[64];
    snprintf(library, sizeof library, "%.*s", (int)strcspn(field->refers_to, "|"),
             field->refers_to);
    return is_defined(binder, library, word);
}

bool vni_is_switch(vni_binder *binder, const vn_type *key, const vn_field *first, vni_node *node,
                   bool truth) {
    bool given;
    if (node->kind != VNI_NODE_PLAIN || !vni_parse_bool(node->text, &given) || given != truth ||
        (first && first->kind == VN_KIND_BOOL))
        return false;
    const char *usual = truth ? "true" : "false";
    if (strcmp(node->text, usual) == 0) return true;
    if (vni_is_behavior_type(key)) return !is_defined(binder, VNI_BEHAVIORS, node->text);
    if (!first) return true;
    if (first->kind != VN_KIND_NAME || first->refers_to)
        return !is_known_value(binder, first, node->text);

    // The field takes any text. In a setting that is wording, as in `items: [Yes, No]`.
    const vni_key *engines = vni_content_key(binder->content, key);
    if (engines) return vni_is_entity_scope(engines->scope);
    // Only a game knows what its own text is for.
    bool differs_only_in_case = strlen(node->text) == strlen(usual);
    if (!differs_only_in_case && !node->has_warning) {
        vni_scene_warning(binder->scene, node,
                          "'%s' is taken as the text of '%s'; put it in quotes, or else write %s",
                          node->text, first->name, usual);
    }
    return differs_only_in_case;
}
