#include "driver/action.h"

ACTION(attach, 5, CHANGES) {
    vn_mount mount = {a->vector, a->angles};
    TRY(vn_attach(world, a->entity, a->other, a->name, a->flag ? &mount : NULL));
}

// Few entities are parts, so a root stands for its first.
static vn_entity part_of(const vn_world *world, vn_entity entity) {
    vn_entity part = entity ? vn_first(world, &(vn_query){.part_of = entity}) : VN_NONE;
    return part && !vn_parent(world, entity) ? part : entity;
}

ACTION(detach, 4, CHANGES) { TRY(vn_detach(world, part_of(world, a->entity))); }
ACTION(swap, 4, CHANGES) { NOTE(vn_swap(world, part_of(world, a->entity), a->prefab)); }
ACTION(swap_by_name, 2, CHANGES) {
    NOTE(vn_swap_by_name(world, part_of(world, a->entity), vn_name_of(a->prefab)));
}
ACTION(find_part, 2, READS) { NOTE(vn_part(world, vn_root(world, a->entity), a->name)); }
ACTION(set_player, 2, CHANGES) { TRY(vn_set_player(world, a->entity, a->player)); }
ACTION(drive, 4, CHANGES) { TRY(vn_drive(world, a->entity, a->control, a->amount / 20)); }
