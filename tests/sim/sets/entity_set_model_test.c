// Holds a named set against a plain model, through random edits and rollbacks, and checks that an
// observer's reports always add up to the truth.
#include "replay/fixture.h"

enum { STEPS = 600 };

typedef struct creature {
    vn_entity handle;
    bool alive, has_bounty, left, is_member;
    int32_t points, reported;
} creature;

typedef struct model {
    creature creatures[STEPS]; // oldest first
    int count;
    int32_t threshold;
} model;

typedef struct trial {
    vn_world *world;
    vn_entity_set *named, *observer;
    model now, kept;
    unsigned char snapshot[1 << 16];
    creature mirror[STEPS]; // what the observer has been told
    int mirror_count;
} trial;

static void take_next(vn_entities *list, vn_entity expected) {
    assert_true(list->count-- > 0);
    assert_int_equal(*list->items++, expected);
}

static void check_named(trial *t) {
    vn_changes changes = vn_entity_set_apply(t->named);
    for (creature *c = t->now.creatures; c < t->now.creatures + t->now.count; c++) {
        bool matches = c->alive && c->has_bounty && c->points >= t->now.threshold;
        bool changed = c->left || c->points != c->reported;
        if (matches) take_next(&changes.members, c->handle);
        if (matches && !c->is_member) take_next(&changes.added, c->handle);
        if (matches && c->is_member && changed) take_next(&changes.changed, c->handle);
        if (!matches && c->is_member) take_next(&changes.removed, c->handle);
        const Bounty *value = vn_entity_set_get(t->named, c->handle, Bounty);
        assert_int_equal(value ? value->points : -1, matches || c->is_member ? c->points : -1);
        c->is_member = matches;
        c->reported = c->points;
        c->left = false;
    }
    assert_int_equal(changes.members.count | changes.added.count | changes.changed.count |
                         changes.removed.count,
                     0);
}

static creature *mirrored(trial *t, vn_entity handle) {
    int i = 0;
    while (i < t->mirror_count - 1 && t->mirror[i].handle != handle) i++;
    assert_int_equal(t->mirror[i].handle, handle);
    return &t->mirror[i];
}

static void note_points(trial *t, vn_entities list) {
    for (int i = 0; i < list.count; i++) {
        mirrored(t, list.items[i])->points =
            vn_entity_set_get(t->observer, list.items[i], Bounty)->points;
    }
}

static void check_observer(trial *t) {
    vn_changes changes = vn_entity_set_apply(t->observer);
    for (int i = 0; i < changes.removed.count; i++) {
        creature *gone = mirrored(t, changes.removed.items[i]);
        *gone = t->mirror[--t->mirror_count];
    }
    for (int i = 0; i < changes.added.count; i++) {
        t->mirror[t->mirror_count++].handle = changes.added.items[i];
    }
    note_points(t, changes.added);
    note_points(t, changes.changed);
    int count = 0;
    for (const creature *c = t->now.creatures; c < t->now.creatures + t->now.count; c++) {
        if (!c->alive || !c->has_bounty) continue;
        assert_int_equal(mirrored(t, c->handle)->points, c->points);
        count++;
    }
    assert_int_equal(t->mirror_count, count);
}

static void edit(trial *t, uint64_t *random) {
    uint32_t choice = random_below(random, 8);
    if (choice < 2 || t->now.count == 0) {
        t->now.creatures[t->now.count++] = (creature){vn_spawn(t->world, NULL, NULL), true};
        return;
    }
    creature *c = &t->now.creatures[random_below(random, (uint32_t)t->now.count)];
    if (!c->alive) return;
    if (choice == 2) assert_ok(vn_destroy(t->world, c->handle));
    if (choice == 3) assert_ok(vn_remove(t->world, c->handle, Bounty));
    c->alive = choice != 2;
    c->left |= choice == 3 && c->has_bounty;
    if (choice >= 3) c->has_bounty = choice > 3;
    if (choice > 3)
        vn_add(t->world, c->handle, Bounty)->points = c->points = (int32_t)random_below(random, 6);
}

static void keep(trial *t) {
    assert_ok(vn_snapshot(t->world, t->snapshot, sizeof t->snapshot));
    t->kept = t->now;
}

static void step(trial *t, uint64_t *random) {
    switch (random_below(random, 40)) {
    case 0: keep(t); break;
    case 1:
        assert_ok(vn_restore(t->world, t->snapshot, sizeof t->snapshot));
        t->now = t->kept;
        break;
    case 2:
        t->now.threshold = (int32_t)random_below(random, 5);
        assert_ok(
            vn_entity_set_filter(t->named, &(vn_field_filter){VN_TYPE(Bounty), .is = VN_AT_LEAST,
                                                              .value = t->now.threshold}));
        break;
    case 3: copy_world(t->world, t->world); break;
    case 4:
    case 5: assert_ok(vn_tick(t->world, NULL)); break;
    case 6:
    case 7: check_named(t); break;
    case 8: check_observer(t); break;
    default: edit(t, random); break;
    }
}

static void sets_agree_with_a_model(void **state) {
    fixture *f = *state;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        uint64_t random = seed << 32;
        trial *t = test_calloc(1, sizeof *t);
        vn_world_desc desc = desc_of(f, NULL);
        desc.types = arena_types();
        t->world = vn_world_create(&desc);
        t->named = vn_entity_set_create(t->world, &(vn_entity_set_desc){"rich", {VN_TYPE(Bounty)}});
        t->observer =
            vn_entity_set_create(t->world, &(vn_entity_set_desc){NULL, {VN_TYPE(Bounty)}});
        keep(t);
        for (int i = 0; i < STEPS; i++) step(t, &random);
        vn_world_free(t->world);
        test_free(t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(sets_agree_with_a_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
