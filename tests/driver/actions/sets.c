// Entity sets: the named ones of game.c, and others that last for one action.
#include "driver/action.h"

enum { VISITED = 12 };

static const char *const set_names[] = {"armour", "health", "cargo"};

static void note_values(vn_world *world, vn_entity_set *set, vn_entity entity) {
    const vn_type *types[] = {vn_builtin("defense"), vn_builtin("velocity"), VN_TYPE(Health),
                              VN_TYPE(Cargo)};
    for (int i = 0; i < COUNT_OF(types); i++) {
        note_fields(world, types[i], vn_entity_set_value(set, entity, types[i]));
    }
}

// The visits go over a copy, because one of them may apply the set again.
static void apply_and_visit(vn_world *world, vn_entity_set *set) {
    vn_changes changes = vn_entity_set_apply(set);
    TRY(changes.result);
    const vn_entities lists[] = {changes.removed, changes.added, changes.changed, changes.members};
    vn_entity copy[VISITED];
    int count = 0;
    for (int i = 0; i < COUNT_OF(lists); i++) {
        NOTE(lists[i].count);
        note(world, "a set's list", lists[i].items, (size_t)lists[i].count * sizeof(vn_entity));
        for (int at = 0; at < lists[i].count && at < VISITED / COUNT_OF(lists); at++) {
            copy[count++] = lists[i].items[at];
        }
    }
    for (int i = 0; i < count; i++) {
        note_values(world, set, copy[i]);
        visit(world, copy[i]);
    }
}

static vn_entity_set *draw_set(vn_world *world) {
    return vn_entity_set_find(world, DRAW_FROM(set_names));
}

ACTION(apply_set, 8, CHANGES) { apply_and_visit(world, draw_set(world)); }
ACTION(read_set, 2, READS) { note_values(world, draw_set(world), a->entity); }

ACTION(filter_set, 2, CHANGES) {
    const vn_type *cargo = VN_TYPE(Cargo);
    const char *field = cargo->fields[draw(world, (int)cargo->field_count)].name;
    const vn_field_filter filters[COUNT_OF(set_names)] = {
        {vn_builtin("defense"), .value = a->optional},
        {vn_builtin("velocity"), .value = a->number, .item = a->flag},
        {cargo, field, .value = a->player, .entity = a->other},
    };
    int which = draw(world, COUNT_OF(set_names));
    vn_field_filter filter = filters[which];
    filter.is = (vn_comparison)draw(world, VN_AT_LEAST + 1);
    vn_entity_set *set = vn_entity_set_find(world, set_names[which]);
    TRY(vn_entity_set_filter(set, draw(world, 3) ? &filter : NULL));
}

ACTION(watch_one_entity, 2, CHANGES) {
    TRY(vn_entity_set_watch(draw_set(world), a->ticks < 10 ? a->entity : VN_NONE));
}

static void use_a_new_set(vn_world *world, const char *name, const arguments *a) {
    vn_entity_set_desc desc = {name, {a->flag ? VN_TYPE(Health) : a->component}};
    vn_entity_set *set = vn_entity_set_create(world, &desc);
    NOTE(set != NULL);
    if (!set) return;
    apply_and_visit(world, set);
    apply_and_visit(world, set);
    TRY(vn_entity_set_free(set));
}

ACTION(use_an_observer, 2, READS) { use_a_new_set(world, NULL, a); }
ACTION(use_a_named_set, 2, CHANGES) { use_a_new_set(world, "passing", a); }
