// Spawning: a prefab becomes a prototype row once, and each spawn is a copy with its own draws.
#include "sim/entity/spawn.h"

#include "base/exact.h"
#include "base/log.h"
#include "ecs/field.h"
#include "sim/colliders/collider.h"
#include "sim/entity/death.h"
#include "sim/entity/deferred.h"
#include "sim/entity/spawn_limits.h"
#include "sim/limits.h"
#include "sim/parts/hierarchy.h"
#include "sim/world.h"

typedef struct prototype {
    vni_row row;
    vni_component_set components;
    const void **values; // of its components, in the order of their ids
    uint32_t table_id;   // where the last one went, and most likely the next
    bool has_collider;
} prototype;

struct vni_spawn_cache {
    uint64_t serial; // of the world when they were made: a reload voids them
    vni_arena memory;
    prototype **by_prefab; // two each, the second with `behaves`; last, those of a bare entity
};

static void free_cache(vn_world *world) { vni_arena_free(&world->spawn_cache->memory); }

const vni_feature vni_spawn_cache_feature = {.data_size = sizeof(struct vni_spawn_cache),
                                             .free = free_cache};

static prototype *make_prototype(vn_world *world, const vni_prefab *prefab, bool behaves) {
    vni_arena *memory = &world->spawn_cache->memory;
    prototype *made = vni_arena_alloc(memory, 1, sizeof *made);
    const void **values = vni_arena_alloc(memory, prefab->value_count + 1, sizeof *values);
    if (!made || !values) return NULL;
    *made = (prototype){.row = vni_blank_row, .values = values, .table_id = VNI_MISSING};
    vni_cell *lanes = made->row.lanes;
    for (uint32_t i = 0; i < prefab->value_count; i++) {
        const vni_property *property = vni_property_of(prefab->values[i].type);
        if (property) memcpy(&lanes[property->lane], prefab->values[i].bytes, property->type.size);
    }
    for (int id = 0; id < world->store.type_count; id++) {
        const void *value = vni_prefab_value(prefab, world->store.types[id]);
        if (!value && behaves && id == VNI_BEHAVIOR)
            value = vni_arena_alloc(memory, 1, world->store.types[id]->size);
        if (!value && behaves && id == VNI_BEHAVIOR) return NULL;
        if (!value) continue;
        made->components = vni_components_with(made->components, id);
        *values++ = value;
    }
    made->has_collider = vni_prefab_value(prefab, &vni_property_at(VNI_COLLIDER)->type) != NULL;
    lanes[VNI_DEFINITION].u = prefab->id;
    lanes[VNI_PREFAB].u = prefab->prefab;
    lanes[VNI_NAME].u = prefab->name;
    lanes[VNI_PART_NAME].u = prefab->part;
    return made;
}

static const vni_prefab bare;
static const vni_spawn_options plainly;

static prototype *prototype_for(vn_world *world, const vni_prefab *prefab, bool behaves) {
    const vn_content *content = world->content;
    struct vni_spawn_cache *cache = world->spawn_cache;
    if (cache->serial != world->serial || !cache->by_prefab) {
        free_cache(world);
        *cache = (struct vni_spawn_cache){world->serial, {world->store.allocator}};
        cache->by_prefab =
            vni_arena_alloc(&cache->memory, content->prefab_count + 1, 2 * sizeof(prototype *));
        if (!cache->by_prefab) return NULL;
    }
    size_t index = prefab == &bare ? content->prefab_count : (size_t)(prefab - content->prefabs);
    prototype **known = &cache->by_prefab[2 * index + behaves];
    if (!*known) *known = make_prototype(world, prefab, behaves);
    return *known;
}

void vni_draw_random(vn_world *world, const vni_random_range *range, void *value) {
    unsigned char *at = (unsigned char *)value + range->offset;
    bool vector = range->kind == VN_KIND_VEC3 || range->kind == VN_KIND_ANGLES;
    if (vector || range->kind == VN_KIND_F32) {
        for (size_t axis = 0; axis < (vector ? 3 : 1); axis++) {
            float number = range->low[axis];
            if (range->high[axis] != number) number = vn_random(world, number, range->high[axis]);
            memcpy(at + axis * sizeof number, &number, sizeof number);
        }
        return;
    }
    int32_t whole =
        vn_random_int(world, vni_floor_int(range->low[0]), vni_floor_int(range->high[0]));
    memcpy(at, &whole, range->kind == VN_KIND_U8 ? 1 : sizeof whole);
}

static void start_row(vn_world *world, const vni_prefab *prefab, vni_row *row) {
    for (uint32_t i = 0; i < prefab->random_range_count; i++) {
        const vni_property *property = vni_property_of(prefab->random_ranges[i].type);
        if (property)
            vni_draw_random(world, &prefab->random_ranges[i], &row->lanes[property->lane]);
    }
    for (int lane = VNI_ROTATION; lane < VNI_ROTATION + 3; lane++) {
        float angle = row->lanes[lane].f;
        if (angle < 0 || angle >= 360) row->lanes[lane].f = vni_wrap_degrees(angle);
    }
    row->lanes[VNI_BORN].u = world->globals->age_clock;
    row->lanes[VNI_TEAM] = row->lanes[VNI_OWN_TEAM];
}

