// One entity's keys, bound over those that it inherits.
#include "content/scene/binder.h"

#include "content/scene/suggest.h"
#include "ecs/field.h"

#include <string.h>

enum { BYTES_PER_NODE = 32 }; // what binding a node counts as, for vni_charge_expansion

vni_value *vni_draft_value(const vni_draft *draft, const vn_type *type) {
    for (uint32_t i = 0; i < draft->values.count; i++) {
        if (draft->values.items[i].type == type) return &draft->values.items[i];
    }
    return NULL;
}

unsigned char *vni_draft_write(vni_binder *binder, vni_draft *draft, const vn_type *type) {
    vni_value *value = vni_draft_value(draft, type);
    unsigned char *bytes =
        vni_content_copy(binder, value ? value->bytes : type->defaults, 1, type->size);
    binder->expanded += type->size;
    if (!bytes) return NULL;
    if (value) value->bytes = bytes;
    return value || VNI_APPEND(binder, &draft->values, (vni_value){type, bytes}) ? bytes : NULL;
}

#define COPY_ARRAY(binder, to, from)                                                               \
    if ((from)->count && vni_scene_check_alloc((binder)->scene, VNI_RESERVE((binder)->allocator,   \
                                                                            to, (from)->count))) { \
        (to)->count = (from)->count;                                                               \
        memcpy((to)->items, (from)->items, (from)->count * sizeof *(from)->items);                 \
        (binder)->expanded += (from)->count * sizeof *(from)->items;                               \
    }

void vni_draft_copy(vni_binder *binder, vni_draft *draft, const vni_draft *source) {
    COPY_ARRAY(binder, &draft->values, &source->values)
    COPY_ARRAY(binder, &draft->random_ranges, &source->random_ranges)
    COPY_ARRAY(binder, &draft->parts, &source->parts)
    draft->auto_radius = source->auto_radius;
}

void vni_draft_free(vni_binder *binder, vni_draft *draft) {
    vni_free(binder->allocator, draft->values.items);
    vni_free(binder->allocator, draft->random_ranges.items);
    vni_free(binder->allocator, draft->parts.items);
}

static void add_layer(vni_binder *binder, vni_part_draft *part, vni_node *layer) {
    size_t size = part->layer_count * sizeof(vni_node *);
    vni_node **layers = vni_scene_alloc(binder->scene, 1, size + sizeof(vni_node *));
    if (!layers) return;
    if (size) memcpy((void *)layers, (const void *)part->layers, size);
    layers[part->layer_count++] = layer;
    part->layers = layers;
    binder->expanded += size;
}

// What other engines call some of the keys.
static const char *const other_words[][2] = {
    {"heading", "rotation"}, {"angle", "rotation"}, {"health", "defense"}, {"hp", "defense"},
    {"damage", "attack"},    {"children", "parts"}, {"color", "tint"},
};

static void blame_removal(vni_binder *binder, const vni_draft *draft, vni_node *key) {
    vni_suggestion suggestion = {key};
    for (uint32_t i = 0; i < draft->parts.count; i++) {
        vni_suggest(&suggestion, draft->parts.items[i].key->text);
    }
    vni_error_unknown(binder->scene, &suggestion, "part to remove:");
}

static void bind_part(vni_binder *binder, vni_draft *draft, vni_node *key, vni_node *body) {
    vn_name name = vni_intern_name(binder, key, "parts");
    uint32_t at = 0;
    while (at < draft->parts.count && draft->parts.items[at].name != name) at++;
    if (!vni_charge_expansion(binder, key, at)) return;
    bool inherited = at < draft->parts.count;
    if (strchr(key->text, '/')) {
        vni_scene_error(binder->scene, key, "a part's name cannot hold '/', which separates parts");
    } else if (vni_is_removal(body) && inherited) {
        vni_part_draft *part = &draft->parts.items[at];
        memmove(part, part + 1, (--draft->parts.count - at) * sizeof *part);
    } else if (vni_is_removal(body)) {
        blame_removal(binder, draft, key);
    } else if (body->kind != VNI_NODE_MAP) {
        vni_error_wrong_kind(binder->scene, body, key->text,
                             "a map such as {prefab: NAME}, or null to remove the part");
    } else if (inherited || VNI_APPEND(binder, &draft->parts, (vni_part_draft){key, name})) {
        add_layer(binder, &draft->parts.items[at], body);
    }
}

static void bind_parts(vni_binder *binder, vni_draft *draft, vni_node *parts) {
    if (vni_is_removal(parts)) draft->parts.count = 0;
    if (!vni_expect_map(binder, parts, "parts")) return;
    for (uint32_t i = 0; i < parts->count && !binder->scene->stopped; i++) {
        bind_part(binder, draft, vni_key_of(parts, i), vni_value_of(parts, i));
    }
}

static bool is_word(const vni_node *node, const char *word) {
    return vni_is_text(node) && strcmp(node->text, word) == 0;
}

