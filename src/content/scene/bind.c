// The top of a scene. A first pass over the files declares every name, so that the second can
// bind the keys in the order in which they are written.
#include "content/scene/binder.h"

#include "content/keys/languages.h"
#include "content/keys/stage_keys.h"
#include "content/scene/suggest.h"
#include "ecs/field.h"

#include <string.h>

static const char *space_of(vni_key_scope scope) {
    return vni_is_entity_scope(scope) ? VNI_ENTITY_KEYS : VNI_SCENE_KEYS;
}

static void add_key(vni_binder *binder, const char *name, vni_known_key key) {
    VNI_ASSERT(!key.type || !vni_type_fault(key.type));
    if (VNI_APPEND(binder, &binder->keys, key)) {
        vni_define_symbol(binder, space_of(key.scope), name, binder->keys.count - 1);
    }
}

static bool is_entity_key(const vni_binder *binder, const char *name) {
    return vni_find_symbol(binder, VNI_ENTITY_KEYS, name) != VNI_MISSING;
}

// NULL if there is no such key, or if it is left out.
static const vn_type *type_of_key(const vni_binder *binder, const char *name) {
    uint32_t index = vni_find_symbol(binder, VNI_ENTITY_KEYS, name);
    return index < binder->keys.count ? binder->keys.items[index].type : NULL;
}

static void register_keys(vni_binder *binder) {
    for (vni_key_iterator keys = {binder->content->key_at, &binder->content->types};
         vni_next_key(&keys);) {
        const char *error = keys.game_key ? vni_component_fault(keys.type) : NULL;
        if (!error && keys.game_key && is_entity_key(binder, keys.type->name)) {
            error = "it is listed twice, or is one of the engine's";
        }
        // Of the engine's keys, only one for entities and one for scenes may share a name.
        VNI_ASSERT(keys.game_key ||
                   vni_find_symbol(binder, space_of(keys.scope), keys.type->name) == VNI_MISSING);
        if (error) {
            vni_scene_error(binder->scene, &(vni_node){0}, "the game's component '%s' is wrong: %s",
                            keys.type->name ? keys.type->name : "", error);
        } else {
            add_key(binder, keys.type->name,
                    (vni_known_key){keys.type, keys.scope, keys.needs_first_field});
        }
    }
}

// From here on the key is accepted with any value and left out, even if it is a built-in one.
static void leave_out(vni_binder *binder, const char *name) {
    if (is_entity_key(binder, name) && !type_of_key(binder, name)) return;
    add_key(binder, name, (vni_known_key){NULL, VNI_KEY_COMPONENT});
}

static void check_component(vni_binder *binder, vni_node *node) {
    const vn_type *type = type_of_key(binder, node->text);
    if (type && type->builtin_) {
        vni_scene_warning(binder->scene, node,
                          "the game has no component '%s', so that key is the built-in one; take "
                          "it out of 'components', or add its type to the game's",
                          node->text);
    }
    if (is_entity_key(binder, node->text)) return;
    vni_suggestion suggestion = {node};
    for (vni_key_iterator keys = {binder->content->key_at, &binder->content->types};
         vni_next_key(&keys);) {
        if (keys.game_key && keys.type->name) vni_suggest(&suggestion, keys.type->name);
    }
    vni_error_unknown(binder->scene, &suggestion, "component of this game:");
    leave_out(binder, node->text);
}

static void declare_components(vni_binder *binder, vni_node *list, bool *warned) {
    const vn_types *types = &binder->content->types;
    for (uint32_t i = 0; i < vni_node_item_count(list) && !binder->scene->stopped; i++) {
        vni_node *node = vni_node_item(list, i);
        if (!vni_is_text(node)) {
            vni_error_wrong_kind(binder->scene, node, "components", "a list of keys");
        } else if (vni_is_listed(node->text, vni_reserved_entity_keys)) {
            vni_scene_warning(binder->scene, node,
                              "'%s' is reserved, so no component can have that key", node->text);
        } else if (types->state || types->components[0]) {
            check_component(binder, node);
        } else {
            if (!*warned) {
                vni_scene_warning(
                    binder->scene, list,
                    "only the game knows its components, such as '%s', so they are left out",
                    node->text);
            }
            *warned = true;
            leave_out(binder, node->text);
        }
    }
}

static void declare_prefabs(vni_binder *binder, vni_node *prefabs) {
    if (!vni_expect_map(binder, prefabs, "prefabs")) return;
    for (uint32_t i = 0; i < prefabs->count && !binder->scene->stopped; i++) {
        vni_node *key = vni_node_key(prefabs, i);
        uint32_t first = vni_find_symbol(binder, VNI_PREFABS, key->text);
        if (first != VNI_MISSING) {
            const vni_node *other = binder->named.items[first].key;
            vni_scene_error(binder->scene, key,
                            "the prefab '%s' is repeated: it is already at %s:%d", key->text,
                            binder->scene->documents[other->document].path, other->line);
        } else if (vni_intern_name(binder, key, "prefabs") &&
                   VNI_APPEND(binder, &binder->named,
                              (vni_named_prefab){key, vni_node_value(prefabs, i)})) {
            vni_define_symbol(binder, VNI_PREFABS, key->text, binder->named.count - 1);
        }
    }
}

