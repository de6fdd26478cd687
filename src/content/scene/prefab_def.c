// One entity's keys, bound over those that it inherits.
#include "content/scene/binder.h"

#include "content/behavior/behavior_keys.h"
#include "content/scene/suggest.h"
#include "ecs/field.h"

#include <string.h>

enum { BYTES_PER_NODE = 32 }; // what binding a node counts as, for vni_count_expansion

vni_value *vni_def_value(const vni_prefab_def *def, const vn_type *type) {
    for (uint32_t i = 0; i < def->values.count; i++) {
        if (def->values.items[i].type == type) return &def->values.items[i];
    }
    return NULL;
}

unsigned char *vni_def_write(vni_binder *binder, vni_prefab_def *def, const vn_type *type) {
    vni_value *value = vni_def_value(def, type);
    unsigned char *bytes =
        vni_content_copy(binder, value ? value->bytes : type->defaults, 1, type->size);
    binder->expanded += type->size;
    if (!bytes) return NULL;
    if (value) value->bytes = bytes;
    return value || VNI_APPEND(binder, &def->values, (vni_value){type, bytes}) ? bytes : NULL;
}

#define COPY_ARRAY(binder, to, from)                                                               \
    if ((from)->count && vni_scene_check_alloc((binder)->scene, VNI_RESERVE((binder)->allocator,   \
                                                                            to, (from)->count))) { \
        (to)->count = (from)->count;                                                               \
        memcpy((to)->items, (from)->items, (from)->count * sizeof *(from)->items);                 \
        (binder)->expanded += (from)->count * sizeof *(from)->items;                               \
    }

void vni_def_copy(vni_binder *binder, vni_prefab_def *def, const vni_prefab_def *source) {
    VNI_ASSERT(!def->values.count && !def->random_ranges.count && !def->parts.count);
    COPY_ARRAY(binder, &def->values, &source->values)
    COPY_ARRAY(binder, &def->random_ranges, &source->random_ranges)
    COPY_ARRAY(binder, &def->parts, &source->parts)
    def->auto_radius = source->auto_radius;
    def->auto_collider = source->auto_collider;
    def->behavior = source->behavior;
}

void vni_def_free(vni_binder *binder, vni_prefab_def *def) {
    vni_free(binder->allocator, def->values.items);
    vni_free(binder->allocator, def->random_ranges.items);
    vni_free(binder->allocator, def->parts.items);
}

static void add_override(vni_binder *binder, vni_part_def *part, vni_node *map) {
    size_t size = part->override_count * sizeof(vni_node *);
    vni_node **overrides = vni_scene_alloc(binder->scene, 1, size + sizeof(vni_node *));
    if (!overrides) return;
    if (size) memcpy((void *)overrides, (const void *)part->overrides, size);
    overrides[part->override_count++] = map;
    part->overrides = overrides;
    binder->expanded += size;
}

// What other engines call some of the keys.
static const char *const synonyms[][2] = {
    {"heading", "rotation"}, {"angle", "rotation"},  {"health", "defense"},
    {"hp", "defense"},       {"damage", "attack"},   {"children", "parts"},
    {"color", "tint"},       {"hitbox", "collider"}, {"behaviour", "behavior"},
};

static void report_unknown_part(vni_binder *binder, const vni_prefab_def *def, vni_node *key) {
    vni_suggestion suggestion = {key};
    for (uint32_t i = 0; i < def->parts.count; i++) {
        vni_suggest(&suggestion, def->parts.items[i].key->text);
    }
    vni_error_unknown(binder->scene, &suggestion, "part to remove:");
}

static void bind_part(vni_binder *binder, vni_prefab_def *def, vni_node *key, vni_node *node) {
    vn_name name = vni_intern_name(binder, key, "parts");
    uint32_t at = 0;
    while (at < def->parts.count && def->parts.items[at].name != name) at++;
    if (!vni_count_expansion(binder, key, at)) return;
    bool inherited = at < def->parts.count;
    if (strchr(key->text, '/')) {
        vni_scene_error(binder->scene, key, "a part's name cannot hold '/', which separates parts");
    } else if (vni_is_explicit_null(node) && inherited) {
        vni_part_def *part = &def->parts.items[at];
        memmove(part, part + 1, (--def->parts.count - at) * sizeof *part);
    } else if (vni_is_explicit_null(node)) {
        report_unknown_part(binder, def, key);
    } else if (node->kind != VNI_NODE_MAP) {
        vni_error_wrong_kind(binder->scene, node, key->text,
                             "a map such as {prefab: NAME}, or null to remove the part");
    } else if (inherited || VNI_APPEND(binder, &def->parts, (vni_part_def){key, name})) {
        add_override(binder, &def->parts.items[at], node);
    }
}

static void bind_parts(vni_binder *binder, vni_prefab_def *def, vni_node *parts) {
    if (vni_is_explicit_null(parts)) def->parts.count = 0;
    if (!vni_expect_map(binder, parts, "parts")) return;
    for (uint32_t i = 0; i < parts->count && !binder->scene->stopped; i++) {
        bind_part(binder, def, vni_node_key(parts, i), vni_node_value(parts, i));
    }
}

static bool is_word(const vni_node *node, const char *word) {
    return vni_is_text(node) && strcmp(node->text, word) == 0;
}

// `enemy: false` is another way to write `enemy: null`.
static bool removes(vni_binder *binder, const vn_type *type, vni_node *node) {
    return vni_is_explicit_null(node) ||
           (!vni_is_single_value(type) &&
            vni_is_switch(binder, type, vni_shorthand_field(type), node, false));
}

