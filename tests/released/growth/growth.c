// A feature that no release has, which growth.sh adds to a copy of the engine. It has a component,
// two ledgers, and a setting that writes to those and to a new field of vni_globals.
#include "ecs/field.h"
#include "sim/world.h"

typedef struct sprout {
    float height;
} sprout;
static const sprout default_sprout = {.height = 2};
static VNI_DEFINE_TYPE(sprout, "sprout", &default_sprout, "A new component.", VN_F32(height));

typedef struct growth {
    uint32_t global, single, records;
} growth;
static VNI_DEFINE_TYPE(growth, "growth", NULL, "A new setting.", VN_U32(global), VN_U32(single),
                       VN_U32(records));

static uint64_t digest_growth(uint64_t hash, const vn_content *content, const void *value) {
    (void)content;
    return vni_value_hash(hash, VN_TYPE(growth), value, VNI_DROP_ZERO_SIGN);
}

static bool create_growth(vn_world *world) {
    vni_ledger *single = vni_ledger_add(world, "first_sprout", VN_TYPE(sprout), true);
    vni_ledger *list = vni_ledger_add(world, "sprouts", VN_TYPE(sprout), false);
    if (!single || !list) return false;
    const growth *setting = vni_content_record(world->content, VN_TYPE(growth), 0);
    if (!setting) return true;
    world->globals->grown = setting->global;
    ((sprout *)single->items)->height += (float)setting->single;
    return vni_ledger_resize(world, list, setting->records);
}

static const vni_key keys[] = {
    {vn_type_of_sprout, VNI_KEY_COMPONENT, VNI_SPROUT},
    {vn_type_of_growth, VNI_KEY_SETTING, .digest = digest_growth},
    {0},
};

const vni_feature vni_growth_feature = {.keys = keys, .create = create_growth};
