#include "content/scene/builder.h"

#include "base/hash.h"
#include "base/map.h"

#include <string.h>

enum { TEXT_BYTES_PER_NODE = 32 };

vni_node vni_builder_location(const vni_builder *builder) {
    return (vni_node){.text = "",
                      .line = builder->line,
                      .column = builder->column,
                      .document = builder->document};
}

bool vni_abort_too_large(const vni_builder *builder) {
    vni_node location = vni_builder_location(builder);
    return vni_scene_abort(builder->scene, &location,
                           "the scene is past the limit of %d values, with its aliases written out",
                           VNI_MAX_NODES);
}

// Counts `node` against the limits, as if it stood at the builder's location.
static bool check_limits(vni_builder *builder, const vni_node *node) {
    vni_scene *scene = builder->scene;
    vni_node location = vni_builder_location(builder);
    scene->expanded_count += node->expanded_count;
    if (scene->expanded_count > VNI_MAX_NODES) {
        vni_abort_too_large(builder);
    } else if (builder->depth + node->height > VNI_MAX_NESTING) {
        vni_scene_abort(scene, &location, "this is nested deeper than the limit of %d levels",
                        VNI_MAX_NESTING);
    }
    return !scene->stopped;
}

vni_node *vni_build_alias(vni_builder *builder, vni_node *node) {
    vni_scene *scene = builder->scene;
    if (scene->stopped || !check_limits(builder, node)) return NULL;
    bool pushed = VNI_PUSH(&scene->arena.allocator, &builder->pending, node);
    return vni_scene_check_alloc(scene, pushed) ? node : NULL;
}

// The text is kept right behind the node.
static vni_node *add(vni_builder *builder, vni_node_kind kind, const char *text, size_t length) {
    vni_node *node = vni_scene_alloc(builder->scene, 1, sizeof *node + length + 1);
    if (!node) return NULL;
    *node = vni_builder_location(builder);
    node->kind = (uint8_t)kind;
    node->text = memcpy(node + 1, text, length);
    node->expanded_count = 1 + (uint32_t)length / TEXT_BYTES_PER_NODE;
    node->height = kind >= VNI_NODE_LIST;
    return vni_build_alias(builder, node);
}

vni_node *vni_build_scalar(vni_builder *builder, vni_node_kind kind, const char *text,
                           size_t length) {
    vni_node location = vni_builder_location(builder);
    if (length > VNI_MAX_TEXT) {
        vni_scene_abort(builder->scene, &location, "this text is longer than the limit of %d bytes",
                        VNI_MAX_TEXT);
        return NULL;
    }
    if (memchr(text, 0, length))
        vni_scene_error(builder->scene, &location, "a text cannot hold a NUL");
    return add(builder, kind, text, length);
}

vni_node *vni_build_open(vni_builder *builder, vni_node_kind kind) {
    vni_node *node = add(builder, kind, "", 0);
    if (!node) return NULL;
    VNI_ASSERT(kind >= VNI_NODE_LIST && builder->depth < VNI_MAX_NESTING);
    builder->open[builder->depth].node = node;
    builder->open[builder->depth++].first = builder->pending.count;
    return node;
}

// A map that is being filled. Only one with many keys has an index.
typedef struct map_builder {
    vni_scene *scene;
    vni_node *map;
    vni_map index;
    bool indexed;
} map_builder;

// Adds a pair and returns NULL, or else returns the equal key that is there already.
static const vni_node *add_pair(map_builder *self, vni_node *key, vni_node *value) {
    vni_node *map = self->map;
    if (self->indexed) {
        uint64_t hash = vni_hash_bytes(0, key->text, strlen(key->text)) | 1;
        uint32_t known = vni_map_get(&self->index, hash);
        if (known != VNI_MISSING) return vni_node_key(map, known);
        vni_scene_check_alloc(self->scene, vni_map_put(&self->index, &self->scene->arena.allocator,
                                                       hash, map->count));
    }
    for (uint32_t i = 0; !self->indexed && i < map->count; i++) {
        if (strcmp(vni_node_key(map, i)->text, key->text) == 0) return vni_node_key(map, i);
    }
    map->items[(size_t)2 * map->count] = key;
    map->items[(size_t)2 * map->count++ + 1] = value;
    return NULL;
}

