// The report's keys, where a game's components have the names of built-in ones.
#include "support/worlds.h"

#include "app/cli/report.h"

#include <jansson.h>

typedef struct Age {
    int32_t years;
} Age;
VN_COMPONENT(Age, "age", VN_I32(years));

typedef struct Weapon {
    int32_t ammo;
} Weapon;
VN_COMPONENT(Weapon, "weapon", VN_I32(ammo));

TEST(the_games_component_takes_the_key) {
    vn_world *world =
        open_world_with("entities: [{name: elder, age: 90, weapon: 6}, {name: plain}]",
                        (vn_world_desc){.types = {.components = {VN_TYPE(Age), VN_TYPE(Weapon)}}});
    run_ticks(world, 2);
    vn_add(world, vn_find(world, "elder"), vn_weapon)->count = 3;
    vn_add(world, vn_find(world, "plain"), vn_weapon)->count = 4;
    vni_writer text = vni_report(world, (vni_report_desc){.all = true});
    json_t *report =
        json_loadb((const char *)text.bytes.items, text.bytes.count, JSON_REJECT_DUPLICATES, NULL);
    json_t *elder, *plain;
    assert_int_equal(
        json_unpack(report, "{s{so so}}", "entities", "elder", &elder, "plain", &plain), 0);

    int years, age, ammo, count;
    assert_int_equal(json_unpack(elder, "{s{si} si s{si} s{si}}", "age", "years", &years, "vn_age",
                                 &age, "weapon", "ammo", &ammo, "vn_weapon", "count", &count),
                     0);
    assert_true(years == 90 && age == 2 && ammo == 6 && count == 3);
    assert_int_equal(json_unpack(plain, "{si s{si}}", "age", &age, "vn_weapon", "count", &count),
                     0);
    assert_true(age == 2 && count == 4);
    json_decref(report);
    vni_writer_free(&text);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_games_component_takes_the_key)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
