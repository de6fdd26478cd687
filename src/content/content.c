#include "content/content.h"

#include "ecs/field.h"

#include <stdio.h>
#include <string.h>

vn_content *vni_content_create(const vn_content_desc *desc, vni_key_source *key_at) {
    vn_content *content = vni_alloc_zeroed(&desc->allocator, 1, sizeof *content);
    if (!content) return NULL;
    content->arena.allocator = desc->allocator;
    content->types = desc->types;
    content->key_at = key_at;
    content->rate = 60;
    content->seed = 1;
    content->rank = VNI_DEFAULT_RANK;
    return content;
}

void vn_content_free(vn_content *content) {
    if (!content) return;
    vn_allocator allocator = content->arena.allocator;
    vni_map_free(&content->prefab_by_id, &allocator);
    vni_map_free(&content->prefab_by_object, &allocator);
    vni_map_free(&content->text_by_name, &allocator);
    vni_map_free(&content->polygon_by_id, &allocator);
    vni_free(&allocator, content->programs.items);
    vni_map_free(&content->program_by_name, &allocator);
    vni_map_free(&content->curve_by_name, &allocator);
    vni_free(&allocator, (void *)content->texts.items);
    vni_free(&allocator, content->polygons.items);
    vni_arena_free(&content->arena);
    vni_free(&allocator, content);
}

vn_result vni_content_add_text(vn_content *content, const char *text) {
    vn_name name = vn_name_of(text);
    const char *known = vni_content_text(content, name);
    if (name == 0 || known[0]) return strcmp(known, text) == 0 ? VN_OK : VN_ERROR_DATA;
    const vn_allocator *allocator = &content->arena.allocator;
    const char *copy = vni_arena_copy(&content->arena, text, strlen(text));
    bool kept = copy && VNI_PUSH(allocator, &content->texts, copy) &&
                vni_map_put(&content->text_by_name, allocator, name, content->texts.count - 1);
    return kept ? VN_OK : VN_ERROR_MEMORY;
}

const char *vni_content_text(const vn_content *content, vn_name name) {
    uint32_t index = vni_map_get(&content->text_by_name, name);
    return index == VNI_MISSING ? "" : content->texts.items[index];
}

uint64_t vni_content_add_polygon(vn_content *content, const vni_corner *corners, uint32_t count) {
    vni_polygon polygon = {vni_polygon_id(corners, count), NULL, count};
    if (vni_content_polygon(content, polygon.id)) return polygon.id;
    const vn_allocator *allocator = &content->arena.allocator;
    polygon.corners = vni_arena_copy(&content->arena, corners, count * sizeof *corners);
    bool kept =
        polygon.corners && VNI_PUSH(allocator, &content->polygons, polygon) &&
        vni_map_put(&content->polygon_by_id, allocator, polygon.id, content->polygons.count - 1);
    return kept ? polygon.id : 0;
}

const vni_polygon *vni_content_polygon(const vn_content *content, uint64_t id) {
    uint32_t index = vni_map_get(&content->polygon_by_id, id);
    return index == VNI_MISSING ? NULL : &content->polygons.items[index];
}

vni_quoted_name vni_quote_name(const vn_content *content, vn_name name, const char *text) {
    vni_quoted_name quoted;
    if (!text) text = vni_content_text(content, name);
    if (text[0] || name == 0) {
        snprintf(quoted.text, sizeof quoted.text, "\"%.250s\"", text);
    } else {
        snprintf(quoted.text, sizeof quoted.text, "%lu", (unsigned long)name);
    }
    return quoted;
}

const vni_prefab *vni_content_prefab(const vn_content *content, vn_name id) {
    uint32_t index = vni_map_get(&content->prefab_by_id, id);
    return index == VNI_MISSING ? NULL : &content->prefabs[index];
}

const void *vni_content_record(const vn_content *content, const vn_type *type, vn_name name) {
    for (uint32_t i = 0; i < content->record_count; i++) {
        const vni_record *record = &content->records[i];
        if (record->name == name && record->value.type == type) return record->value.bytes;
    }
    return NULL;
}

const vni_key *vni_content_key(const vn_content *content, const vn_type *type) {
    const vni_key *key = content->key_at(0);
    for (int i = 1; key && key->type() != type; i++) key = content->key_at(i);
    return key;
}

int vni_content_action(const vn_content *content, vn_name action) {
    for (uint32_t i = 0; i < content->action_count; i++) {
        if (content->actions[i] == action) return (int)i;
    }
    return -1;
}

const void *vni_prefab_value(const vni_prefab *prefab, const vn_type *type) {
    for (uint32_t i = 0; i < prefab->value_count; i++) {
        if (vni_same_type(prefab->values[i].type, type)) return prefab->values[i].bytes;
    }
    return NULL;
}