static bool is_merge_key(const vni_node *key) {
    return key->kind == VNI_NODE_PLAIN && strcmp(key->text, "<<") == 0;
}

static void add_own_pair(map_builder *self, vni_node *key, vni_node *value) {
    if (key->kind >= VNI_NODE_LIST) {
        vni_scene_error(self->scene, key, "a key must be a word, not a list or a map");
        return;
    }
    const vni_node *first = add_pair(self, key, value);
    if (first) {
        vni_scene_error(self->scene, key, "the key '%s' is repeated: it is already on line %d",
                        key->text, first->line);
    }
}

// A map's own keys win over merged ones, and an earlier source over a later one.
static void merge(map_builder *self, vni_node *sources) {
    for (uint32_t i = 0; i < vni_node_item_count(sources); i++) {
        vni_node *source = vni_node_item(sources, i);
        if (source->kind != VNI_NODE_MAP) {
            vni_error_wrong_kind(self->scene, source, "<<", "a map or a list of maps");
            continue;
        }
        for (uint32_t pair = 0; pair < source->count; pair++) {
            add_pair(self, vni_node_key(source, pair), vni_node_value(source, pair));
        }
    }
}

static void fill_map(vni_scene *scene, vni_node *map, vni_node **items, uint32_t count) {
    size_t capacity = count / 2;
    for (uint32_t i = 0; i + 1 < count; i += 2) {
        for (uint32_t j = 0; is_merge_key(items[i]) && j < vni_node_item_count(items[i + 1]); j++) {
            capacity += vni_node_item(items[i + 1], j)->count;
        }
    }
    map->items = vni_scene_alloc(scene, 2 * capacity, sizeof(vni_node *));
    if (!map->items) return;
    map_builder self = {scene, map, .indexed = capacity > 16};
    for (uint32_t i = 0; i + 1 < count; i += 2) {
        if (!is_merge_key(items[i])) add_own_pair(&self, items[i], items[i + 1]);
    }
    for (uint32_t i = 0; i + 1 < count; i += 2) {
        if (is_merge_key(items[i])) merge(&self, items[i + 1]);
    }
    vni_map_free(&self.index, &scene->arena.allocator);
}

vni_node *vni_build_close(vni_builder *builder) {
    if (builder->scene->stopped || builder->depth == 0) return NULL;
    vni_node *node = builder->open[--builder->depth].node;
    uint32_t first = builder->open[builder->depth].first;
    VNI_ASSERT(first <= builder->pending.count);
    vni_node **items = builder->pending.items + first;
    uint32_t count = builder->pending.count - first;
    builder->pending.count = first;
    for (uint32_t i = 0; i < count; i++) {
        node->expanded_count += items[i]->expanded_count;
        if (items[i]->height >= node->height) node->height = (uint16_t)(items[i]->height + 1);
    }
    if (node->kind == VNI_NODE_MAP) {
        fill_map(builder->scene, node, items, count);
    } else {
        node->items = vni_scene_alloc(builder->scene, count, sizeof(vni_node *));
        for (; node->items && node->count < count; node->count++) {
            node->items[node->count] = items[node->count];
        }
    }
    return builder->scene->stopped ? NULL : node;
}

void vni_builder_finish(vni_builder *builder, bool is_complete) {
    vni_scene *scene = builder->scene;
    if (is_complete && !scene->stopped && builder->depth == 0 && builder->pending.count == 1) {
        scene->documents[builder->document].root = builder->pending.items[0];
    }
    vni_free(&scene->arena.allocator, (void *)builder->pending.items);
}
