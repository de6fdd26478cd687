// Names, and what they refer to: prefabs, actions, entities, entries of libraries, and assets.
#include "content/scene/binder.h"

#include "content/scene/suggest.h"

#include <stdio.h>
#include <string.h>

static vn_name intern_text(vni_binder *binder, vni_node *node, const char *text) {
    if (vni_has_combining_mark(text) && !vni_content_text(binder->content, vn_name_of(text))[0]) {
        vni_scene_warning(
            binder->scene, node,
            "an accent in '%s' is a character of its own, so this is not the name with the "
            "joined letter; type the letter again",
            text);
    }
    vn_result result = vni_content_add_text(binder->content, text);
    if (result == VN_OK) return vn_name_of(text);
    if (!vni_scene_check_alloc(binder->scene, result != VN_ERROR_MEMORY)) return 0;
    return vni_scene_error(
        binder->scene, node,
        "the names '%s' and '%s' happen to have the same hash; change one of them", text,
        vni_content_text(binder->content, vn_name_of(text)));
}

vn_name vni_intern_name(vni_binder *binder, vni_node *node, const char *key) {
    if (vni_is_text(node) && node->text[0]) return intern_text(binder, node, node->text);
    return vni_error_wrong_kind(binder->scene, node, key, "a name");
}

int vni_declare_action(vni_binder *binder, vni_node *node) {
    vn_content *content = binder->content;
    vn_name name = vni_intern_name(binder, node, "action");
    int index = vni_content_action(content, name);
    if (name == 0 || index >= 0) return index;
    if (content->action_count == VN_MAX_ACTIONS) {
        vni_scene_error(binder->scene, node, "the action '%s' is past the limit of %d actions",
                        node->text, VN_MAX_ACTIONS);
        return -1;
    }
    content->actions[content->action_count] = name;
    return (int)content->action_count++;
}

// A search for a suggestion goes through many names, so only a node without its error starts one.
static bool wants_suggestion(const vni_binder *binder, const vni_node *node) {
    return !node->has_error && !binder->scene->stopped;
}

vni_named_prefab *vni_find_prefab(vni_binder *binder, vni_node *node) {
    if (!vni_is_text(node)) {
        vni_error_wrong_kind(binder->scene, node, "prefab", "the name of a prefab");
        return NULL;
    }
    uint32_t index = vni_find_symbol(binder, VNI_PREFABS, node->text);
    if (index != VNI_MISSING) return &binder->named.items[index];
    vni_suggestion suggestion = {node};
    for (uint32_t i = 0; i < binder->named.count && wants_suggestion(binder, node); i++) {
        vni_suggest(&suggestion, binder->named.items[i].key->text);
    }
    vni_error_unknown(binder->scene, &suggestion, "prefab");
    return NULL;
}

static void report_unknown_entry(vni_binder *binder, const char *library, vni_node *node) {
    vni_suggestion suggestion = {node};
    for (uint32_t i = 0; i < binder->records.count && wants_suggestion(binder, node); i++) {
        const vni_record *record = &binder->records.items[i];
        if (strcmp(record->value.type->name, library) != 0) continue;
        vni_suggest(&suggestion, vni_content_text(binder->content, record->name));
    }
    char noun[96];
    snprintf(noun, sizeof noun, "entry of '%s':", library);
    vni_error_unknown(binder->scene, &suggestion, noun);
}

// Assets are symbols in a space for each kind, which no library's key can equal.
static void asset_space(vni_asset_kind kind, char space[4]) {
    memcpy(space, (char[4]){'*', (char)('0' + kind)}, 4);
}

const vni_asset *vni_bound_asset(const vni_binder *binder, vni_asset_kind kind, vn_name name) {
    char space[4];
    asset_space(kind, space);
    uint32_t index = vni_find_symbol(binder, space, vni_content_text(binder->content, name));
    return index == VNI_MISSING ? NULL : &binder->assets.items[index];
}

// The index of the asset in a pack. Its node knows the path, but may name it as several kinds.
static uint32_t find_packed(vni_binder *binder, vni_asset_kind kind, vni_node *node,
                            const char *path) {
    for (uint32_t i = 0; path && i < binder->assets.count; i++) {
        const vni_asset *asset = &binder->assets.items[i];
        if (asset->kind == kind && strcmp(asset->path, path) == 0) return i;
    }
    vni_scene_error(
        binder->scene, node,
        "the %s '%s' is not in the pack; make the pack with vn_pack_scene and the game's "
        "types",
        vni_asset_kind_name(kind), node->text);
    return VNI_MISSING;
}

static uint32_t import(vni_binder *binder, vni_asset_kind kind, vni_node *node, const char *path) {
    vni_asset asset = {.kind = kind, .path = path};
    bool read = binder->loader->read(binder->loader->user, node, &asset) &&
                VNI_APPEND(binder, &binder->assets, asset);
    return read ? binder->assets.count - 1 : VNI_MISSING;
}

