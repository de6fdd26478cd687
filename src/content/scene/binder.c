#include "content/scene/binder.h"

#include "base/hash.h"

#include <string.h>

static uint64_t symbol_key(const char *space, const char *text) {
    return vni_hash_bytes(vni_hash_bytes(0, space, strlen(space)), text, strlen(text)) | 1;
}

uint32_t vni_find_symbol(const vni_binder *binder, const char *space, const char *text) {
    return vni_map_get(&binder->symbols, symbol_key(space, text));
}

bool vni_define_symbol(vni_binder *binder, const char *space, const char *text, uint32_t value) {
    bool put = vni_map_put(&binder->symbols, binder->allocator, symbol_key(space, text), value);
    return vni_scene_check_alloc(binder->scene, put);
}

void *vni_content_copy(vni_binder *binder, const void *items, size_t count, size_t item_size) {
    void *copy = vni_arena_alloc(&binder->content->arena, count, item_size);
    if (copy && items && count) memcpy(copy, items, count * item_size);
    vni_scene_check_alloc(binder->scene, copy != NULL);
    return copy;
}

bool vni_count_expansion(vni_binder *binder, vni_node *node, uint64_t bytes) {
    binder->expanded += bytes;
    if (binder->expanded >> 20 >= VNI_MAX_EXPANSION_MIB) {
        vni_scene_abort(
            binder->scene, node,
            "with its prefabs and parts written out, the scene is past the limit of %d MiB; "
            "use 'count' for many equal entities",
            VNI_MAX_EXPANSION_MIB);
    }
    return !binder->scene->stopped;
}

bool vni_expect_map(vni_binder *binder, vni_node *node, const char *key) {
    if (!node || node->kind == VNI_NODE_NULL) return false;
    return node->kind == VNI_NODE_MAP || vni_error_wrong_kind(binder->scene, node, key, "a map");
}
