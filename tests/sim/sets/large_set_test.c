// Holds sets over several pages and tables against a model that looks at every entity each time.
#include "replay/fixture.h"

enum { CROWD = 2600, MAX_MEMBERS = 2 * CROWD, SETS = 4 };

typedef struct member {
    vn_entity entity;
    float values[3];
    bool left;
} member;

typedef struct model {
    member members[MAX_MEMBERS]; // oldest first
    int count;
} model;

typedef struct trial {
    vn_world *world;
    uint64_t random;
    vn_entity_set *sets[SETS];
    model now[SETS], kept[SETS], next;
    int16_t was[MAX_MEMBERS], is[MAX_MEMBERS]; // by slot: a place in a model plus one
    unsigned char snapshot[4 << 20];
} trial;

enum { BY_BOUNTY, BY_POSITION, BY_DEFENSE, BY_BOTH };

static bool read_member(const vn_world *world, int set, member *m) {
    const Bounty *bounty = vn_get(world, m->entity, Bounty);
    vn_vec3 at = vn_position(world, m->entity);
    float defense = vn_defense(world, m->entity);
    if (set == BY_DEFENSE) m->values[0] = defense;
    if (bounty && (set == BY_BOUNTY || set == BY_BOTH)) m->values[0] = (float)bounty->points;
    if (set == BY_POSITION || set == BY_BOTH) m->values[1] = at.x, m->values[2] = at.y;
    return set == BY_POSITION  ? true
           : set == BY_DEFENSE ? defense >= 0
           : set == BY_BOUNTY  ? bounty != NULL
                               : bounty && at.x < 2;
}

static void take_next(vn_entities *list, vn_entity expected) {
    assert_true(list->count-- > 0);
    assert_int_equal(*list->items++, expected);
}

static const member *find(const model *in, const int16_t *places, vn_entity entity) {
    int place = places[(uint32_t)entity];
    return place && in->members[place - 1].entity == entity ? &in->members[place - 1] : NULL;
}

static void index_by_slot(const model *of, int16_t *places) {
    memset(places, 0, MAX_MEMBERS * sizeof *places);
    for (int i = 0; i < of->count; i++) places[(uint32_t)of->members[i].entity] = (int16_t)(i + 1);
}

static void check_values(vn_entity_set *set, int kind, const member *m) {
    const Bounty *bounty = vn_entity_set_get(set, m->entity, Bounty);
    const vn_vec3 *at = vn_entity_set_value(set, m->entity, vn_builtin("position"));
    const float *defense = vn_entity_set_value(set, m->entity, vn_builtin("defense"));
    assert_true(kind == BY_POSITION || m->values[0] == (bounty ? (float)bounty->points : *defense));
    if (kind == BY_POSITION || kind == BY_BOTH)
        assert_true(at->x == m->values[1] && at->y == m->values[2]);
}

static void check(trial *t, int set) {
    model *old = &t->now[set], *next = &t->next;
    next->count = 0;
    VN_EACH(t->world, entity, .prefab = NULL) {
        next->members[next->count] = (member){entity};
        next->count += read_member(t->world, set, &next->members[next->count]);
    }
    index_by_slot(old, t->was);
    index_by_slot(next, t->is);
    vn_changes changes = vn_entity_set_apply(t->sets[set]);
    assert_ok(changes.result);
    for (const member *m = next->members; m < next->members + next->count; m++) {
        const member *before = find(old, t->was, m->entity);
        take_next(&changes.members, m->entity);
        if (!before) take_next(&changes.added, m->entity);
        if (before && (before->left || before->values[0] != m->values[0] ||
                       before->values[1] != m->values[1] || before->values[2] != m->values[2]))
            take_next(&changes.changed, m->entity);
        if (random_below(&t->random, 16) == 0) check_values(t->sets[set], set, m);
    }
    for (const member *m = old->members; m < old->members + old->count; m++) {
        if (find(next, t->is, m->entity)) continue;
        take_next(&changes.removed, m->entity);
        const vn_type *type = set == BY_BOUNTY
                                  ? VN_TYPE(Bounty)
                                  : vn_builtin(set == BY_DEFENSE ? "defense" : "position");
        assert_non_null(vn_entity_set_value(t->sets[set], m->entity, type));
    }
    assert_int_equal(changes.members.count | changes.added.count | changes.changed.count |
                         changes.removed.count,
                     0);
    *old = *next;
}

