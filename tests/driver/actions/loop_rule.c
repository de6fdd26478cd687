// A loop visits an entity once if it matches throughout, from the loop's start to its turn. All
// runs could break that rule alike, so these hold it against a list that is kept the slow way.
#include "driver/action.h"

enum { MOST_MATCHES = 2048, CHANGES_A_LOOP = 6 };

typedef struct waiting {
    vn_entity entities[MOST_MATCHES]; // oldest first; VN_NONE for those that are struck off
    int count;
} waiting;

static bool list_matches(vn_world *world, const vn_query *query, waiting *list) {
    if (vn_count(world, query) > MOST_MATCHES) return false;
    list->count = 0;
    vn_cursor cursor = vn_begin(world, query);
    for (vn_entity entity; (entity = vn_next(&cursor)) != VN_NONE;) {
        list->entities[list->count++] = entity;
    }
    return true;
}

static bool strike_off(waiting *list, vn_entity entity) {
    for (int i = 0; i < list->count; i++) {
        if (list->entities[i] != entity) continue;
        list->entities[i] = VN_NONE;
        return true;
    }
    return false;
}

static vn_entity oldest_of(const waiting *list) {
    for (int i = 0; i < list->count; i++) {
        if (list->entities[i]) return list->entities[i];
    }
    return VN_NONE;
}

// Changes one term for one entity, so that nothing can stop matching and start again unseen.
static void change_a_term(vn_world *world, const vn_query *query, vn_entity entity, waiting *list) {
    arguments a = draw_arguments(world, VN_NONE);
    a.entity = entity;
    vn_query term = {0};
    switch (draw(world, 7)) {
    case 0: term.with[0] = query->with[0] ? query->with[0] : a.component; break;
    case 1: term.without[1] = query->without[1] ? query->without[1] : a.component; break;
    case 2: term.team = query->team; break;
    case 3: term.part_of = query->part_of ? query->part_of : a.other; break;
    case 4: term.with[0] = a.component; break;
    case 5: NOTE(vn_spawn_by_name(world, vn_prefab(world, entity), NULL)); break;
    default: NOTE(a.ticks < 8 ? vn_destroy(world, entity) : VN_OK); break;
    }
    set_matching(world, &term, &a, a.flag);

    waiting now = {0};
    EXPECT(list_matches(world, query, &now));
    for (int i = 0; i < list->count; i++) {
        if (list->entities[i] && !strike_off(&now, list->entities[i])) list->entities[i] = VN_NONE;
    }
}

static void change_an_entity(vn_world *world, const vn_query *query, waiting *list) {
    vn_entity entity = draw_arguments(world, VN_NONE).entity;
    for (int i = 0; i < 3; i++) change_a_term(world, query, entity, list);
}

ACTION(check_the_loop_rule, 3, CHANGES) {
    waiting list;
    if (!list_matches(world, &a->query, &list)) return;
    int changes = CHANGES_A_LOOP;
    vn_cursor cursor = vn_begin(world, &a->query);
    for (vn_entity entity; (entity = vn_next(&cursor)) != VN_NONE;) {
        if (!EXPECT(entity == oldest_of(&list))) return;
        strike_off(&list, entity);
        if (changes-- > 0) change_an_entity(world, &a->query, &list);
    }
    EXPECT(oldest_of(&list) == VN_NONE);
}

// All changes come after the first batch, so that they do not depend on which one that is.
ACTION(check_the_rule_in_batches, 3, CHANGES) {
    waiting list;
    if (!list_matches(world, &a->query, &list)) return;
    int changes = CHANGES_A_LOOP;
    vn_cursor cursor = vn_begin(world, &a->query);
    for (vn_batch batch; vn_next_batch(&cursor, &batch);) {
        for (int i = 0; i < batch.count; i++) EXPECT(strike_off(&list, vn_batch_entity(&batch, i)));
        for (; changes > 0; changes--) change_an_entity(world, &a->query, &list);
    }
    EXPECT(oldest_of(&list) == VN_NONE);
}
