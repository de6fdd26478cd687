// A vn_name has 32 bits, so among 100,000 texts two will likely share one. Ids and entities' names
// can be that many, so they are numbered last, and one that is taken moves on to the next number.
#include "content/scene/binder.h"

#include <string.h>

// `text` lasts as long as the content.
static vn_name intern_unique(vni_binder *binder, const char *text, bool is_id) {
    vn_content *content = binder->content;
    for (vn_name name = vn_name_of(text);; name++) {
        if (name == 0) continue;
        const char *known = vni_content_text(content, name);
        if (!known[0]) {
            if (!VNI_APPEND(binder, &content->texts, text)) return 0;
            uint32_t index = content->texts.count - 1;
            vni_scene_check_alloc(
                binder->scene, vni_map_put(&content->text_by_name, binder->allocator, name, index));
            return name;
        }
        bool taken = is_id && vni_map_get(&content->prefab_by_id, name) != VNI_MISSING;
        if (!taken && strcmp(known, text) == 0) return name;
    }
}

static void name_entity(vni_binder *binder, vni_pending_prefab *pending) {
    pending->prefab.name = intern_unique(binder, pending->name, false);
    vn_name usual = vn_name_of(pending->name);
    if (pending->prefab.name == usual) return;
    vni_scene_warning(
        binder->scene, pending->node,
        "the name '%s' happens to have the hash of '%s', so code cannot find the entity "
        "by it",
        pending->name, vni_content_text(binder->content, usual));
}

static void index_by_id(vni_binder *binder, uint32_t index) {
    vn_name id = binder->prefabs.items[index].prefab.id;
    VNI_ASSERT(!id || vni_map_get(&binder->content->prefab_by_id, id) == VNI_MISSING);
    vni_scene_check_alloc(binder->scene, id && vni_map_put(&binder->content->prefab_by_id,
                                                           binder->allocator, id, index));
}

void vni_assign_prefab_ids(vni_binder *binder) {
    vni_pending_prefab *pending = binder->prefabs.items;
    uint32_t count = binder->prefabs.count;
    // A named prefab has its id already.
    for (uint32_t i = 0; i < count; i++) {
        if (pending[i].prefab.id) index_by_id(binder, i);
        if (pending[i].name) name_entity(binder, &pending[i]);
    }
    vni_prefab *prefabs = vni_content_copy(binder, NULL, count, sizeof *prefabs);
    for (uint32_t i = 0; i < count && !binder->scene->stopped; i++) {
        if (!pending[i].prefab.id) {
            pending[i].prefab.id = intern_unique(binder, pending[i].id, true);
            index_by_id(binder, i);
        }
        prefabs[i] = pending[i].prefab;
    }
    binder->content->prefabs = prefabs;
    binder->content->prefab_count = count;
}
