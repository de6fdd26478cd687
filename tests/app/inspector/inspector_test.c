// Picking, editing and stepping in the inspector.
#define _XOPEN_SOURCE 700
#include "app/shell/fixture.h"

#include "content/assets/asset.h"
#include "content/content.h"

#include <vernier/behavior.h>

// Clicks the target that has that field, or the link to that entity.
static void click_target(player *p, const char *field, vn_entity link) {
    const vni_inspector *inspector = &p->shell->inspector;
    frame(p, 0);
    for (int i = 0; i < inspector->target_count; i++) {
        const vni_inspector_target *target = &inspector->targets[i];
        if (field ? target->kind != VNI_TARGET_VALUE ||
                        strcmp(target->field_ref.field->name, field) != 0
                  : target->kind != VNI_TARGET_LINK || target->field_ref.entity != link)
            continue;
        click_hotspot(p, VNI_HOTSPOT_INSPECTOR, i, 0.5f);
        return;
    }
    fail_msg("the inspector does not show %s", field ? field : "the link");
}

static void type_into(player *p, const char *field, const char *text) {
    click_target(p, field, VN_NONE);
    vni_shell_handle_event(p->shell, &(vni_platform_event){VNI_PLATFORM_TEXT, .text = text});
    tap(p, "enter");
}

static void the_inspector_picks_and_edits_and_the_replay_keeps_it(void **state) {
    (void)state;
    player *p = START_PLAYING("--record", "r");
    frames(p, 5);
    tap(p, "f1");
    type_into(p, "score", "7");
    click_at(p, 10, 240);
    vn_entity target = vn_find(world_of(p), "target");
    assert_int_equal(p->shell->inspector.subject, target);
    type_into(p, "points", "900");
    static const char *const refused[] = {"-2", "nan", "1e30", "2x"};
    for (size_t i = 0; i < VNI_COUNT_OF(refused); i++) type_into(p, "radius", refused[i]);
    assert_true(vn_radius(world_of(p), target) == 4);
    type_into(p, "radius", "2,5");
    assert_true(vn_radius(world_of(p), target) == 2.5f);
    frames(p, 5);
    assert_int_equal(probe_of(p)->presses, 0);
    hold_for(p, "space", 40);
    assert_int_equal(probe_of(p)->score, 907);

    click_at(p, 0, 0);
    click_target(p, NULL, vn_find(world_of(p), "ship/aft"));
    type_into(p, "force", "90");
    expect_acceleration(p, 90);
    uint64_t end = stop(p);
    assert_int_equal(replay_hash("r"), end);
    p = START(NULL);
    assert_int_equal(p->shell->scores.count, 0);
    stop(p);
}

typedef struct Toughness {
    float plates;
} Toughness;
VN_COMPONENT(Toughness, "defense", VN_F32(plates));

static void the_inspector_edits_a_component_and_the_property_that_it_shadows(void **state) {
    (void)state;
    vn_game_desc game = probe_game();
    game.types.components[1] = VN_TYPE(Toughness);
    player *p = start_game(game, (const char *[]){"--mode", "normal", NULL});
    vn_entity target = vn_find(world_of(p), "target");
    assert_true(vn_get(world_of(p), target, Toughness)->plates == 1);
    vn_set_defense(world_of(p), target, 2);
    frames(p, 5);
    tap(p, "f1");
    click_at(p, 10, 240);
    type_into(p, "plates", "7");
    type_into(p, "defense", "8");
    assert_true(vn_get(world_of(p), target, Toughness)->plates == 7);
    assert_true(vn_defense(world_of(p), target) == 8);
    stop(p);
}

