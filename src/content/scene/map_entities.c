// The objects of Tiled maps as entities. An object's properties are made into the tree that an
// entry of `entities` would be, so they mean what those keys mean, and get the same checks.
#include "content/scene/binder.h"

#include "content/keys/map_key.h"

#include <stdio.h>
#include <string.h>

#define UNKNOWN_PROPERTIES "a property that is no key"
#define BOUND_MAPS "a map whose properties are bound"

enum { MAX_DEPTH = 16 }; // of classes and lists

typedef struct entry_builder {
    vni_binder *binder;
    const vni_node *setting; // where messages go
    VNI_ARRAY(vni_node *) values;
} entry_builder;

static vni_node *new_node(const entry_builder *self, vni_node_kind kind, const char *text,
                          size_t length) {
    vni_scene *scene = self->binder->scene;
    vni_node *node = vni_scene_alloc(scene, 1, sizeof *node);
    const char *copy = vni_scene_copy(scene, text, length);
    if (!node || !copy) return NULL;
    *node = (vni_node){copy,
                       .expanded_count = 1,
                       .line = self->setting->line,
                       .column = self->setting->column,
                       .document = self->setting->document,
                       .kind = (uint8_t)kind};
    return node;
}

// Tiled writes a colour's opacity first, and scenes write it last.
static vni_node *new_value(entry_builder *self, const char *text) {
    char color[10];
    if (text[0] == '#' && strspn(text + 1, "0123456789abcdefABCDEF") == 8 && !text[9]) {
        snprintf(color, sizeof color, "#%.6s%.2s", text + 3, text + 1);
        text = color;
    }
    vni_node *node = new_node(self, VNI_NODE_PLAIN, text, strlen(text));
    if (node && strlen(text) > VNI_MAX_TEXT) {
        vni_scene_error(self->binder->scene, node, "a value is past the limit of %d bytes",
                        VNI_MAX_TEXT);
    }
    return node && VNI_APPEND(self->binder, &self->values, node) ? node : NULL;
}

// Keeps room for a power of two of keys and values.
static bool add_pair(const entry_builder *self, vni_node *map, vni_node *key, vni_node *value) {
    if (!key || !value) return false;
    size_t used = 2 * (size_t)map->count;
    if ((used & (used - 1)) == 0) {
        vni_node **items = vni_scene_alloc(self->binder->scene, used ? 2 * used : 2, sizeof *items);
        if (!items) return false;
        if (used) memcpy((void *)items, (const void *)map->items, used * sizeof *items);
        map->items = items;
    }
    map->items[used] = key;
    map->items[used + 1] = value;
    map->count++;
    return true;
}

// `path` is like "weapon.cooldown". Properties are sorted, so those of one map come together.
static void add_property(entry_builder *self, vni_node *map, const char *path, const char *value) {
    for (int depth = 0;; depth++) {
        size_t length = depth < MAX_DEPTH ? strcspn(path, ".") : strlen(path);
        vni_node *key = new_node(self, VNI_NODE_PLAIN, path, length);
        if (!key || !vni_count_expansion(self->binder, key, 2 * sizeof *key + length)) return;
        if (!path[length]) {
            add_pair(self, map, key, new_value(self, value));
            return;
        }
        uint32_t last = map->count - 1;
        bool is_open = map->count && strcmp(vni_node_key(map, last)->text, key->text) == 0 &&
                       vni_node_value(map, last)->kind == VNI_NODE_MAP;
        if (!is_open && !add_pair(self, map, key, new_node(self, VNI_NODE_MAP, "", 0))) return;
        map = vni_node_value(map, map->count - 1);
        path += length + 1;
    }
}

static bool has_indices(const vni_node *map) {
    for (uint32_t i = 0; i < map->count; i++) {
        char index[16];
        snprintf(index, sizeof index, "%u", (unsigned)i);
        if (strcmp(vni_node_key(map, i)->text, index) != 0) return false;
    }
    return true;
}

// Turns each map whose keys are 0, 1 and so on into a list, and counts the nodes.
static void finish(vni_node *node) {
    if (node->kind != VNI_NODE_MAP) return;
    bool is_list = has_indices(node);
    for (uint32_t i = 0; i < node->count; i++) {
        vni_node *value = vni_node_value(node, i);
        finish(value);
        node->expanded_count += value->expanded_count + !is_list;
        if (is_list) node->items[i] = value;
    }
    if (is_list) node->kind = VNI_NODE_LIST;
}

static bool is_key(entry_builder *self, const char *path) {
    vni_binder *binder = self->binder;
    vni_node *key = new_node(self, VNI_NODE_PLAIN, path, strcspn(path, "."));
    if (!key) return false;
    if (vni_find_symbol(binder, VNI_ENTITY_KEYS, key->text) != VNI_MISSING ||
        strcmp(key->text, "parts") == 0) {
        return true;
    }
    if (vni_find_symbol(binder, UNKNOWN_PROPERTIES, key->text) == VNI_MISSING) {
        vni_define_symbol(binder, UNKNOWN_PROPERTIES, key->text, 0);
        vni_scene_warning(binder->scene, key,
                          "the property '%s' is ignored, as it is no key of an entity", key->text);
    }
    return false;
}