static bool admit_collider(vn_world *world, vni_cell *lanes) {
    vni_collider_value collider;
    memcpy(&collider, &lanes[VNI_COLLIDER], sizeof collider);
    return vni_admit_collider(world, &collider, &lanes[VNI_EXTENT].f) == VN_OK;
}

static void take_source(const vn_world *world, vni_cell *lanes, vn_entity source) {
    vni_ref shooter = vni_readable(&world->store, source);
    if (shooter.table) {
        vni_ref root = vni_root_of(world, shooter);
        int32_t player = vni_lane(root, VNI_PLAYER).i;
        source = vni_entity_of(world, root);
        lanes[VNI_CREDIT].i = player ? player : vni_lane(root, VNI_CREDIT).i;
        if (!lanes[VNI_TEAM].u) lanes[VNI_TEAM] = lanes[VNI_OWN_TEAM] = vni_lane(shooter, VNI_TEAM);
    }
    memcpy(&lanes[VNI_SHOOTER], &source, sizeof source);
}

static void tilt_row(vni_cell *lanes, vn_vec3 tilt) {
    vni_pose pose;
    memcpy(&pose.position, &lanes[VNI_POSITION], sizeof(vn_vec3));
    memcpy(&pose.rotation, &lanes[VNI_ROTATION], sizeof(vn_vec3));
    pose = vni_pose_on((vni_pose){.rotation = {tilt.x, tilt.y, 0}}, pose, (vn_vec3){0});
    memcpy(&lanes[VNI_POSITION], &pose.position, sizeof(vn_vec3));
    memcpy(&lanes[VNI_ROTATION], &pose.rotation, sizeof(vn_vec3));
}

static void place_root(const vn_world *world, vni_cell *lanes, const vn_spawn_desc *desc) {
    vni_cell *position = &lanes[VNI_POSITION];
    vni_cell *velocity = &lanes[VNI_VELOCITY];
    float *heading = &lanes[VNI_ROTATION + 2].f;
    vni_sincos turn = {0, 1};
    if (desc) {
        if (desc->heading != 0) {
            turn = vni_sincos_of(desc->heading);
            float x = position[0].f;
            position[0].f = x * turn.cos - position[1].f * turn.sin;
            position[1].f = x * turn.sin + position[1].f * turn.cos;
            *heading = vni_wrap_degrees(*heading + desc->heading);
        }
        position[0].f += desc->position.x;
        position[1].f += desc->position.y;
        position[2].f += desc->position.z;
        velocity[0].f += desc->velocity.x;
        velocity[1].f += desc->velocity.y;
        velocity[2].f += desc->velocity.z;
        if (desc->player) lanes[VNI_PLAYER].i = desc->player;
        if (desc->source) take_source(world, lanes, desc->source);
    }
    if (lanes[VNI_SPEED].f != 0) {
        bool is_known = desc && desc->heading != 0 && *heading == desc->heading;
        vn_vec3 direction = is_known ? vn_xy(-turn.sin, turn.cos) : vn_direction(*heading);
        velocity[0].f += direction.x * lanes[VNI_SPEED].f;
        velocity[1].f += direction.y * lanes[VNI_SPEED].f;
        lanes[VNI_SPEED].f = 0;
    }
}

static void fill_components(vn_world *world, const vni_prefab *prefab, const prototype *from,
                            vni_ref ref) {
    for (int i = 0; i < ref.table->component_count; i++) {
        const vni_column *column = &ref.table->components[ref.table->component_ids[i]];
        memcpy(vni_item_at(column, ref.row), from->values[i], column->item_size);
    }
    for (uint32_t i = 0; ref.table->component_count && i < prefab->random_range_count; i++) {
        const vni_random_range *range = &prefab->random_ranges[i];
        if (vni_property_of(range->type)) continue;
        int id = vni_store_component_id(&world->store, range->type);
        if (id >= 0 && vni_table_has(ref.table, id))
            vni_draw_random(world, range, vni_component(ref, id));
    }
}