static vn_name bind_asset(vni_binder *binder, vni_asset_kind kind, vni_node *node) {
    if (node->has_error) return 0;
    VNI_ASSERT(node->asset <= binder->assets.count);
    const vni_asset_loader *loader = binder->loader;
    const char *path = node->asset ? binder->assets.items[node->asset - 1].path
                       : loader    ? loader->locate(loader->user, node)
                                   : NULL;
    if (loader && !path) return 0;
    char space[4];
    asset_space(kind, space);
    uint32_t index = path ? vni_find_symbol(binder, space, path) : VNI_MISSING;
    if (index == VNI_MISSING) {
        index = (loader ? import : find_packed)(binder, kind, node, path);
        if (index == VNI_MISSING || !vni_define_symbol(binder, space, path, index)) return 0;
    }
    node->asset = index + 1;
    return intern_text(binder, node, path);
}

static bool is_library(const vni_binder *binder, const char *key) {
    uint32_t index = vni_find_symbol(binder, VNI_SCENE_KEYS, key);
    return index != VNI_MISSING && binder->keys.items[index].scope == VNI_KEY_LIBRARY;
}

// `refers_to` is a library, a kind of asset, or both with a bar between them.
static vn_name bind_entry_or_asset(vni_binder *binder, const vn_field *field, vni_node *node) {
    const char *bar = strchr(field->refers_to, '|');
    char library[64];
    snprintf(library, sizeof library, "%.*s", (int)strcspn(field->refers_to, "|"),
             field->refers_to);
    vni_asset_kind kind = vni_asset_kind_of(bar ? bar + 1 : library);
    if (is_library(binder, library) && (bar || kind == VNI_ASSET_NONE)) {
        if (vni_find_symbol(binder, library, node->text) != VNI_MISSING)
            return vn_name_of(node->text);
        if (kind == VNI_ASSET_NONE || !strpbrk(node->text, "./\\")) {
            report_unknown_entry(binder, library, node);
            return 0;
        }
    }
    if (kind != VNI_ASSET_NONE) return bind_asset(binder, kind, node);
    return vni_scene_error(binder->scene, node,
                           "the field table of '%s' has an unknown refers_to, \"%s\"", field->name,
                           field->refers_to);
}

#define REFERRED_TO "a name that something refers to"

static vn_name bind_entity(vni_binder *binder, vni_node *node) {
    if (vni_find_symbol(binder, REFERRED_TO, node->text) == VNI_MISSING) {
        vni_define_symbol(binder, REFERRED_TO, node->text, 0);
        VNI_APPEND(binder, &binder->entity_references, node);
    }
    return intern_text(binder, node, node->text);
}

// Offers the names of the scene's entities and prefabs. Returns whether a map's object has it.
static bool suggest_entities(const vni_binder *binder, vni_suggestion *suggestion) {
    for (uint32_t i = 0; i < binder->prefabs.count; i++) {
        if (binder->prefabs.items[i].name) vni_suggest(suggestion, binder->prefabs.items[i].name);
    }
    for (uint32_t i = 0; i < binder->named.count; i++) {
        vni_suggest(suggestion, binder->named.items[i].key->text);
    }
    for (uint32_t i = 0; i < binder->assets.count; i++) {
        const vni_asset *asset = &binder->assets.items[i];
        for (uint32_t at = 0; asset->kind == VNI_ASSET_MAP && at < asset->map.object_count; at++) {
            const char *name = asset->map.objects[at].name;
            if (strcmp(name, suggestion->node->text) == 0) return true;
            if (name[0]) vni_suggest(suggestion, name);
        }
    }
    return false;
}

// Code can name an entity, and so can a file that includes this one. So an unknown name is no
// error, and where that is likely only a near miss is worth a warning.
void vni_check_entity_references(vni_binder *binder) {
    enum { MAX_SEARCHES = 100 };
    const vn_types *types = &binder->content->types;
    bool is_whole = !types->state && !types->components[0] && binder->entities.count > 0;
    int searches = 0;
    for (uint32_t i = 0; i < binder->entity_references.count && searches < MAX_SEARCHES; i++) {
        vni_node *node = binder->entity_references.items[i];
        if (vni_find_symbol(binder, VNI_ENTITY_NAMES, node->text) != VNI_MISSING ||
            vni_find_symbol(binder, VNI_PREFABS, node->text) != VNI_MISSING) {
            continue;
        }
        searches++;
        vni_suggestion suggestion = {node};
        if (suggest_entities(binder, &suggestion)) continue;
        if (suggestion.best) {
            vni_scene_warning(binder->scene, node,
                              "no entity or prefab is named '%s'; did you mean '%s'?", node->text,
                              suggestion.best);
        } else if (is_whole) {
            vni_scene_warning(
                binder->scene, node,
                "no entity or prefab is named '%s'; give one that name, here or with vn_set_name",
                node->text);
        }
    }
}

vn_name vni_bind_name(vni_binder *binder, const vn_field *field, vni_node *node) {
    if (!field->refers_to || !vni_is_text(node) || !node->text[0]) {
        return vni_intern_name(binder, node, field->name);
    }
    if (strcmp(field->refers_to, "prefab") == 0) {
        return vni_find_prefab(binder, node) ? vn_name_of(node->text) : 0;
    }
    if (strcmp(field->refers_to, "action") == 0) {
        return vni_declare_action(binder, node) >= 0 ? vn_name_of(node->text) : 0;
    }
    if (strcmp(field->refers_to, "entity") == 0) return bind_entity(binder, node);
    return bind_entry_or_asset(binder, field, node);
}
