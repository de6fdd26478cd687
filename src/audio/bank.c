#include "audio/bank.h"

#include "content/content.h"

static bool fill(vni_bank *bank, vni_bank_entry *entry, vn_name name, bool looped) {
    const vni_tone *tone = vni_content_record(bank->content, VN_TYPE(vni_tone), name);
    entry->tone = tone ? tone : VN_TYPE(vni_tone)->defaults;
    if (tone && !tone->file) return vni_synthesise(tone, looped, &bank->arena, &entry->sound);
    vn_name file = tone ? tone->file : name;
    const vni_asset *asset = vni_content_asset(bank->content, VNI_ASSET_SOUND, file);
    if (asset) entry->sound = asset->sound;
    return true;
}

const vni_bank_entry *vni_bank_find(vni_bank *bank, vn_name name, bool looped) {
    if (!name) return NULL;
    uint64_t key = (uint64_t)looped << 32 | name;
    uint32_t index = vni_map_get(&bank->entry_by_key, key);
    if (index != VNI_MISSING) return bank->entries.items[index];

    const vn_allocator *allocator = &bank->arena.allocator;
    vni_bank_entry *entry = vni_arena_alloc(&bank->arena, 1, sizeof *entry);
    bool kept = entry && fill(bank, entry, name, looped) &&
                VNI_PUSH(allocator, &bank->entries, entry) &&
                vni_map_put(&bank->entry_by_key, allocator, key, bank->entries.count - 1);
    return kept ? entry : NULL;
}

void vni_bank_free(vni_bank *bank) {
    vni_map_free(&bank->entry_by_key, &bank->arena.allocator);
    vni_free(&bank->arena.allocator, (void *)bank->entries.items);
    vni_arena_free(&bank->arena);
}