static void a_size_typed_into_a_collider_replaces_its_figure(void **state) {
    (void)state;
    player *p = START_PLAYING(NULL);
    vn_entity target = vn_find(world_of(p), "target");
    frames(p, 5);
    tap(p, "f1");
    click_at(p, 10, 240);
    vn_set_collider(world_of(p), target,
                    &(vn_collider){.corner_count = 3, .polygon = {{0, 2}, {-1}, {1}}});
    type_into(p, "box", "3");
    type_into(p, "box", "5");
    vn_collider collider = vn_collider_of(world_of(p), target);
    assert_true(collider.box[0] == 5 && collider.box[1] == 3 && collider.corner_count == 0);
    type_into(p, "capsule", "6");
    type_into(p, "capsule", "-1");
    collider = vn_collider_of(world_of(p), target);
    assert_true(collider.capsule == 6 && collider.box[0] == 0);
    const vni_inspector *inspector = &p->shell->inspector;
    for (int i = 0; i < inspector->target_count; i++) {
        if (inspector->targets[i].kind == VNI_TARGET_VALUE)
            assert_string_not_equal(inspector->targets[i].field_ref.field->name, "polygon");
    }
    type_into(p, "capsule", "0");
    assert_true(vn_collider_of(world_of(p), target).capsule == 0);
    stop(p);
}

static void a_behavior_has_no_numbers_to_edit(void **state) {
    (void)state;
    write_probe_scene(
        "game.yaml",
        "prefabs:", "behaviors: {idle: {together: [&a {wait: 9}, *a, *a, *a, *a, *a]}}\nprefabs:");
    player *p = START_PLAYING(NULL);
    const vni_inspector *inspector = &p->shell->inspector;
    frames(p, 5);
    tap(p, "f1");
    click_at(p, 10, 240);
    assert_int_equal(vn_behave(world_of(p), inspector->subject, "idle"), VN_OK);
    frames(p, 5);
    assert_true(inspector->target_count > VNI_LAYERS);
    for (int i = 0; i < inspector->target_count; i++) {
        if (inspector->targets[i].kind == VNI_TARGET_VALUE)
            assert_string_not_equal(inspector->targets[i].field_ref.field->name, "wake");
    }
    stop(p);
}

static void a_click_picks_by_the_true_shape(void **state) {
    (void)state;
    player *p = START_PLAYING(NULL);
    vn_entity target = vn_find(world_of(p), "target");
    frames(p, 5);
    tap(p, "f1");
    vn_set_collider(world_of(p), target, &(vn_collider){.box = {400, 1}});
    click_at(p, -200, 240);
    assert_int_equal(p->shell->inspector.subject, target);
    click_at(p, -200, 120);
    assert_int_equal(p->shell->inspector.subject, VN_NONE);
    stop(p);
}

static void the_inspector_pauses_steps_and_slows(void **state) {
    (void)state;
    player *p = START_PLAYING(NULL);
    tap(p, "f1");
    click_hotspot(p, VNI_HOTSPOT_PLAYBACK, VNI_PLAYBACK_SLOWER, 0.5f);
    frames(p, 20);
    assert_int_equal(vn_tick_count(world_of(p)), 10);
    tap(p, "f3");
    tap(p, "f4");
    frames(p, 20);
    assert_int_equal(vn_tick_count(world_of(p)), 11);
    tap(p, "f1");
    frames(p, 20);
    assert_int_equal(vn_tick_count(world_of(p)), 31);
    int series = 0;
    while (series < VNI_GRAPH_SERIES && strcmp(p->shell->graph.names[series], "score") != 0)
        series++;
    assert_true(series < p->shell->graph.series_count);
    stop(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_inspector_picks_and_edits_and_the_replay_keeps_it),
        SCRATCH_TEST(the_inspector_edits_a_component_and_the_property_that_it_shadows),
        SCRATCH_TEST(a_size_typed_into_a_collider_replaces_its_figure),
        SCRATCH_TEST(a_behavior_has_no_numbers_to_edit),
        SCRATCH_TEST(a_click_picks_by_the_true_shape),
        SCRATCH_TEST(the_inspector_pauses_steps_and_slows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
