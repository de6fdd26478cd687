// A loop visits an entity once if it matches from the loop's start to its turn, whatever the body
// does and whatever the world has been through.
#include "support/worlds.h"

typedef struct Health {
    int32_t points;
} Health;
VN_COMPONENT(Health, "health", VN_I32(points));
VN_TAG(Wounded, "wounded");
VN_TAG(Marked, "marked");

static const vn_types *types(void) {
    static vn_types all;
    all = (vn_types){.components = {VN_TYPE(Health), VN_TYPE(Wounded), VN_TYPE(Marked)}};
    return &all;
}

static void bite(vn_world *world) {
    VN_EACH(world, zombie, .team = "dead") {
        vn_filter living = {.query.team = "live"};
        vn_set_team(world, vn_nearest(world, vn_position(world, zombie), 0, &living), "dead");
    }
}

// How many zombies one tick leaves, and the same tick again after a restore.
static void bite_twice(uint32_t rules, int zombies[2]) {
    vn_world *world = open_world_with(
        "entities: [{team: dead}, {team: live, count: 5, position: {random: [[0, 0], [9, 9]]}}]",
        (vn_world_desc){.rules = rules});
    vn_add_system(world, &(vn_system){"bite", bite});
    size_t size = vn_snapshot_size(world);
    void *snapshot = malloc(size);
    assert_int_equal(vn_snapshot(world, snapshot, size), VN_OK);
    for (int run = 0; run < 2; run++) {
        assert_int_equal(vn_restore(world, snapshot, size), VN_OK);
        run_ticks(world, 1);
        zombies[run] = vn_count(world, &(vn_query){.team = "dead"});
    }
    free(snapshot);
    close_world(world);
}

TEST(one_that_the_loop_makes_match_waits_for_the_next_loop) {
    int zombies[2];
    bite_twice(0, zombies);
    assert_int_equal(zombies[0], 2);
    assert_int_equal(zombies[1], 2);
}

TEST(the_first_rules_keep_their_fault_for_old_replays) {
    int zombies[2];
    bite_twice(1, zombies);
    assert_int_equal(zombies[0], 2);
    assert_true(zombies[1] > 2);
}

TEST(adding_in_a_batch_loop_visits_nobody_twice) {
    for (int was_wounded = 0; was_wounded < 2; was_wounded++) {
        vn_world *world = vn_world_create(&(vn_world_desc){.types = *types()});
        vn_entity entity = vn_spawn(world, NULL, NULL);
        if (was_wounded) vn_add(world, entity, Wounded);
        vn_add(world, entity, Health)->points = 10;
        vn_remove(world, entity, Wounded);
        VN_EACH_BATCH(world, batch, .with = {VN_TYPE(Health)}) {
            Health *health = vn_batch_get(&batch, Health);
            for (int i = 0; i < batch.count; i++) {
                if (--health[i].points < 10) vn_add(world, vn_batch_entity(&batch, i), Wounded);
            }
        }
        assert_int_equal(vn_get(world, entity, Health)->points, 9);
        vn_world_free(world);
    }
}

// The model asks, after every change, which of the first entities still match.
enum { ENTITIES = 24 };

typedef struct model {
    vn_world *world;
    vn_query query;
    vn_entity entities[ENTITIES];
    bool throughout[ENTITIES];
    int visits[ENTITIES];
} model;

static bool is_below(const vn_world *world, vn_entity entity, vn_entity top) {
    while (entity && vn_parent(world, entity) != top) entity = vn_parent(world, entity);
    return entity;
}

static bool matches(const model *m, vn_entity entity) {
    const vn_query *query = &m->query;
    const vn_world *world = m->world;
    return vn_alive(world, entity) && (!query->with[0] || vn_get(world, entity, Health)) &&
           (!query->with[1] || vn_radius(world, entity) >= 0) &&
           (!query->without[0] || !vn_get(world, entity, Wounded)) &&
           (!query->without[1] || vn_friction(world, entity) == 0) &&
           (!query->team || vn_team(world, entity) == vn_name_of(query->team)) &&
           (!query->part_of || is_below(world, entity, query->part_of));
}

static vn_entity any_entity(const model *m) {
    return m->entities[vn_random_int(m->world, 0, ENTITIES - 1)];
}