static bool is_property(const vn_type *type, int lane) {
    const vni_property *property = vni_property_of(type);
    return property && property->lane == lane;
}

static void bind_known_key(vni_binder *binder, vni_prefab_def *def, vni_known_key key,
                           vni_node *node) {
    vni_bind_target target = {binder, key.type, NULL, key.scope == VNI_KEY_COMPONENT ? def : NULL};
    if (vni_is_behavior_type(key.type)) {
        def->behavior = removes(binder, key.type, node) ? NULL : node;
        return;
    }
    bool is_collider = is_property(key.type, VNI_COLLIDER);
    bool is_radius = is_property(key.type, VNI_RADIUS);
    bool is_auto = (is_collider || is_radius) && is_word(node, "auto");
    if (is_collider) def->auto_collider = is_auto ? node : NULL;
    if (is_radius) def->auto_radius = is_auto ? node : NULL;
    if (is_auto || removes(binder, key.type, node)) {
        vni_value *value = vni_def_value(def, key.type);
        if (value) *value = def->values.items[--def->values.count];
        vni_drop_random_ranges(&target, 0, key.type->size);
        return;
    }
    target.bytes = vni_def_write(binder, def, key.type);
    if (target.bytes) (is_collider ? vni_bind_collider : vni_bind_value)(&target, node);
}

static void report_unknown_key(vni_binder *binder, vni_node *key) {
    vni_suggestion suggestion = {key};
    for (const char *const *word = vni_reserved_entity_keys; *word; word++)
        vni_suggest(&suggestion, *word);
    for (uint32_t i = 0; i < binder->keys.count; i++) {
        vni_known_key known = binder->keys.items[i];
        if (known.type && vni_is_entity_scope(known.scope)) {
            vni_suggest(&suggestion, known.type->name);
        }
    }
    for (size_t i = 0; i < VNI_COUNT_OF(synonyms); i++) {
        if (strcmp(key->text, synonyms[i][0]) == 0) suggestion.best = synonyms[i][1];
    }
    if (suggestion.best || strpbrk(key->text, ":0123456789")) {
        vni_error_unknown(binder->scene, &suggestion, "key");
    } else {
        vni_scene_error(
            binder->scene, key,
            "unknown key '%s'; if it is a component of your game, list it under 'components' "
            "and in the game's types",
            key->text);
    }
}

static void bind_keys(vni_binder *binder, vni_prefab_def *def, vni_node *map, bool is_entry) {
    for (uint32_t i = 0; i < map->count; i++) {
        vni_node *key = vni_node_key(map, i), *value = vni_node_value(map, i);
        uint32_t index = vni_find_symbol(binder, VNI_ENTITY_KEYS, key->text);
        bool is_parts = is_word(key, "parts");
        uint64_t nodes = 1 + (uint64_t)(is_parts ? value->count : value->expanded_count);
        if (!vni_count_expansion(binder, key, nodes * BYTES_PER_NODE)) return;
        if (index != VNI_MISSING) {
            vni_known_key known = binder->keys.items[index];
            if (known.type) bind_known_key(binder, def, known, value);
        } else if (is_parts) {
            bind_parts(binder, def, value);
        } else if (!vni_is_listed(key->text, vni_reserved_entity_keys)) {
            report_unknown_key(binder, key);
        } else if (!is_entry && !is_word(key, "prefab")) {
            vni_scene_error(binder->scene, key,
                            "'%s' belongs in an entry of 'entities', not in a prefab or a part",
                            key->text);
        }
    }
}

static const vni_named_prefab *inherit(vni_binder *binder, vni_prefab_def *def, vni_node *node) {
    vni_named_prefab *base = vni_find_prefab(binder, node);
    if (!base) return NULL;
    if (base->started && !base->finished) {
        vni_scene_error(binder->scene, node,
                        "the prefab '%s' inherits from itself: this closes a cycle", node->text);
        return NULL;
    }
    if (binder->inheritance_depth++ < VNI_MAX_INHERITANCE) {
        vni_def_copy(binder, def, vni_def_of(binder, base));
    }
    if (--binder->inheritance_depth + base->ancestors >= VNI_MAX_INHERITANCE) {
        vni_scene_abort(binder->scene, node,
                        "this inherits through more than the limit of %d prefabs",
                        VNI_MAX_INHERITANCE);
    }
    return base;
}

static const vni_named_prefab *bind_overrides(vni_binder *binder, vni_prefab_def *def,
                                              vni_node *const *overrides, uint32_t count,
                                              bool is_entry) {
    vni_node *named = NULL;
    for (uint32_t i = count; i > 0 && !named; i--)
        named = vni_node_find(overrides[i - 1], "prefab");
    const vni_named_prefab *base =
        named && !vni_is_explicit_null(named) ? inherit(binder, def, named) : NULL;
    for (uint32_t i = 0; i < count; i++) bind_keys(binder, def, overrides[i], is_entry);
    return base;
}

vn_name vni_def_bind(vni_binder *binder, vni_prefab_def *def, vni_node *const *overrides,
                     uint32_t count, bool is_entry) {
    const vni_named_prefab *base = bind_overrides(binder, def, overrides, count, is_entry);
    return base ? vn_name_of(base->key->text) : 0;
}

const vni_prefab_def *vni_def_of(vni_binder *binder, vni_named_prefab *prefab) {
    if (!prefab->started && vni_expect_map(binder, prefab->node, prefab->key->text)) {
        prefab->started = true;
        const vni_named_prefab *base =
            bind_overrides(binder, &prefab->def, &prefab->node, 1, false);
        prefab->ancestors = base ? base->ancestors + 1 : 0;
        prefab->finished = true;
    }
    return &prefab->def;
}
