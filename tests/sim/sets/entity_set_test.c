#include "replay/fixture.h"

typedef struct scene {
    fixture *f;
    vn_world *world;
    vn_entity_set *set;
    vn_entity one;
} scene;

static vn_entity spawn_worth(vn_world *world, int32_t points) {
    vn_entity entity = vn_spawn(world, NULL, NULL);
    vn_add(world, entity, Bounty)->points = points;
    return entity;
}

static vn_world *empty_world(fixture *f) {
    vn_world_desc desc = desc_of(f, NULL);
    desc.types = arena_types();
    return keep_world(f, vn_world_create(&desc));
}

static vn_field_filter at_least(double points) {
    return (vn_field_filter){VN_TYPE(Bounty), "points", VN_AT_LEAST, points};
}

static void assert_list(vn_entities list, vn_entity expected) {
    assert_int_equal(list.count, expected != VN_NONE);
    if (list.count) assert_int_equal(list.items[0], expected);
}

static void assert_changes(vn_entity_set *set, vn_entity added, vn_entity changed,
                           vn_entity removed) {
    vn_changes changes = vn_entity_set_apply(set);
    assert_ok(changes.result);
    assert_list(changes.added, added);
    assert_list(changes.changed, changed);
    assert_list(changes.removed, removed);
}

// A set of all that is worth 10 or more, which has reported its one member, worth 10.
static scene scene_of(void **state, const char *name) {
    scene s = {*state, empty_world(*state)};
    s.one = spawn_worth(s.world, 10);
    s.set =
        vn_entity_set_create(s.world, &(vn_entity_set_desc){name, {VN_TYPE(Bounty)}, at_least(10)});
    assert_changes(s.set, s.one, VN_NONE, VN_NONE);
    return s;
}

static int32_t *points_of(const scene *s, vn_entity entity) {
    return &vn_get(s->world, entity, Bounty)->points;
}

static void what_starts_matching_is_added_written_or_not(void **state) {
    scene s = scene_of(state, NULL);
    vn_entity cheap = spawn_worth(s.world, 1);
    assert_changes(s.set, VN_NONE, VN_NONE, VN_NONE);
    *points_of(&s, cheap) = 11;
    *points_of(&s, cheap) = 12;
    assert_changes(s.set, cheap, VN_NONE, VN_NONE);
    assert_int_equal(vn_entity_set_get(s.set, cheap, Bounty)->points, 12);
}

static void what_starts_matching_and_stops_is_not_reported(void **state) {
    scene s = scene_of(state, NULL);
    vn_destroy(s.world, spawn_worth(s.world, 20));
    vn_remove(s.world, spawn_worth(s.world, 20), Bounty);
    *points_of(&s, spawn_worth(s.world, 20)) = 0;
    assert_changes(s.set, VN_NONE, VN_NONE, VN_NONE);
}

static void a_member_written_often_is_changed_once(void **state) {
    scene s = scene_of(state, NULL);
    for (int i = 0; i < 3; i++) ++*points_of(&s, s.one);
    assert_changes(s.set, VN_NONE, s.one, VN_NONE);
    assert_changes(s.set, VN_NONE, VN_NONE, VN_NONE);
}

static void losing_a_component_and_regaining_it_is_a_change(void **state) {
    scene s = scene_of(state, NULL);
    vn_remove(s.world, s.one, Bounty);
    vn_add(s.world, s.one, Bounty)->points = 10;
    assert_changes(s.set, VN_NONE, s.one, VN_NONE);
}

static void a_member_that_goes_is_removed_with_its_last_values(void **state) {
    for (int way = 0; way < 3; way++) {
        scene s = scene_of(state, NULL);
        *points_of(&s, s.one) = way == 2 ? 4 : 44;
        if (way == 0) vn_destroy(s.world, s.one);
        if (way == 1) vn_remove(s.world, s.one, Bounty);
        vn_tick(s.world, NULL);
        assert_changes(s.set, VN_NONE, VN_NONE, s.one);
        assert_int_equal(vn_entity_set_get(s.set, s.one, Bounty)->points, way == 2 ? 4 : 44);
        assert_changes(s.set, VN_NONE, VN_NONE, VN_NONE);
        assert_null(vn_entity_set_get(s.set, s.one, Bounty));
    }
}

static void a_reused_slot_is_one_removed_and_one_added(void **state) {
    scene s = scene_of(state, NULL);
    vn_destroy(s.world, s.one);
    vn_tick(s.world, NULL);
    vn_entity successor = spawn_worth(s.world, 10);
    assert_int_equal((uint32_t)successor, (uint32_t)s.one);
    assert_changes(s.set, successor, VN_NONE, s.one);
}

static void a_new_filter_reports_the_difference(void **state) {
    scene s = scene_of(state, NULL);
    vn_entity cheap = spawn_worth(s.world, 3);
    assert_ok(vn_entity_set_filter(s.set,
                                   &(vn_field_filter){VN_TYPE(Bounty), .is = VN_LESS, .value = 5}));
    assert_changes(s.set, cheap, VN_NONE, s.one);
    assert_int_equal(vn_entity_set_filter(s.set, &(vn_field_filter){VN_TYPE(Bounty), "pints"}),
                     VN_ERROR_ARGUMENT);
    assert_heard(s.f, "bounty.pints");
    assert_changes(s.set, VN_NONE, VN_NONE, VN_NONE);
    assert_ok(vn_entity_set_filter(s.set, NULL));
    assert_changes(s.set, s.one, VN_NONE, VN_NONE);
}