unsigned char *vni_record_bytes(vni_binder *binder, const vn_type *type, vni_node *name) {
    const char *text = name ? name->text : "";
    uint32_t index = vni_find_symbol(binder, type->name, text);
    if (index != VNI_MISSING) return (unsigned char *)binder->records.items[index].value.bytes;
    vni_record record = {name ? vni_intern_name(binder, name, type->name) : 0, {type}};
    if (name && (!record.name || !vni_count_expansion(binder, name, type->size))) return NULL;
    unsigned char *bytes = vni_content_copy(binder, type->defaults, 1, type->size);
    record.value.bytes = bytes;
    bool added = bytes && VNI_APPEND(binder, &binder->records, record) &&
                 vni_define_symbol(binder, type->name, text, binder->records.count - 1);
    return added ? bytes : NULL;
}

static void declare_libraries(vni_binder *binder, vni_node *root) {
    for (vni_key_iterator keys = {binder->content->key_at}; vni_next_key(&keys);) {
        vni_node *library = vni_node_find(root, keys.type->name);
        if (keys.scope != VNI_KEY_LIBRARY || !vni_expect_map(binder, library, keys.type->name)) {
            continue;
        }
        for (uint32_t i = 0; i < library->count && !binder->scene->stopped; i++) {
            vni_record_bytes(binder, keys.type, vni_node_key(library, i));
        }
    }
}

static void bind_record(vni_binder *binder, const vn_type *type, vni_node *name, vni_node *node) {
    if (type == VN_TYPE(vni_language)) {
        vni_bind_language(binder, name, node);
        return;
    }
    vni_bind_target target = {binder, type, vni_record_bytes(binder, type, name)};
    if (target.bytes) vni_bind_value(&target, node);
}

static void bind_scene_key(vni_binder *binder, vni_node *key, vni_node *value) {
    uint32_t index = vni_find_symbol(binder, VNI_SCENE_KEYS, key->text);
    bool is_map = value->kind == VNI_NODE_MAP;
    if (strcmp(key->text, "paths") == 0) return; // they wait for the map
    if (strcmp(key->text, "behaviors") == 0 || strcmp(key->text, "stages") == 0) return;
    if (index != VNI_MISSING) {
        vni_known_key known = binder->keys.items[index];
        if (known.scope == VNI_KEY_SETTING) bind_record(binder, known.type, NULL, value);
        if (known.scope != VNI_KEY_LIBRARY || !is_map) return;
        for (uint32_t i = 0; i < value->count && !binder->scene->stopped; i++) {
            bind_record(binder, known.type, vni_node_key(value, i), vni_node_value(value, i));
        }
    } else if (strcmp(key->text, "controls") == 0) {
        vni_bind_controls(binder, value);
    } else if (strcmp(key->text, "script") == 0) {
        vni_bind_script(binder, value);
    } else if (strcmp(key->text, "entities") == 0) {
        vni_bind_entities(binder, value);
    } else if (strcmp(key->text, "prefabs") == 0 && is_map) {
        vni_bind_prefabs(binder, value);
    } else if (vni_is_key_of_stage(key->text)) {
        vni_scene_error(binder->scene, key, "'%s' belongs in %sone of the 'stages'", key->text,
                        strcmp(key->text, "bounds") == 0 ? "'world', or in " : "");
    } else if (!vni_is_listed(key->text, vni_reserved_scene_keys) &&
               strcmp(key->text, "$schema") != 0) {
        vni_suggestion suggestion = {key};
        for (const char *const *word = vni_reserved_scene_keys; *word; word++)
            vni_suggest(&suggestion, *word);
        for (vni_key_iterator keys = {binder->content->key_at}; vni_next_key(&keys);) {
            if (!vni_is_entity_scope(keys.scope)) vni_suggest(&suggestion, keys.type->name);
        }
        vni_error_unknown(binder->scene, &suggestion, "key");
    }
}

// The top of the file that comes `i`th, or NULL.
static vni_node *root_at(const vni_binder *binder, uint32_t i) {
    vni_node *root = binder->scene->documents[binder->scene->order[i]].root;
    return root && root->kind == VNI_NODE_MAP && !binder->scene->stopped ? root : NULL;
}

