#include "sim/feature.h"

#include "content/scene/pack.h"

#define FEATURE_ADDRESS(name) &vni_##name##_feature,
const vni_feature *const vni_features[] = {VNI_FEATURES(FEATURE_ADDRESS, VNI_SKIP)};

// Counts `index` down by the keys that it passes.
static const vni_key *find_key(const vni_key *keys, int *index) {
    for (; keys && keys->type; keys++) {
        if ((*index)-- == 0) return keys;
    }
    return NULL;
}

const vni_key *vni_key_at(int index) {
    static const vni_key *const others[] = {vni_look_keys,  vni_scenery_keys, vni_sound_keys,
                                            vni_shell_keys, vni_curve_keys,   vni_behavior_keys,
                                            vni_stage_keys, vni_hud_keys,     vni_online_keys};
    const vni_key *key = NULL;
    for (int i = 0; !key && i < VNI_FEATURE_COUNT; i++)
        key = find_key(vni_features[i]->keys, &index);
    for (size_t i = 0; !key && i < VNI_COUNT_OF(others); i++) key = find_key(others[i], &index);
    return key;
}

// Here and not with the packs, because content knows nothing of the features above it.
vn_content *vn_content_create(const vn_bytes *pack, const vn_content_desc *desc) {
    return vni_content_from_pack(pack, desc, vni_key_at);
}