static vni_ref insert(vn_world *world, const vni_prefab *prefab, prototype *from, vni_row *row) {
    vni_table_key key = vni_table_key_of(row, from->components);
    if (prefab->part_count) key.roles |= VNI_ROLE_PARENT;
    vni_store *store = &world->store;
    vni_table *table =
        from->table_id < store->table_by_id.count ? store->table_by_id.items[from->table_id] : NULL;
    if (!table || memcmp(&table->key, &key, sizeof key) != 0 || !vni_table_has_room(table)) {
        table = vni_table_for(world, &key, row);
        if (!table) return (vni_ref){0};
        from->table_id = table->id;
    }
    if (store->first_free == VNI_MISSING && store->slots.count == VNI_MAX_SLOTS) {
        vni_exceed_limit(world, "cannot spawn '%s': past the limit of %d entities",
                         vni_prefab_text(world, prefab->id), VNI_MAX_SLOTS);
        return (vni_ref){0};
    }
    bool room = VNI_RESERVE(&store->allocator, &world->dead_slots, store->slots.count + 1);
    uint32_t slot = room ? vni_store_insert(store, table, row) : VNI_MISSING;
    if (!vni_check_alloc(world, slot != VNI_MISSING)) return (vni_ref){0};
    vni_ref ref = {table, table->count - 1};
    fill_components(world, prefab, from, ref);
    return ref;
}

// `parent` has a NULL table for a root.
static vn_entity spawn(vn_world *world, const vni_prefab *prefab, const vn_spawn_desc *desc,
                       const vni_spawn_options *options, vni_ref parent) {
    if (!parent.table && !vni_may_spawn(world, prefab)) return VN_NONE;
    prototype *from = prototype_for(world, prefab, options->behaves);
    if (!vni_check_alloc(world, from != NULL) || !from) return VN_NONE;
    vni_row row;
    vni_copy_row(&row, &from->row);
    start_row(world, prefab, &row);
    if (from->has_collider && !admit_collider(world, row.lanes)) return VN_NONE;
    if (!parent.table) {
        if (options->tilt.x != 0 || options->tilt.y != 0) tilt_row(row.lanes, options->tilt);
        if (options->has_speed) row.lanes[VNI_SPEED].f = options->speed;
        place_root(world, row.lanes, desc);
    } else if (!vni_mount_row(world, &row, parent)) {
        return VN_NONE;
    }
    vni_ref ref = insert(world, prefab, from, &row);
    if (!ref.table) return VN_NONE;
    if (parent.table) vni_link_part(world, ref, parent);
    for (uint32_t i = 0; i < prefab->part_count; i++) {
        if (spawn(world, &world->content->prefabs[prefab->parts[i]], NULL, &plainly, ref)) continue;
        vni_kill(world, ref, VN_DEATH_DESTROYED, (vni_ref){0});
        return VN_NONE;
    }
    return vni_handle(&world->store, row.lanes[VNI_SLOT].u);
}

vn_entity vni_spawn(vn_world *world, const vni_prefab *prefab, const vn_spawn_desc *desc) {
    return spawn(world, prefab ? prefab : &bare, desc, &plainly, (vni_ref){0});
}

vn_entity vni_spawn_with(vn_world *world, const vni_prefab *prefab, const vn_spawn_desc *desc,
                         const vni_spawn_options *options) {
    return spawn(world, prefab, desc, options, (vni_ref){0});
}

vn_entity vni_spawn_part(vn_world *world, const vni_prefab *prefab, vn_entity parent) {
    vni_ref ref = vni_living(&world->store, parent);
    vn_entity part = ref.table ? spawn(world, prefab, NULL, &plainly, ref) : VN_NONE;
    if (!part) vni_finish_deaths(world);
    return part;
}

static bool is_in_range(const vn_spawn_desc *desc) {
    return vni_in_range3(desc->position) && vni_in_range3(desc->velocity) &&
           vni_in_range(desc->heading) && desc->player >= 0 && desc->player <= VN_MAX_PLAYERS;
}

// `prefab` is NULL if there is no such one. `text` is for the message, or NULL to look `name` up.
static vn_entity spawn_or_log(vn_world *world, const vni_prefab *prefab, const vn_spawn_desc *desc,
                              vn_name name, const char *text) {
    const char *fault = "there is no such prefab";
    if (prefab && desc && !is_in_range(desc)) {
        fault = "a number in its vn_spawn_desc is out of range";
    } else if (prefab) {
        vn_entity entity = vni_spawn(world, prefab, desc);
        if (entity) return entity;
        vni_finish_deaths(world);
        if (world->past_limit) return VN_NONE; // the limit is in the log
        fault = "out of memory";
    }
    vni_error(&world->log, VNI_NOWHERE, "cannot spawn %s: %s",
              vni_quote_name(world->content, name, text).text, fault);
    return VN_NONE;
}

vn_entity vn_spawn(vn_world *world, const char *prefab, const vn_spawn_desc *desc) {
    vn_name name = vn_name_of(prefab);
    const vni_prefab *found = prefab ? vni_content_prefab(world->content, name) : &bare;
    return spawn_or_log(world, found, desc, name, prefab);
}

vn_entity vn_spawn_by_name(vn_world *world, vn_name prefab, const vn_spawn_desc *desc) {
    return spawn_or_log(world, vni_content_prefab(world->content, prefab), desc, prefab, NULL);
}