static void bind_world(vni_binder *binder) {
    vni_world_setting world;
    const vn_type *type = VN_TYPE(vni_world_setting);
    vni_value_reset(type, &world);
    vni_node *bounds = NULL;
    for (uint32_t i = 0; i < binder->scene->document_count; i++) {
        vni_node *node = vni_node_find(root_at(binder, i), "world");
        if (!vni_expect_map(binder, node, "world")) continue;
        vni_bind_value(&(vni_bind_target){binder, type, (unsigned char *)&world}, node);
        if (vni_node_find(node, "bounds")) bounds = vni_node_find(node, "bounds");
    }
    if (bounds) vni_check_bounds(binder, &world.bounds, bounds, true);
    binder->content->rate = world.rate;
    binder->content->seed = world.seed;
    binder->content->bounds = world.bounds;
    binder->content->rank = world.rank;
}

static void declare_all(vni_binder *binder, bool warned) {
    for (uint32_t i = 0; i < binder->scene->document_count; i++) {
        vni_node *root = binder->scene->documents[binder->scene->order[i]].root;
        if (root && root->kind != VNI_NODE_MAP) {
            vni_scene_error(binder->scene, root,
                            "a scene is a map, with keys such as 'prefabs:' and 'entities:'");
        }
        declare_components(binder, vni_node_find(root, "components"), &warned);
        declare_prefabs(binder, vni_node_find(root, "prefabs"));
        declare_libraries(binder, root);
        vni_declare_behaviors(binder, vni_node_find(root, "behaviors"));
    }
    for (uint32_t i = binder->records.count; i-- > 0;) {
        if (binder->records.items[i].value.type == VN_TYPE(vni_stage))
            binder->content->first_stage = binder->records.items[i].name;
    }
}

#define MOVE_TO_CONTENT(binder, array, count_)                                                     \
    ((binder)->content->count_ = (binder)->array.count,                                            \
     (binder)->content->array = vni_content_copy(                                                  \
         binder, (binder)->array.items, (binder)->array.count, sizeof *(binder)->array.items))

static void move_to_content(vni_binder *binder) {
    vni_assign_prefab_ids(binder);
    binder->content->entities =
        vni_content_copy(binder, binder->entities.items, binder->entities.count, sizeof(uint32_t));
    MOVE_TO_CONTENT(binder, script, script_count);
    MOVE_TO_CONTENT(binder, bindings, binding_count);
    MOVE_TO_CONTENT(binder, records, record_count);
    MOVE_TO_CONTENT(binder, assets, asset_count);
}

static void free_binder(vni_binder *binder) {
    for (uint32_t i = 0; i < binder->named.count; i++) {
        vni_def_free(binder, &binder->named.items[i].def);
    }
    void *arrays[] = {
        binder->keys.items,     binder->named.items,  binder->prefabs.items,
        binder->entities.items, binder->script.items, binder->bindings.items,
        binder->records.items,  binder->assets.items, (void *)binder->entity_references.items};
    for (size_t i = 0; i < VNI_COUNT_OF(arrays); i++) vni_free(binder->allocator, arrays[i]);
    vni_free(binder->allocator, binder->fits.items);
    vni_free(binder->allocator, (void *)binder->behaviors.items);
    vni_free(binder->allocator, (void *)binder->part_references.items);
    vni_map_free(&binder->fit_by_art, binder->allocator);
    vni_map_free(&binder->symbols, binder->allocator);
}

void vni_bind(vni_scene *scene, vn_content *content, const vni_asset_loader *loader,
              bool only_checking) {
    vni_binder binder = {scene, content, &content->arena.allocator, loader};
    for (uint32_t i = 0; i < content->asset_count; i++) {
        VNI_APPEND(&binder, &binder.assets, content->assets[i]);
    }
    register_keys(&binder);
    declare_all(&binder, only_checking);
    bind_world(&binder);
    for (uint32_t i = 0; i < scene->document_count; i++) {
        vni_node *root = root_at(&binder, i);
        for (uint32_t at = 0; root && at < root->count && !scene->stopped; at++) {
            bind_scene_key(&binder, vni_node_key(root, at), vni_node_value(root, at));
        }
    }
    content->entity_count = binder.entities.count;
    for (uint32_t i = 0; i < scene->document_count; i++)
        vni_bind_stages(&binder, vni_node_find(root_at(&binder, i), "stages"));
    vni_bind_map_properties(&binder);
    vni_bind_curves(&binder);
    vni_compile_named_behaviors(&binder);
    if (scene->result == VN_OK) vni_check_entity_references(&binder);
    if (scene->result == VN_OK) move_to_content(&binder);
    if (scene->result == VN_OK) vni_keep_object_names(&binder);
    if (scene->result == VN_OK) vni_check_settings(&binder, only_checking);
    if (scene->result == VN_OK) content->digest = vni_content_digest(content);
    free_binder(&binder);
}