static void a_set_can_watch_one_entity(void **state) {
    scene s = scene_of(state, NULL);
    vn_entity other = spawn_worth(s.world, 30);
    assert_ok(vn_entity_set_watch(s.set, other));
    assert_changes(s.set, other, VN_NONE, s.one);
    ++*points_of(&s, s.one);
    vn_destroy(s.world, other);
    assert_changes(s.set, VN_NONE, VN_NONE, other);
}

static void motion_changes_a_watched_position(void **state) {
    vn_world *world = empty_world(*state);
    const vn_type *position = vn_builtin("position");
    vn_entity mover = vn_spawn(world, NULL, &(vn_spawn_desc){{0, 0.5f}, .velocity = {0, 60}});
    vn_entity_set *set = vn_entity_set_create(
        world, &(vn_entity_set_desc){.with = {position},
                                     .filter = {position, .is = VN_LESS, .value = 2, .item = 1}});
    assert_changes(set, mover, VN_NONE, VN_NONE);
    vn_tick(world, NULL);
    assert_changes(set, VN_NONE, mover, VN_NONE);
    vn_tick(world, NULL);
    assert_changes(set, VN_NONE, VN_NONE, mover);
    assert_true(((const vn_vec3 *)vn_entity_set_value(set, mover, position))->y == 2.5f);
}

static void a_set_that_is_never_read_does_not_grow(void **state) {
    scene s = scene_of(state, "unread");
    size_t warm = 0;
    for (int i = 0; i < 2000; i++) {
        vn_destroy(s.world, spawn_worth(s.world, 10));
        vn_tick(s.world, NULL);
        if (i == 10) warm = s.f->memory.bytes;
    }
    assert_int_equal(s.f->memory.bytes, warm);
}

static void only_a_named_set_is_part_of_the_world_until_it_is_released(void **state) {
    vn_world *plain = empty_world(*state);
    spawn_worth(plain, 10);
    assert_int_equal(vn_hash(scene_of(state, NULL).world), vn_hash(plain));
    scene s = scene_of(state, "rich");
    assert_int_not_equal(vn_hash(s.world), vn_hash(plain));
    assert_null(vn_entity_set_create(s.world, &(vn_entity_set_desc){"rich"}));
    assert_heard(s.f, "another set has that name");
    assert_null(vn_entity_set_create(s.world, &(vn_entity_set_desc){.with = {VN_TYPE(Kill)}}));
    assert_heard(s.f, "not among the world's");
    assert_ok(vn_entity_set_free(vn_entity_set_find(s.world, "rich")));
    assert_null(vn_entity_set_find(s.world, "rich"));
    assert_int_equal(vn_hash(s.world), vn_hash(plain));
}

static void a_save_carries_a_named_set_with_its_filter_and_what_it_has_yet_to_report(void **state) {
    scene saved = scene_of(state, "rich");
    vn_entity cheap = spawn_worth(saved.world, 3);
    *points_of(&saved, saved.one) = 77;
    vn_destroy(saved.world, saved.one);
    assert_ok(vn_entity_set_filter(saved.set, NULL));
    scene loaded = scene_of(state, "rich");
    copy_world(loaded.world, saved.world);
    assert_changes(loaded.set, cheap, VN_NONE, saved.one);
    assert_int_equal(vn_entity_set_get(loaded.set, saved.one, Bounty)->points, 77);

    scene newer = scene_of(state, "newer_than_the_save");
    vn_entity rich = spawn_worth(saved.world, 50);
    copy_world(newer.world, saved.world);
    assert_changes(newer.set, rich, VN_NONE, VN_NONE);
}

static void an_observer_tells_a_handle_from_its_twin_on_another_path(void **state) {
    vn_world *world = new_arena(*state);
    vn_bytes start = save_of(world);
    vn_entity rock = vn_spawn(world, "rock", NULL);
    vn_entity_set *set = vn_entity_set_create(world, &(vn_entity_set_desc){.only = rock});
    assert_changes(set, rock, VN_NONE, VN_NONE);
    assert_ok(vn_load(world, &start));
    assert_int_equal(vn_spawn(world, "mine", NULL), rock);
    assert_changes(set, rock, VN_NONE, rock);
    vn_bytes_free(&start);
}

static void running_out_of_memory_loses_no_change(void **state) {
    scene s = scene_of(state, "rich");
    for (int i = 0; i < 3000; i++) spawn_worth(s.world, 10);
    vn_destroy(s.world, s.one);
    vn_changes changes = {.result = VN_ERROR_MEMORY};
    int failures = -1;
    for (; changes.result == VN_ERROR_MEMORY; failures++) {
        s.f->memory.fail_at = s.f->memory.allocations + 2;
        changes = vn_entity_set_apply(s.set);
    }
    assert_true(failures > 2);
    assert_int_equal(changes.added.count, 3000);
    assert_list(changes.removed, s.one);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(what_starts_matching_is_added_written_or_not),
        TEST(what_starts_matching_and_stops_is_not_reported),
        TEST(a_member_written_often_is_changed_once),
        TEST(losing_a_component_and_regaining_it_is_a_change),
        TEST(a_member_that_goes_is_removed_with_its_last_values),
        TEST(a_reused_slot_is_one_removed_and_one_added),
        TEST(a_new_filter_reports_the_difference),
        TEST(a_set_can_watch_one_entity),
        TEST(motion_changes_a_watched_position),
        TEST(a_set_that_is_never_read_does_not_grow),
        TEST(only_a_named_set_is_part_of_the_world_until_it_is_released),
        TEST(a_save_carries_a_named_set_with_its_filter_and_what_it_has_yet_to_report),
        TEST(an_observer_tells_a_handle_from_its_twin_on_another_path),
        TEST(running_out_of_memory_loses_no_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
