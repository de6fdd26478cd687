// Loops over entities, with bodies that change which entities match.
#include "driver/action.h"

#include <string.h>

static void give_type(vn_world *world, const vn_type *type, bool given, const arguments *a) {
    static const struct {
        const char *key;
        vn_result (*set)(vn_world *, vn_entity, float);
    } properties[] = {{"defense", vn_set_defense},
                      {"attack", vn_set_attack},
                      {"radius", vn_set_radius},
                      {"max_speed", vn_set_max_speed}};
    for (int i = 0; i < COUNT_OF(properties); i++) {
        if (strcmp(type->name, properties[i].key) != 0) continue;
        NOTE(properties[i].set(world, a->entity, given ? 2 : VN_UNSET));
    }
    if (vn_builtin(type->name)) return;
    if (given) NOTE(vn_add_component(world, a->entity, type) != NULL);
    if (!given) NOTE(vn_remove_component(world, a->entity, type));
}

void set_matching(vn_world *world, const vn_query *query, const arguments *a, bool matches) {
    if (query->with[0]) give_type(world, query->with[0], matches, a);
    if (query->without[1]) give_type(world, query->without[1], !matches, a);
    if (query->team) NOTE(vn_set_team(world, a->entity, matches ? query->team : a->team));
    if (query->part_of && matches) NOTE(vn_attach(world, a->entity, query->part_of, NULL, NULL));
    if (query->part_of && !matches) NOTE(vn_detach(world, a->entity));
}

static void change_matching(vn_world *world, const vn_query *query, vn_entity visited) {
    arguments a = draw_arguments(world, visited);
    set_matching(world, query, &a, a.flag);
    if (draw(world, 2)) set_matching(world, query, &a, !a.flag);
}

ACTION(loop, 14, READS) {
    int changes = a->flag && may(world, CHANGES) ? 3 : 0;
    int left = draw(world, 3) ? INT32_MAX : draw(world, 6);
    vn_cursor cursor = vn_begin(world, &a->query);
    if (changes && draw(world, 4) == 0) change_matching(world, &a->query, VN_NONE);
    for (vn_entity entity; left-- > 0 && (entity = vn_next(&cursor)) != VN_NONE;) {
        visit(world, entity);
        if (changes == 0 || draw(world, 2)) continue;
        change_matching(world, &a->query, entity);
        changes--;
    }
}

// The engine keeps the lists of only a few queries, so these push out that of the outer loop.
ACTION(loop_around_many, 2, READS) {
    static const char *const keys[] = {"mass", "inertia", "friction", "grace", "tint", "scale"};
    int visits = 0;
    VN_EACH(world, entity, .with = {a->component}, .without = {VN_TYPE(Crowd)}) {
        visit(world, entity);
        if (visits++ != a->player) continue;
        for (int i = 0; i < 3 * COUNT_OF(keys); i++) {
            const vn_type *type = vn_builtin(keys[i / 3]);
            const char *team = (const char *[]){NULL, "red", "blue"}[i % 3];
            NOTE(vn_first(world, &(vn_query){{type}, {VN_TYPE(Crowd)}, .team = team}));
        }
    }
}

// Two cursors that take turns, so that neither loop is inside the other.
ACTION(interleave_loops, 2, READS) {
    arguments second = draw_arguments(world, VN_NONE);
    vn_cursor cursors[] = {vn_begin(world, &a->query), vn_begin(world, &second.query)};
    for (int turn = 0; turn < a->ticks; turn++) visit(world, vn_next(&DRAW_FROM(cursors)));
}

ACTION(count, 4, READS) {
    NOTE(vn_count(world, a->flag ? &a->query : NULL));
    NOTE(vn_first(world, &a->query));
}
