// Replays and saves carry the digest, to tell whether they were made with the same game data. So
// it leaves out whatever cannot change a tick, the order of keys and of prefabs included.
#include "content/scene/bind.h"

#include "base/exact.h"
#include "base/hash.h"
#include "content/keys/keys.h"
#include "content/keys/wall_keys.h"
#include "ecs/field.h"

static uint64_t hash_text(uint64_t hash, const char *text) {
    return vni_hash_bytes(hash, text, strlen(text));
}

static uint64_t hash_floats(uint64_t hash, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) hash = vni_hash_word(hash, vni_bits_of(values[i] + 0.0f));
    return hash;
}

static bool is_style(const vn_type *type) {
    for (int i = 0; vni_key_at(i); i++) {
        if (vni_key_at(i)->scope == VNI_KEY_STYLE && vni_key_at(i)->type() == type) return true;
    }
    return false;
}

// Remembers which types are styles, since the same few are asked about over and over.
typedef struct style_cache {
    const vn_type *types[64];
    bool styles[64];
} style_cache;

static bool is_cached_style(style_cache *cache, const vn_type *type) {
    size_t slot = vni_hash_word(0, (uintptr_t)type) % VNI_COUNT_OF(cache->types);
    if (cache->types[slot] != type) cache->styles[slot] = is_style(type);
    cache->types[slot] = type;
    return cache->styles[slot];
}

static uint64_t hash_prefab(const vn_content *content, const vni_prefab *prefab,
                            style_cache *cache) {
    const uint32_t words[] = {prefab->id, prefab->prefab, prefab->name, prefab->part,
                              prefab->count};
    uint64_t values = 0;
    for (uint32_t i = 0; i < prefab->value_count; i++) {
        vni_value value = prefab->values[i];
        if (is_cached_style(cache, value.type)) continue;
        values += vni_value_hash(hash_text(0, value.type->name), value.type, value.bytes);
    }
    uint64_t hash = vni_hash_bytes(values, words, sizeof words);
    for (uint32_t i = 0; i < prefab->random_range_count; i++) {
        const vni_random_range *range = &prefab->random_ranges[i];
        hash = vni_hash_word(hash_text(hash, range->type->name), range->offset);
        hash = hash_floats(hash_floats(hash, range->low, 3), range->high, 3);
    }
    for (uint32_t i = 0; i < prefab->part_count; i++) {
        hash = vni_hash_word(hash, content->prefabs[prefab->parts[i]].id);
    }
    return hash;
}

static uint64_t hash_object(uint64_t hash, const vni_map_object *object) {
    const float pose[] = {object->x, object->y, object->width, object->height, object->rotation};
    hash = hash_floats(hash_text(hash_text(hash, object->name), object->type), pose, 5);
    for (uint32_t i = 0; i < object->property_count; i++) {
        hash = hash_text(hash_text(hash, object->properties[i].name), object->properties[i].value);
    }
    return hash;
}

static uint64_t hash_map(uint64_t hash, const vn_content *content) {
    const vni_map_setting *given = vni_content_record(content, VN_TYPE(vni_map_setting), 0);
    const vni_asset *asset = given ? vni_content_asset(content, VNI_ASSET_MAP, given->file) : NULL;
    if (!asset) return hash;
    vni_map_setting setting = *given;
    setting.file = 0;
    hash = vni_value_hash(hash, VN_TYPE(vni_map_setting), &setting);
    const vni_tilemap *map = &asset->map;
    const uint32_t grid[] = {map->width,
                             map->height,
                             map->tile_width,
                             map->tile_height,
                             (uint32_t)map->first_column,
                             (uint32_t)map->first_row};
    hash = vni_hash_bytes(hash, grid, sizeof grid);
    hash = vni_hash_bytes(hash, map->solid, (size_t)map->width * map->height);
    for (uint32_t i = 0; i < map->object_count; i++) hash = hash_object(hash, &map->objects[i]);
    return hash;
}

uint64_t vni_content_digest(const vn_content *content) {
    style_cache cache = {0};
    uint64_t hash = 0;
    for (uint32_t i = 0; i < content->prefab_count; i++) {
        hash += hash_prefab(content, &content->prefabs[i], &cache);
    }
    hash = vni_hash_word(vni_hash_word(hash, (uint64_t)content->rate), content->seed);
    hash = vni_value_hash(hash, vn_builtin("bounds"), &content->bounds);
    for (uint32_t i = 0; i < content->entity_count; i++) {
        hash = vni_hash_word(hash, content->prefabs[content->entities[i]].id);
    }
    hash = vni_hash_bytes(hash, content->script, content->script_count * sizeof *content->script);
    hash = vni_hash_bytes(hash, content->actions, content->action_count * sizeof(vn_name));
    return hash_map(hash, content);
}
