// vn_find and vn_first against a walk over a plain list of all that were ever spawned.
#include "sim/fixture.h"

typedef struct {
    int32_t unused;
} Mark;
VN_COMPONENT(Mark, "mark", VN_I32(unused));

enum { STEPS = 3000, NAMES = 12, SNAPSHOT = 1 << 22 };

static const char *const names[NAMES] = {"a", "b", "c", "d", "e", "f",
                                         "g", "h", "i", "j", "k", NULL};

typedef struct model {
    vn_entity entities[STEPS];
    uint32_t names[STEPS];
    int count;
} model;

typedef struct play {
    vn_world *world;
    model model;
    uint64_t random;
    int countdown;
} play;

static uint32_t below(play *p, uint32_t limit) { return vni_random_bits(&p->random) % limit; }

static bool matches(vn_world *world, vn_entity entity, int which) {
    switch (which) {
    case 0: return true;
    case 1: return vn_prefab(world, entity) == vn_name_of("rock");
    case 2: return vn_get(world, entity, Mark) != NULL;
    case 3: return vn_team(world, entity) == vn_name_of("red");
    case 4: return vn_friction(world, entity) > 0;
    default: return vn_get(world, entity, Mark) == NULL;
    }
}

static vn_entity check_first(play *p) {
    const vn_query queries[] = {{.prefab = NULL},
                                {.prefab = "rock"},
                                {.with = {VN_TYPE(Mark)}},
                                {.team = "red"},
                                {.with = {vn_builtin("friction")}},
                                {.without = {VN_TYPE(Mark)}}};
    int which = (int)below(p, COUNT_OF(queries));
    vn_entity oldest = VN_NONE;
    for (int i = 0; !oldest && i < p->model.count; i++) {
        vn_entity entity = p->model.entities[i];
        if (vn_alive(p->world, entity) && matches(p->world, entity, which)) oldest = entity;
    }
    assert_int_equal(vn_first(p->world, &queries[which]), oldest);
    return oldest;
}

static vn_entity check_find(play *p) {
    uint32_t name = below(p, NAMES);
    vn_entity oldest = VN_NONE;
    for (int i = 0; names[name] && !oldest && i < p->model.count; i++) {
        if (p->model.names[i] == name && vn_alive(p->world, p->model.entities[i]))
            oldest = p->model.entities[i];
    }
    p->countdown = (int)below(p, 40);
    assert_int_equal(vn_find(p->world, names[name]), oldest);
    p->countdown = 0;
    return oldest;
}

static void step(play *p) {
    vn_world *world = p->world;
    model *m = &p->model;
    vn_entity answers[2];
    answers[0] = check_first(p);
    answers[1] = check_find(p);
    uint32_t recent = m->count < 80 ? (uint32_t)m->count : 80;
    int index = recent ? m->count - 1 - (int)below(p, recent) : 0;
    vn_entity entity = m->entities[index];
    uint32_t choice = below(p, NAMES);
    switch (below(p, 12)) {
    case 0:
    case 1: vn_destroy(world, answers[choice % 2]); break;
    case 2: vn_add(world, entity, Mark); break;
    case 3: vn_remove(world, choice % 2 ? entity : answers[0], Mark); break;
    case 4: vn_set_team(world, entity, choice % 2 ? "red" : "blue"); break;
    case 5: vn_set_friction(world, entity, (float)(choice % 2)); break;
    case 6:
    case 7:
        if (vn_set_name(world, entity, names[choice]) == VN_OK) m->names[index] = choice;
        break;
    case 8: vn_destroy(world, entity); break;
    default:
        m->names[m->count] = NAMES - 1;
        m->entities[m->count++] = vn_spawn(world, choice % 2 ? "rock" : "pod", NULL);
    }
}

static void step_in_tick(vn_world *world) {
    for (int i = 0; i < 10; i++) step(vn_user(world));
}

TEST(the_oldest_is_found_after_any_change) {
    static const char scene[] = "prefabs: {rock: {}, pod: {team: blue}}";
    vn_content *content =
        vn_import_scene_bytes(&(vn_bytes){scene, sizeof scene - 1, "test.yaml"},
                              &(vn_content_desc){.types.components = {VN_TYPE(Mark)}});
    void *snapshot = malloc(SNAPSHOT);
    static play p;
    static model saved;
    for (uint64_t seed = 0; seed < 12; seed++) {
        p = (play){.random = seed};
        p.world = vn_world_create(&(vn_world_desc){
            .content = content, .user = &p, .allocator = {fail_once, &p.countdown}});
        vn_add_system(p.world, &(vn_system){"step", step_in_tick});
        for (int round = 0; round < STEPS / 20; round++) {
            step_in_tick(p.world);
            assert_int_equal(vn_tick(p.world, NULL), VN_OK);
            if (round % 30 == 10) {
                assert_int_equal(vn_snapshot(p.world, snapshot, SNAPSHOT), VN_OK);
                saved = p.model;
            } else if (round % 30 == 15) {
                assert_int_equal(vn_restore(p.world, snapshot, SNAPSHOT), VN_OK);
                p.model = saved;
            }
        }
        vn_world_free(p.world);
    }
    free(snapshot);
    vn_content_free(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_oldest_is_found_after_any_change)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