static void change(model *m) {
    vn_world *world = m->world;
    vn_entity entity = any_entity(m);
    bool on = !one_in(world, 3);
    const vn_type *type = types()->components[vn_random_int(world, 0, 2)];
    switch (vn_random_int(world, 0, 9)) {
    case 0: vn_set_team(world, entity, on ? "red" : NULL); break;
    case 1: vn_set_radius(world, entity, on ? 1 : VN_UNSET); break;
    case 2: vn_set_friction(world, entity, on ? 0 : 1); break;
    case 3: vn_attach(world, entity, on ? m->entities[0] : any_entity(m), NULL, NULL); break;
    case 4: vn_attach(world, entity, any_entity(m), NULL, NULL); break;
    case 5: vn_detach(world, entity); break;
    case 6: vn_add(world, vn_spawn(world, NULL, NULL), Health); break;
    default:
        if (on == (type != VN_TYPE(Wounded))) {
            vn_add_component(world, entity, type);
        } else {
            vn_remove_component(world, entity, type);
        }
    }
    if (one_in(world, 300) && entity != m->entities[0]) vn_destroy(world, entity);
    for (int i = 0; i < ENTITIES; i++)
        m->throughout[i] &= m->visits[i] || matches(m, m->entities[i]);
}

static void visit(model *m, vn_entity entity) {
    int index = 0;
    while (index < ENTITIES - 1 && m->entities[index] != entity) index++;
    assert_int_equal(m->entities[index], entity);
    assert_true(m->throughout[index]);
    assert_int_equal(++m->visits[index], 1);
}

static void body(model *m) {
    while (!one_in(m->world, 5)) change(m);
    if (!one_in(m->world, 4)) return;
    VN_EACH_BATCH(m->world, inner, .without = {VN_TYPE(Marked)}) {
        if (one_in(m->world, 8)) change(m);
    }
}

static void choose_query(model *m) {
    vn_world *world = m->world;
    m->query = (vn_query){0};
    if (one_in(world, 2)) m->query.with[0] = VN_TYPE(Health);
    if (one_in(world, 4)) m->query.with[1] = vn_builtin("radius");
    if (one_in(world, 4)) m->query.without[0] = VN_TYPE(Wounded);
    if (one_in(world, 4)) m->query.without[1] = vn_builtin("friction");
    if (one_in(world, 4)) m->query.team = "red";
    if (one_in(world, 4)) m->query.part_of = m->entities[0];
    for (int i = 0; i < ENTITIES; i++) {
        m->throughout[i] = matches(m, m->entities[i]);
        m->visits[i] = 0;
    }
}

// Returns how many it visited.
static int run_loop(model *m, bool in_batches) {
    choose_query(m);
    vn_cursor cursor = vn_begin(m->world, &m->query);
    for (vn_batch batch; in_batches && vn_next_batch(&cursor, &batch); body(m)) {
        for (int i = 0; i < batch.count; i++) visit(m, vn_batch_entity(&batch, i));
    }
    for (vn_entity entity; !in_batches && (entity = vn_next(&cursor)) != VN_NONE; body(m)) {
        visit(m, entity);
    }
    int visited = 0;
    for (int i = 0; i < ENTITIES; i++) {
        if (m->throughout[i]) assert_int_equal(m->visits[i], 1);
        visited += m->visits[i];
    }
    return visited;
}

static void destroy_the_spawned(const model *m) {
    VN_EACH(m->world, entity, .prefab = NULL) {
        bool first = false;
        for (int i = 0; i < ENTITIES; i++) first |= m->entities[i] == entity;
        if (!first) vn_destroy(m->world, entity);
    }
}

TEST(random_loops_agree_with_a_model) {
    int visited = 0;
    for (uint64_t seed = 1; seed <= 150; seed++) {
        model m = {
            vn_world_create(&(vn_world_desc){.types = *types(), .seed = seed, .threads = 1})};
        for (int i = 0; i < ENTITIES; i++) m.entities[i] = vn_spawn(m.world, NULL, NULL);
        for (int i = 0; i < 200; i++) change(&m);
        for (int round = 0; round < 20; round++) {
            destroy_the_spawned(&m);
            if (one_in(m.world, 3)) run_ticks(m.world, 1);
            visited += run_loop(&m, round % 2);
        }
        vn_world_free(m.world);
    }
    assert_true(visited > 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_that_the_loop_makes_match_waits_for_the_next_loop),
        cmocka_unit_test(the_first_rules_keep_their_fault_for_old_replays),
        cmocka_unit_test(adding_in_a_batch_loop_visits_nobody_twice),
        cmocka_unit_test(random_loops_agree_with_a_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