static void spawn(trial *t) {
    vn_entity entity = vn_spawn(t->world, NULL, NULL);
    if (random_below(&t->random, 8)) vn_add(t->world, entity, Bounty);
}

static void lose_bounty(trial *t, vn_entity entity) {
    if (!vn_get(t->world, entity, Bounty)) return;
    assert_ok(vn_remove(t->world, entity, Bounty));
    for (int set = BY_BOUNTY; set <= BY_BOTH; set += BY_BOTH) {
        for (int i = 0; i < t->now[set].count; i++)
            t->now[set].members[i].left |= t->now[set].members[i].entity == entity;
    }
}

static void edit(trial *t) {
    const model *all = &t->now[BY_POSITION];
    // Half of the edits go to the youngest few, so that the same ones are edited again.
    uint32_t among = random_below(&t->random, 2) ? 8 : (uint32_t)all->count;
    vn_entity entity = all->members[all->count - 1 - (int)random_below(&t->random, among)].entity;
    uint32_t value = random_below(&t->random, 3);
    if (!vn_alive(t->world, entity)) return;
    switch (random_below(&t->random, 8)) {
    case 0: spawn(t); break;
    case 1: assert_ok(vn_destroy(t->world, entity)); break;
    case 2: lose_bounty(t, entity); break;
    case 3:
    case 4: vn_add(t->world, entity, Bounty)->points = (int32_t)value; break;
    case 5: assert_ok(vn_set_position(t->world, entity, vn_xy((float)value, -0.0f))); break;
    case 6: assert_ok(vn_set_defense(t->world, entity, value ? (float)value : VN_UNSET)); break;
    default: assert_ok(vn_set_velocity(t->world, entity, vn_xy(0, value == 1))); break;
    }
}

static void keep(trial *t) {
    assert_ok(vn_snapshot(t->world, t->snapshot, sizeof t->snapshot));
    memcpy(t->kept, t->now, sizeof t->now);
}

static void step(trial *t) {
    uint32_t choice = random_below(&t->random, 40);
    if (choice == 0) keep(t);
    if (choice == 1) {
        assert_ok(vn_restore(t->world, t->snapshot, sizeof t->snapshot));
        memcpy(t->now, t->kept, sizeof t->now);
    }
    for (uint32_t edits = random_below(&t->random, choice == 2 ? 1500 : 12); edits > 0; edits--)
        edit(t);
    if (choice % 2) assert_ok(vn_tick(t->world, NULL));
    for (int set = 0; set < SETS; set++) {
        if (random_below(&t->random, 3)) check(t, set);
    }
}

static void large_sets_agree_with_a_model(void **state) {
    const vn_type *position = vn_builtin("position");
    const vn_entity_set_desc descs[SETS] = {
        {"bounty", {VN_TYPE(Bounty)}},
        {"position", {position}},
        {"defense", {vn_builtin("defense")}},
        {"both", {position, VN_TYPE(Bounty)}, {position, .is = VN_LESS, .value = 2}},
    };
    for (uint64_t seed = 1; seed <= 3; seed++) {
        trial *t = test_calloc(1, sizeof *t);
        vn_world_desc desc = desc_of(*state, NULL);
        desc.types = arena_types();
        t->world = vn_world_create(&desc);
        t->random = seed << 32;
        for (int i = 0; i < CROWD; i++) spawn(t);
        for (int set = 0; set < SETS; set++) {
            t->sets[set] = vn_entity_set_create(t->world, &descs[set]);
            check(t, set);
        }
        keep(t);
        for (int i = 0; i < 150; i++) step(t);
        vn_world_free(t->world);
        test_free(t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(large_sets_agree_with_a_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
