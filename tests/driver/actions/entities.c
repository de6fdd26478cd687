// Making, finding and ending entities.
#include "driver/action.h"

static void remember(vn_world *world, vn_entity entity) {
    NOTE(entity);
    DRAW_FROM(vn_state(world, Memory)->entities) = entity;
}

static vn_spawn_desc spawn_desc_of(const arguments *a) {
    vn_spawn_desc desc = {a->point, a->angles.z, .player = a->player};
    if (a->flag) desc.velocity = a->vector;
    if (a->ticks < 10) desc.source = a->entity;
    return desc;
}

ACTION(spawn, 10, CHANGES) {
    vn_spawn_desc desc = spawn_desc_of(a);
    remember(world, vn_spawn(world, a->prefab, draw(world, 8) ? &desc : NULL));
}

ACTION(spawn_alike, 2, CHANGES) {
    vn_spawn_desc desc = spawn_desc_of(a);
    remember(world, vn_spawn_by_name(world, vn_prefab(world, a->other), &desc));
}

// Enough of a kind to fill a kernel's vectors.
ACTION(spawn_many, 2, CHANGES) {
    for (int i = 0; i < a->ticks / 2; i++) NOTE(vn_spawn(world, "gnat", NULL));
}

ACTION(destroy, 4, CHANGES) {
    remember(world, a->entity);
    TRY(vn_destroy(world, a->entity));
    if (a->flag) describe(world, a->entity);
}

ACTION(strike, 4, CHANGES) { TRY(vn_strike(world, a->other, a->entity, a->number)); }
ACTION(find, 2, READS) { NOTE(vn_find(world, a->name)); }