// NULL if no property changes the prefab. Tiled leaves the value of one that is not set empty.
static vni_node *entry_of(entry_builder *self, const vni_map_object *object, const char *prefab) {
    vni_node *entry = new_node(self, VNI_NODE_MAP, "", 0);
    if (!entry) return NULL;
    self->values.count = 0;
    add_property(self, entry, "prefab", prefab);
    for (uint32_t i = 0; i < object->property_count && !self->binder->scene->stopped; i++) {
        const vni_map_property *property = &object->properties[i];
        if (property->value[0] && is_key(self, property->name))
            add_property(self, entry, property->name, property->value);
    }
    if (entry->count < 2 || self->binder->scene->stopped) return NULL;
    finish(entry);
    return entry;
}

// A pack finds an asset through the node that names it, and keeps only the nodes of scene files.
static void refuse_files(const entry_builder *self) {
    for (uint32_t i = 0; i < self->values.count; i++) {
        vni_node *value = self->values.items[i];
        if (!value->asset) continue;
        vni_scene_error(self->binder->scene, value,
                        "a property cannot name a file, as '%s' does; give that to a prefab",
                        value->text);
    }
}

// Makes the messages from `first` on say which object they are about.
static void name_object(vni_scene *scene, uint32_t first, const char *file, uint32_t id) {
    for (uint32_t i = first; i < scene->diagnostics.count; i++) {
        vn_message *message = &scene->diagnostics.items[i].message;
        char text[1024];
        snprintf(text, sizeof text, "in object %u of '%s': %s", (unsigned)id, file, message->text);
        const char *copy = vni_scene_copy(scene, text, strlen(text));
        if (copy) message->text = copy;
    }
}

static void bind_object(entry_builder *self, const vni_map_object *object, uint32_t id,
                        const char *file, const char *stage) {
    vni_binder *binder = self->binder;
    const char *prefab = object->type;
    if (vni_find_symbol(binder, VNI_PREFABS, prefab) == VNI_MISSING) prefab = object->name;
    if (vni_find_symbol(binder, VNI_PREFABS, prefab) == VNI_MISSING) return;
    uint32_t first_message = binder->scene->diagnostics.count;
    vni_node *entry = entry_of(self, object, prefab);
    if (entry) {
        char text[256];
        snprintf(text, sizeof text, "%.100s@%.100s:%u", stage, prefab, (unsigned)id);
        vni_scene_check_alloc(binder->scene,
                              vni_map_put(&binder->content->prefab_by_object, binder->allocator,
                                          (uintptr_t)object, binder->prefabs.count));
        vni_bind_variant(binder, entry, text);
        refuse_files(self);
    }
    name_object(binder->scene, first_message, file, id);
}

// The `map` of the last file that has one for this stage, or for the scene if that is "".
static const vni_node *setting_node(const vni_scene *scene, const char *stage) {
    for (uint32_t i = scene->document_count; i-- > 0;) {
        const vni_node *node = scene->documents[scene->order[i]].root;
        if (stage[0]) node = vni_node_find(vni_node_find(node, "stages"), stage);
        if ((node = vni_node_find(node, "map"))) return node;
    }
    return scene->documents[0].root;
}

void vni_bind_map_properties(vni_binder *binder) {
    entry_builder self = {binder};
    for (uint32_t i = 0; i < binder->records.count; i++) {
        vni_record record = binder->records.items[i];
        if (record.value.type != VN_TYPE(vni_map_setting) || !record.value.bytes) continue;
        const vni_map_setting *setting = record.value.bytes;
        const vni_asset *asset = vni_bound_asset(binder, VNI_ASSET_MAP, setting->file);
        const char *file = vni_content_text(binder->content, setting->file);
        if (!setting->properties || !asset ||
            vni_find_symbol(binder, BOUND_MAPS, file) != VNI_MISSING)
            continue;
        vni_define_symbol(binder, BOUND_MAPS, file, 0);
        const char *stage = vni_content_text(binder->content, record.name);
        self.setting = setting_node(binder->scene, stage);
        const vni_tilemap map = asset->map; // binding may move the list of assets
        for (uint32_t at = 0; at < map.object_count && !binder->scene->stopped; at++) {
            const vni_map_object *object = &map.objects[at];
            if (object->property_count)
                bind_object(&self, object, object->id ? object->id : at + 1, file, stage);
        }
    }
    vni_free(binder->allocator, (void *)self.values.items);
}

void vni_keep_object_names(vni_binder *binder) {
    for (uint32_t i = 0; i < binder->assets.count; i++) {
        const vni_asset *asset = &binder->assets.items[i];
        for (uint32_t at = 0; asset->kind == VNI_ASSET_MAP && at < asset->map.object_count; at++) {
            const char *name = asset->map.objects[at].name;
            vn_result result = vni_content_add_text(binder->content, name);
            if (!vni_scene_check_alloc(binder->scene, result != VN_ERROR_MEMORY)) return;
            if (result == VN_OK) continue;
            vni_scene_warning(binder->scene, binder->scene->documents[0].root,
                              "the name '%s' in '%s' happens to have the hash of '%s', so reports "
                              "and code take one for the other",
                              name, asset->path,
                              vni_content_text(binder->content, vn_name_of(name)));
        }
    }
}
