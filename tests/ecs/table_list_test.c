// Tables come and go, grow and shrink, and no entity, pointer or snapshot is the worse for it.
#include "base/exact.h"
#include "sim/inspect.h"
#include "support/worlds.h"

typedef struct Label {
    int32_t number;
} Label;
VN_COMPONENT(Label, "label", VN_I32(number));

typedef struct Burn {
    int32_t left;
} Burn;
VN_COMPONENT(Burn, "burn", VN_I32(left));

typedef struct Diary {
    int32_t days[300];
} Diary;
VN_COMPONENT(Diary, "diary", VN_I32(days));

typedef struct Atlas {
    uint8_t cells[1 << 20];
} Atlas;
VN_COMPONENT(Atlas, "atlas", VN_U8(cells));

typedef struct budget {
    long requests, refuse_at;
    size_t bytes; // of all requests
} budget;

static void *resize_on_budget(void *user, void *memory, size_t size) {
    budget *b = user;
    if (size == 0) {
        free(memory);
        return NULL;
    }
    b->bytes += size;
    return ++b->requests == b->refuse_at ? NULL : realloc(memory, size);
}

static const char *const prefabs[] = {"ant", "bee", "cod"};

static vn_world *open_zoo(budget *b, uint32_t rules) {
    static int messages;
    return open_world_with(
        "prefabs: {ant: {label: {}}, bee: {label: {}, radius: 2}, cod: {label: {}, mass: 3}}",
        (vn_world_desc){
            .types.components = {VN_TYPE(Label), VN_TYPE(Burn), VN_TYPE(Diary), VN_TYPE(Atlas)},
            .allocator = {resize_on_budget, b},
            .log = {count_message, &messages},
            .threads = 1,
            .rules = rules});
}

enum { MOST = 6000 };

typedef struct animal {
    vn_entity entity;
    int kind, number;
    float x;
    bool burns, writes;
} animal;

typedef struct model {
    animal animals[MOST];
    int count;
} model;

static int draw(uint64_t *random, int choices) {
    return (int)(vni_random_bits(random) % (uint32_t)choices);
}

static void spawn_some(vn_world *world, model *m, uint64_t *random, int count) {
    int kind = draw(random, COUNT_OF(prefabs));
    for (; count > 0 && m->count < MOST; count--) {
        animal a = {.kind = kind, .number = draw(random, 1000000)};
        a.entity = vn_spawn(world, prefabs[kind], NULL);
        if (!a.entity) continue;
        vn_get(world, a.entity, Label)->number = a.number;
        m->animals[m->count++] = a;
    }
}

static void destroy_most_of_a_kind(vn_world *world, model *m, uint64_t *random) {
    int kind = draw(random, COUNT_OF(prefabs));
    int one_lives_in = 2 << draw(random, 12);
    for (int i = m->count; i-- > 0;) {
        if (m->animals[i].kind != kind || draw(random, one_lives_in) == 0) continue;
        assert_int_equal(vn_destroy(world, m->animals[i].entity), VN_OK);
        m->animals[i] = m->animals[--m->count];
    }
}

// The model follows only what was not refused.
static void change_one(vn_world *world, animal *a, uint64_t *random) {
    int what = draw(random, 8);
    if (what == 0) {
        float x = (float)draw(random, 100);
        if (vn_set_position(world, a->entity, vn_xy(x, 0)) == VN_OK) a->x = x;
    } else if (what == 1 && a->writes) {
        a->writes = vn_remove(world, a->entity, Diary) != VN_OK;
    } else if (what == 1) {
        Diary *diary = vn_add(world, a->entity, Diary);
        a->writes = diary != NULL;
        if (diary) diary->days[299] = a->number;
    } else if (a->burns) {
        a->burns = vn_remove(world, a->entity, Burn) != VN_OK;
    } else {
        a->burns = vn_add(world, a->entity, Burn) != NULL;
    }
}

static void change(vn_world *world, model *m, uint64_t *random, int scale) {
    int count = 1 + draw(random, 2 << draw(random, scale));
    switch (draw(random, 3)) {
    case 0: spawn_some(world, m, random, count); break;
    case 1: destroy_most_of_a_kind(world, m, random); break;
    default:
        while (m->count && count--) change_one(world, &m->animals[draw(random, m->count)], random);
    }
}

