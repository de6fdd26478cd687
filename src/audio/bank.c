#include "audio/bank.h"

#include "content/content.h"

static bool fill(vni_bank *bank, vni_clip *clip, vn_name name, bool looped) {
    const vni_tone *entry = vni_content_record(bank->content, VN_TYPE(vni_tone), name);
    clip->tone = entry ? entry : VN_TYPE(vni_tone)->defaults;
    if (entry && !entry->file) return vni_synthesise(entry, looped, &bank->arena, &clip->sound);
    vn_name file = entry ? entry->file : name;
    const vni_asset *asset = vni_content_asset(bank->content, VNI_ASSET_SOUND, file);
    if (asset) clip->sound = asset->sound;
    return true;
}

const vni_clip *vni_bank_clip(vni_bank *bank, vn_name name, bool looped) {
    if (!name) return NULL;
    uint64_t key = (uint64_t)looped << 32 | name;
    uint32_t index = vni_map_get(&bank->clip_by_key, key);
    if (index != VNI_MISSING) return bank->clips.items[index];

    const vn_allocator *allocator = &bank->arena.allocator;
    vni_clip *clip = vni_arena_alloc(&bank->arena, 1, sizeof *clip);
    bool kept = clip && fill(bank, clip, name, looped) && VNI_PUSH(allocator, &bank->clips, clip) &&
                vni_map_put(&bank->clip_by_key, allocator, key, bank->clips.count - 1);
    return kept ? clip : NULL;
}

void vni_bank_free(vni_bank *bank) {
    vni_map_free(&bank->clip_by_key, &bank->arena.allocator);
    vni_free(&bank->arena.allocator, (void *)bank->clips.items);
    vni_arena_free(&bank->arena);
}
