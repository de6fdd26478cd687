// What the engine adds to its types and ledgers leaves old hashes as they were.
#include "support/worlds.h"

#include "ecs/field.h"
#include "sim/state/ledger.h"

typedef struct Gun {
    int32_t shots;
    float heat, range, spread;
} Gun;
typedef Gun OldGun, NewGun, ReorderedGun, Turret;

static const Gun default_gun = {.range = 10};
static VNI_DEFINE_TYPE(OldGun, "gun", NULL, NULL, VN_I32(shots), VN_F32(heat, VNI_LAST_IN_V1));
static VNI_DEFINE_TYPE(NewGun, "gun", &default_gun, NULL, VN_I32(shots),
                       VN_F32(heat, VNI_LAST_IN_V1), VN_F32(range), VN_F32(spread));
static VNI_DEFINE_TYPE(ReorderedGun, "gun", &default_gun, NULL, VN_I32(shots),
                       VN_F32(heat, VNI_LAST_IN_V1), VN_F32(spread), VN_F32(range));
static VNI_DEFINE_TYPE(Turret, "turret", &default_gun, NULL, VN_I32(shots), VN_F32(range));

static uint64_t hash_of(const vn_type *type, Gun gun) {
    return vni_value_hash(1, type, &gun, VNI_KEEP_ZERO_SIGN);
}

TEST(a_new_field_counts_by_its_name_and_only_away_from_its_default) {
    uint64_t old = hash_of(VN_TYPE(OldGun), (Gun){3, 0.5f});
    assert_int_equal(hash_of(VN_TYPE(NewGun), (Gun){3, 0.5f, 10}), old);
    const Gun changed[] = {{3, 0.5f, 0}, {3, 0.5f, 10, 7}, {3, 0.5f, 7, 0}, {3, 0.5f, 0, 10}};
    for (int i = 0; i < COUNT_OF(changed); i++) {
        uint64_t hash = hash_of(VN_TYPE(NewGun), changed[i]);
        assert_int_not_equal(hash, old);
        assert_int_equal(hash, hash_of(VN_TYPE(ReorderedGun), changed[i]));
        for (int k = 0; k < i; k++)
            assert_int_not_equal(hash, hash_of(VN_TYPE(NewGun), changed[k]));
    }
}

TEST(a_new_ledger_counts_only_once_it_is_used) {
    vn_world *world = vn_world_create(NULL);
    uint64_t before = vn_hash(world);
    vni_ledger *single = vni_ledger_add(world, "turret", VN_TYPE(Turret), true);
    vni_ledger *list = vni_ledger_add(world, "turrets", VN_TYPE(Turret), false);
    assert_int_equal(vn_hash(world), before);
    ((Turret *)single->items)->shots = 1;
    assert_int_not_equal(vn_hash(world), before);
    ((Turret *)single->items)->shots = 0;

    // Records that have their defaults still count by their number and their places.
    uint64_t hashes[5] = {before};
    assert_true(vni_ledger_resize(world, list, 2));
    Turret *turrets = list->items;
    for (int i = 1; i < COUNT_OF(hashes); i++) {
        turrets[0] = turrets[1] = default_gun;
        list->count = i == 1 ? 1 : 2;
        if (i > 2) turrets[i - 3].shots = 1;
        hashes[i] = vn_hash(world);
        for (int k = 0; k < i; k++) assert_int_not_equal(hashes[i], hashes[k]);
    }
    vn_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_field_counts_by_its_name_and_only_away_from_its_default),
        cmocka_unit_test(a_new_ledger_counts_only_once_it_is_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