static void assert_agrees(const vn_world *world, const model *m) {
    assert_int_equal(vn_count(world, NULL), m->count);
    for (const animal *a = m->animals; a < m->animals + m->count; a++) {
        assert_int_equal(vn_prefab(world, a->entity), vn_name_of(prefabs[a->kind]));
        assert_int_equal(vn_get(world, a->entity, Label)->number, a->number);
        assert_true(vn_position(world, a->entity).x == a->x);
        assert_true(vn_radius(world, a->entity) == (a->kind == 1 ? 2 : VN_UNSET));
        assert_int_equal(vn_get(world, a->entity, Burn) != NULL, a->burns);
        const Diary *diary = vn_get(world, a->entity, Diary);
        assert_int_equal(diary ? diary->days[299] : -1, a->writes ? a->number : -1);
    }
}

static void assert_tables_fit(const vn_world *world) {
    const vni_store *store = vni_store_of(world);
    assert_int_equal(store->tables.count, store->id_by_key.count);
    for (uint32_t i = 0; i < store->tables.count; i++) {
        const vni_table *table = store->tables.items[i];
        assert_int_equal(table->index, i);
        assert_true(table->count > 0);
        assert_true(table->capacity <= 16 || table->capacity < 8 * table->count);
    }
}

// What was last seen at each index of the list.
typedef struct sighting {
    const vni_table *table;
    uint64_t version;
    uint32_t count;
} sighting;

static void assert_versions_are_new(const vn_world *world, sighting *seen) {
    const vni_store *store = vni_store_of(world);
    for (uint32_t i = 0; i < store->tables.count; i++) {
        const vni_table *table = store->tables.items[i];
        bool same = table == seen[i].table && table->count == seen[i].count;
        assert_true(table->version >= seen[i].version + !same);
        seen[i] = (sighting){table, table->version, table->count};
    }
}

typedef struct memento {
    model model;
    void *bytes;
    size_t size;
    uint64_t hash;
} memento;

static void remember(vn_world *world, const model *m, memento *kept) {
    free(kept->bytes);
    kept->model = *m;
    kept->size = vn_snapshot_size(world);
    kept->bytes = malloc(kept->size);
    kept->hash = vn_hash(world);
    assert_int_equal(vn_snapshot(world, kept->bytes, kept->size), VN_OK);
}

TEST(random_changes_agree_with_a_model_and_any_old_snapshot_restores_without_allocating) {
    static model m;
    static memento kept[4];
    for (uint64_t seed = 1; seed <= 6; seed++) {
        budget b = {0};
        vn_world *world = open_zoo(&b, 0);
        uint64_t random = seed;
        sighting seen[256] = {{0}};
        m.count = 0;
        for (int i = 0; i < COUNT_OF(kept); i++) remember(world, &m, &kept[i]);
        for (int step = 0; step < 250; step++) {
            change(world, &m, &random, 12);
            memento *one = &kept[draw(&random, COUNT_OF(kept))];
            int what = draw(&random, 10);
            if (what == 0) remember(world, &m, one);
            if (what == 1) {
                long requests = b.requests;
                assert_int_equal(vn_restore(world, one->bytes, one->size), VN_OK);
                assert_int_equal(b.requests, requests);
                assert_true(vn_hash(world) == one->hash);
                m = one->model;
            }
            if (what >= 5) {
                run_ticks(world, 1);
                assert_tables_fit(world);
            }
            assert_versions_are_new(world, seen);
            assert_agrees(world, &m);
        }
        close_world(world);
    }
    for (int i = 0; i < COUNT_OF(kept); i++) free(kept[i].bytes);
}

TEST(each_allocation_can_fail_and_loses_nothing) {
    static model m;
    long refuse_at = 0;
    for (bool reached = true; reached;) {
        budget b = {0};
        vn_world *world = open_zoo(&b, 0);
        b.refuse_at = b.requests + ++refuse_at;
        uint64_t random = 1;
        m.count = 0;
        spawn_some(world, &m, &random, 2100);
        for (int step = 0; step < 30; step++) {
            if (step % 2 == 0) vn_tick(world, NULL);
            change(world, &m, &random, 7);
        }
        reached = b.requests >= b.refuse_at;
        b.refuse_at = 0;
        run_ticks(world, 1);
        assert_tables_fit(world);
        assert_agrees(world, &m);
        close_world(world);
    }
    assert_true(refuse_at > 50);
}

