// Deaths: the event, the parts that go with it, and what `on_death` leaves behind.
#include "sim/life.h"

#include "sim/hierarchy.h"
#include "sim/modules.h"

void vni_kill(vn_world *world, vni_ref ref, vn_death_cause cause, vni_ref killer) {
    uint32_t slot = vni_ref_slot(ref);
    if (world->sets) vni_sets_leaving(world, ref, -1);
    const vn_thruster *thruster = vni_component(ref, VNI_THRUSTER);
    if (thruster && thruster->level > 0) vni_event_add(world, VN_EVENT_THRUSTER_OFF, ref);
    vni_event *death = vni_event_add(world, VN_EVENT_DEATH, ref);
    if (death) death->event.cause = cause;
    vni_event_blame(world, death, killer);

    if (cause == VN_DEATH_DAMAGE && vni_lane(ref, VNI_DEATH_SPAWN).u) {
        vni_keyed bequest = {vni_serial_at(ref.table, ref.row), slot};
        vni_fed(world, VNI_PUSH(vni_allocator_of(world), &world->bequests, bequest));
    }
    if (vni_lane(ref, VNI_ROOT_LINK).u) vni_unlink(world, ref);
    vni_store_kill(&world->store, slot);
    world->corpses.items[world->corpses.count++] = slot; // each spawn makes room for this
    world->globals->deaths++;
}

static void spawn_bequests(vn_world *world) {
    if (!vni_fed(world, vni_sort_list(&world->bequests, vni_allocator_of(world)))) {
        world->bequests.count = 0;
    }
    for (uint32_t i = 0; i < world->bequests.count; i++) {
        vni_ref dead = vni_ref_of(&world->store, (uint32_t)world->bequests.items[i].value);
        const vni_prefab *heir =
            vni_content_prefab(world->content, vni_lane(dead, VNI_DEATH_SPAWN).u);
        vn_spawn_desc desc = {.position = vni_lanes3(dead, VNI_POSITION)};
        for (int32_t left = vni_lane(dead, VNI_DEATH_COUNT).i; heir && left > 0; left--) {
            if (!vni_spawn(world, heir, &desc)) break;
        }
    }
    world->bequests.count = 0;
}

// The parts join the list as they die, so this reaches any depth.
static void kill_parts_of_corpses(vn_world *world) {
    for (; world->buried < world->corpses.count; world->buried++) {
        vni_ref corpse = vni_ref_of(&world->store, world->corpses.items[world->buried]);
        for (vni_ref part; (part = vni_linked(world, corpse, VNI_FIRST_PART_LINK)).table;) {
            vni_kill(world, part, VN_DEATH_PARENT, (vni_ref){0});
        }
    }
}

void vni_bury(vn_world *world) {
    kill_parts_of_corpses(world);
    if (world->bequests.count) {
        spawn_bequests(world);
        kill_parts_of_corpses(world); // a spawn that ran out of memory leaves one
    }
    if (!world->ticking) vni_release_corpses(world);
}

void vni_release_corpses(vn_world *world) {
    for (uint32_t i = 0; i < world->corpses.count; i++) {
        vni_store_release(&world->store, world->corpses.items[i]);
    }
    world->corpses.count = world->buried = 0;
}

void vni_doom(vn_world *world, vni_ref ref, vn_death_cause cause) {
    vni_keyed doom = {vni_serial_at(ref.table, ref.row), (uint64_t)cause << 32 | vni_ref_slot(ref)};
    vni_fed(world, VNI_PUSH(vni_allocator_of(world), &world->doomed, doom));
}

void vni_kill_doomed(vn_world *world) {
    vni_fed(world, vni_sort_list(&world->doomed, vni_allocator_of(world)));
    for (uint32_t i = 0; i < world->doomed.count; i++) {
        uint64_t doom = world->doomed.items[i].value;
        vni_ref ref = vni_living(&world->store, vni_handle(&world->store, (uint32_t)doom));
        if (ref.table) vni_kill(world, ref, (vn_death_cause)(doom >> 32), (vni_ref){0});
    }
    world->doomed.count = 0;
}

vn_result vn_destroy(vn_world *world, vn_entity entity) {
    vni_ref ref = vni_living(&world->store, entity);
    if (!ref.table) return VN_ERROR_DEAD;
    vni_kill(world, ref, VN_DEATH_DESTROYED, (vni_ref){0});
    vni_bury(world);
    return VN_OK;
}
