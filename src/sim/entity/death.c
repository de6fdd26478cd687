// Deaths: the event, the parts that go with it, its blast, and what `on_death` leaves behind.
#include "sim/entity/death.h"

#include "sim/blows/blow.h"
#include "sim/entity/spawn.h"
#include "sim/events/event.h"
#include "sim/parts/hierarchy.h"
#include "sim/world.h"

// A body that ages away goes quietly, unless its age was a fuse.
static bool is_violent(vni_ref ref, vn_death_cause cause) {
    return cause == VN_DEATH_DAMAGE || cause == VN_DEATH_SPENT || cause == VN_DEATH_WALL ||
           (cause == VN_DEATH_AGE && vni_table_has(ref.table, VNI_EXPLODE));
}

void vni_kill(vn_world *world, vni_ref ref, vn_death_cause cause, vni_ref killer) {
    VNI_ASSERT(vni_row_lives(ref.table, ref.row) &&
               world->dead_slots.count < world->dead_slots.capacity);
    vni_prefetch_event(ref);
    uint32_t slot = vni_ref_slot(ref);
    vni_note_removing(world, ref, VNI_WHOLE_ENTITY);
    vni_event *death = vni_event_add(world, VN_EVENT_DEATH, ref);
    if (death) {
        death->event.cause = cause;
        death->violent = is_violent(ref, cause);
    }
    if (killer.table) vni_event_set_other(world, death, killer);

    if (cause == VN_DEATH_DAMAGE && vni_lane(ref, VNI_DEATH_SPAWN).u) {
        vni_keyed death_spawn = {vni_serial_at(ref.table, ref.row), slot};
        vni_check_alloc(world,
                        VNI_PUSH(vni_allocator_of(world), &world->death_spawns, death_spawn));
    }
    if (vni_table_has(ref.table, VNI_EXPLODE) && is_violent(ref, cause))
        vni_prime_blast(world, ref);
    if (vni_lane(ref, VNI_ROOT_LINK).u) vni_unlink_part(world, ref);
    vni_store_kill(&world->store, slot);
    world->dead_slots.items[world->dead_slots.count++] = slot; // each spawn makes room for this
    world->globals->deaths++;
}

static void run_death_spawns(vn_world *world) {
    if (!vni_check_alloc(world, vni_sort_list(&world->death_spawns, vni_allocator_of(world)))) {
        world->death_spawns.count = 0;
    }
    for (uint32_t i = 0; i < world->death_spawns.count; i++) {
        vni_ref dead = vni_ref_of(&world->store, (uint32_t)world->death_spawns.items[i].value);
        const vni_prefab *prefab =
            vni_content_prefab(world->content, vni_lane(dead, VNI_DEATH_SPAWN).u);
        vn_spawn_desc desc = {.position = vni_lanes3(dead, VNI_POSITION)};
        for (int32_t left = vni_lane(dead, VNI_DEATH_COUNT).i; prefab && left > 0; left--) {
            if (!vni_spawn(world, prefab, &desc)) break;
        }
    }
    world->death_spawns.count = 0;
}

// The parts join the list as they die, so this reaches any depth.
static void kill_parts_of_the_dead(vn_world *world) {
    for (; world->finished_deaths < world->dead_slots.count; world->finished_deaths++) {
        vni_ref dead = vni_ref_of(&world->store, world->dead_slots.items[world->finished_deaths]);
        for (vni_ref part; (part = vni_linked(world, dead, VNI_FIRST_PART_LINK)).table;) {
            vni_kill(world, part, VN_DEATH_PARENT, (vni_ref){0});
        }
    }
}

void vni_finish_deaths(vn_world *world) {
    if (world->blows->blasts.count) {
        kill_parts_of_the_dead(world); // so that no blast strikes them
        vni_set_off_blasts(world);
    }
    kill_parts_of_the_dead(world);
    if (world->death_spawns.count) {
        run_death_spawns(world);
        kill_parts_of_the_dead(world); // a spawn that ran out of memory leaves one
    }
    if (!world->ticking) vni_free_dead_slots(world);
}

void vni_free_dead_slots(vn_world *world) {
    for (uint32_t i = 0; i < world->dead_slots.count; i++) {
        vni_store_release(&world->store, world->dead_slots.items[i]);
    }
    world->dead_slots.count = world->finished_deaths = 0;
}

void vni_defer_death(vn_world *world, vni_ref ref, vn_death_cause cause) {
    vni_keyed pending = {vni_serial_at(ref.table, ref.row),
                         (uint64_t)cause << 32 | vni_ref_slot(ref)};
    vni_check_alloc(world, VNI_PUSH(vni_allocator_of(world), &world->pending_deaths, pending));
}

void vni_kill_pending(vn_world *world) {
    vni_check_alloc(world, vni_sort_list(&world->pending_deaths, vni_allocator_of(world)));
    for (uint32_t i = 0; i < world->pending_deaths.count; i++) {
        uint64_t pending = world->pending_deaths.items[i].value;
        vni_ref ref = vni_living(&world->store, vni_handle(&world->store, (uint32_t)pending));
        if (ref.table) vni_kill(world, ref, (vn_death_cause)(pending >> 32), (vni_ref){0});
    }
    world->pending_deaths.count = 0;
}

vn_result vn_destroy(vn_world *world, vn_entity entity) {
    vni_ref ref = vni_living(&world->store, entity);
    if (!ref.table) return VN_ERROR_DEAD;
    vni_kill(world, ref, VN_DEATH_DESTROYED, (vni_ref){0});
    vni_finish_deaths(world);
    return VN_OK;
}