// `enemy: false` is another way to write `enemy: null`.
static bool removes(const vn_type *type, const vni_node *node) {
    if (vni_is_removal(node)) return true;
    const vn_field *first = vni_shorthand_field(type);
    return node->kind == VNI_NODE_PLAIN && is_word(node, "false") && !vni_is_bare(type) &&
           (!first || first->kind != VN_KIND_BOOL);
}

static void bind_typed_key(vni_binder *binder, vni_draft *draft, vni_typed_key key,
                           vni_node *node) {
    vni_target target = {binder, key.type, NULL, key.scope == VNI_KEY_COMPONENT ? draft : NULL};
    bool is_radius = strcmp(key.type->name, "radius") == 0;
    if (is_radius) draft->auto_radius = is_word(node, "auto") ? node : NULL;
    if (removes(key.type, node) || (is_radius && draft->auto_radius)) {
        vni_value *value = vni_draft_value(draft, key.type);
        if (value) *value = draft->values.items[--draft->values.count];
        vni_drop_random_ranges(&target, 0, key.type->size);
        return;
    }
    target.bytes = vni_draft_write(binder, draft, key.type);
    if (target.bytes) vni_bind_value(&target, node);
}

static void blame_key(vni_binder *binder, vni_node *key) {
    vni_suggestion suggestion = {key};
    for (const char *const *word = vni_entity_words; *word; word++) vni_suggest(&suggestion, *word);
    for (uint32_t i = 0; i < binder->keys.count; i++) {
        vni_typed_key known = binder->keys.items[i];
        if (known.type && vni_is_entity_scope(known.scope)) {
            vni_suggest(&suggestion, known.type->name);
        }
    }
    for (size_t i = 0; i < VNI_COUNT_OF(other_words); i++) {
        if (strcmp(key->text, other_words[i][0]) == 0) suggestion.best = other_words[i][1];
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

static void bind_layer(vni_binder *binder, vni_draft *draft, vni_node *layer, bool is_entry) {
    for (uint32_t i = 0; i < layer->count; i++) {
        vni_node *key = vni_key_of(layer, i), *value = vni_value_of(layer, i);
        uint32_t index = vni_symbol(binder, VNI_ENTITY_KEYS, key->text);
        bool is_parts = is_word(key, "parts");
        uint64_t nodes = 1 + (uint64_t)(is_parts ? value->count : value->weight);
        if (!vni_charge_expansion(binder, key, nodes * BYTES_PER_NODE)) return;
        if (index != VNI_MISSING) {
            vni_typed_key typed = binder->keys.items[index];
            if (typed.type) bind_typed_key(binder, draft, typed, value);
        } else if (is_parts) {
            bind_parts(binder, draft, value);
        } else if (!vni_is_among(key->text, vni_entity_words)) {
            blame_key(binder, key);
        } else if (!is_entry && !is_word(key, "prefab")) {
            vni_scene_error(binder->scene, key,
                            "'%s' belongs in an entry of 'entities', not in a prefab or a part",
                            key->text);
        }
    }
}

static const vni_named_prefab *inherit(vni_binder *binder, vni_draft *draft, vni_node *node) {
    vni_named_prefab *base = vni_find_prefab(binder, node);
    if (!base) return NULL;
    if (base->begun && !base->done) {
        vni_scene_error(binder->scene, node,
                        "the prefab '%s' inherits from itself: this closes a cycle", node->text);
        return NULL;
    }
    if (binder->inheritance_depth++ < VNI_MAX_INHERITANCE) {
        vni_draft_copy(binder, draft, vni_draft_of(binder, base));
    }
    if (--binder->inheritance_depth + base->generation >= VNI_MAX_INHERITANCE) {
        vni_scene_abort(binder->scene, node,
                        "this inherits through more than the limit of %d prefabs",
                        VNI_MAX_INHERITANCE);
    }
    return base;
}

static const vni_named_prefab *bind_layers(vni_binder *binder, vni_draft *draft,
                                           vni_node *const *layers, uint32_t count, bool is_entry) {
    vni_node *named = NULL;
    for (uint32_t i = count; i > 0 && !named; i--) named = vni_lookup(layers[i - 1], "prefab");
    const vni_named_prefab *base =
        named && !vni_is_removal(named) ? inherit(binder, draft, named) : NULL;
    for (uint32_t i = 0; i < count; i++) bind_layer(binder, draft, layers[i], is_entry);
    return base;
}

vn_name vni_draft_layers(vni_binder *binder, vni_draft *draft, vni_node *const *layers,
                         uint32_t count, bool is_entry) {
    const vni_named_prefab *base = bind_layers(binder, draft, layers, count, is_entry);
    return base ? vn_name_of(base->key->text) : 0;
}

const vni_draft *vni_draft_of(vni_binder *binder, vni_named_prefab *prefab) {
    if (!prefab->begun && vni_expect_map(binder, prefab->body, prefab->key->text)) {
        prefab->begun = true;
        const vni_named_prefab *base = bind_layers(binder, &prefab->draft, &prefab->body, 1, false);
        prefab->generation = base ? base->generation + 1 : 0;
        prefab->done = true;
    }
    return &prefab->draft;
}