TEST(pointers_outlive_any_spawn) {
    static Label *labels[3000];
    static vn_entity entities[COUNT_OF(labels)];
    vn_world *world = open_zoo(&(budget){0}, 0);
    for (int i = 0; i < COUNT_OF(labels); i++) {
        entities[i] = vn_spawn(world, "ant", NULL);
        labels[i] = vn_get(world, entities[i], Label);
    }
    for (int i = 0; i < COUNT_OF(labels); i++) labels[i]->number = i;
    run_ticks(world, 1);
    assert_int_equal(vni_store_of(world)->tables.count, 1);
    for (int i = 0; i < COUNT_OF(labels); i++) {
        assert_int_equal(vn_get(world, entities[i], Label)->number, i);
    }
    close_world(world);
}

// Sprites of one layer are drawn in the order of tables and rows.
TEST(a_small_table_that_grows_keeps_its_place_and_its_order) {
    vn_world *world = open_zoo(&(budget){0}, 0);
    vn_spawn(world, "ant", NULL);
    vn_spawn(world, "bee", NULL);
    for (int i = 1; i < 1000; i++) vn_spawn(world, "ant", NULL);
    run_ticks(world, 1);
    const vni_table *first = vni_store_of(world)->tables.items[0];
    assert_int_equal(first->count, 1000);
    for (uint32_t row = 1; row < first->count; row++) {
        assert_true(vni_serial_at(first, row - 1) < vni_serial_at(first, row));
    }
    close_world(world);
}

TEST(kinds_that_have_gone_take_no_memory_and_do_not_count) {
    budget b = {0};
    vn_world *world = open_zoo(&b, 0);
    vn_entity ant = vn_spawn(world, "ant", NULL);
    long warm = 0;
    for (int i = 0; i < VNI_MAX_TABLES + 10; i++) {
        char team[16];
        snprintf(team, sizeof team, "t%d", i);
        assert_int_equal(vn_set_team(world, ant, team), VN_OK);
        assert_int_equal(vn_set_position(world, ant, vn_xy((float)i, 0)), VN_OK);
        run_ticks(world, 1);
        if (i == 9) warm = b.requests;
    }
    assert_int_equal(b.requests, warm);
    close_world(world);
}

TEST(a_large_component_takes_memory_in_proportion) {
    budget b = {0};
    vn_world *world = open_zoo(&b, 0);
    assert_non_null(vn_add(world, vn_spawn(world, "ant", NULL), Atlas));
    run_ticks(world, 1);
    assert_true(b.bytes < 2 * sizeof(Atlas));
    close_world(world);
}

TEST(under_the_first_rules_tables_stay_in_their_order) {
    vn_world *world = open_zoo(&(budget){0}, 1);
    vn_destroy(world, vn_spawn(world, "ant", NULL));
    vn_spawn(world, "bee", NULL);
    run_ticks(world, 1);
    for (int i = 0; i < 100; i++) vn_spawn(world, "ant", NULL);
    int counts[3] = {0};
    int batches = 0;
    VN_EACH_BATCH(world, batch, .prefab = NULL) {
        assert_true(batches < COUNT_OF(counts));
        counts[batches++] = batch.count;
    }
    assert_memory_equal(counts, ((int[]){100, 1, 0}), sizeof counts);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            random_changes_agree_with_a_model_and_any_old_snapshot_restores_without_allocating),
        cmocka_unit_test(each_allocation_can_fail_and_loses_nothing),
        cmocka_unit_test(pointers_outlive_any_spawn),
        cmocka_unit_test(a_small_table_that_grows_keeps_its_place_and_its_order),
        cmocka_unit_test(kinds_that_have_gone_take_no_memory_and_do_not_count),
        cmocka_unit_test(a_large_component_takes_memory_in_proportion),
        cmocka_unit_test(under_the_first_rules_tables_stay_in_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
