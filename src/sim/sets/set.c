// Making and freeing entity sets, and reading their values.
#include "sim/sets/set.h"

#include "base/assert.h"
#include "base/log.h"
#include "ecs/field.h"
#include "sim/entity/reflect.h"
#include "sim/world.h"

#include <stdio.h>
#include <string.h>

// Saves and hashes hold the names of these types and of their fields.
static VNI_DEFINE_TYPE(vni_set_row, "set_row", NULL, NULL, VN_ENTITY(entity), VN_U64(serial),
                       VN_NAME(definition), VN_BOOL(left), VN_BOOL(removed, VNI_LAST_IN_V1));
static VNI_DEFINE_TYPE(vni_set_condition, "set_terms", NULL, NULL, VN_ENTITY(only), VN_U64(value),
                       VN_NAME(type), VN_NAME(field), VN_I32(is), VN_I32(item, VNI_LAST_IN_V1));

vn_entity_set *vn_entity_set_find(const vn_world *world, const char *name) {
    vn_entity_set *set = name && name[0] ? world->sets->first : NULL;
    while (set && strcmp(set->name, name) != 0) set = set->next;
    return set;
}

static void free_set(vn_entity_set *set) {
    const vn_allocator *allocator = vni_allocator_of(set->world);
    for (int i = 0; i < VNI_SET_COLUMNS; i++) vni_free(allocator, set->local_columns[i].items);
    for (uint32_t i = 0; i < set->mirrors.count; i++)
        vni_free(allocator, set->mirrors.items[i].bytes);
    vni_free(allocator, set->mirrors.items);
    vni_free(allocator, set->mirrored.items);
    vni_free(allocator, set->marks.items);
    vni_free(allocator, set->arrivals.items);
    vni_free(allocator, set->members.items);
    vni_free(allocator, set->added.items);
    vni_free(allocator, set->changed.items);
    vni_free(allocator, set->removed.items);
    vni_row_index_free(&set->member_rows, allocator);
    vni_row_index_free(&set->removed_rows, allocator);
    vni_free(allocator, set);
}

static void free_sets(vn_world *world) {
    while (world->sets->first) {
        vn_entity_set *set = world->sets->first;
        world->sets->first = set->next;
        free_set(set);
    }
}

const vni_feature vni_sets_feature = {
    .data_size = sizeof(struct vni_sets),
    .free = free_sets,
    .removing = vni_sets_removing,
};

static void remove_ledgers(vn_entity_set *set) {
    if (!set->name[0]) return;
    if (set->condition) vni_ledger_remove(set->world, set->condition);
    for (int i = 0; i < set->column_count && set->columns[i]; i++) {
        vni_ledger_remove(set->world, set->columns[i]);
    }
}

vn_result vn_entity_set_free(vn_entity_set *set) {
    if (!set) return VN_OK;
    vn_world *world = set->world;
    if (set->name[0] && world->ticking) return VN_ERROR_BUSY;
    vn_entity_set **link = &world->sets->first;
    for (; *link != set; link = &(*link)->next) VNI_ASSERT(*link);
    *link = set->next;
    remove_ledgers(set);
    free_set(set);
    return VN_OK;
}

int vni_set_column(const vn_entity_set *set, const vn_type *type) {
    for (int i = 1; i < set->column_count; i++) {
        if (vni_same_type(set->types[i], type)) return i;
    }
    return 0;
}

const char *vni_set_type_name(const vn_entity_set *set, const vn_type *type,
                              vni_name_buffer *buffer) {
    vn_types watched = {0};
    for (int i = 1; i < set->column_count; i++) watched.components[i - 1] = set->types[i];
    return vni_distinct_name(&watched, type, buffer);
}

static const char *store_name(vn_entity_set *set, const char *name) {
    if (!name || !name[0]) return NULL;
    if (set->world->ticking) return "a set with a name is made between ticks";
    if (strlen(name) >= sizeof set->name || strchr(name, '/')) {
        return "a set's name has up to 63 bytes, and no slash";
    }
    if (vn_entity_set_find(set->world, name)) return "another set has that name";
    memcpy(set->name, name, strlen(name) + 1);
    return NULL;
}

static const char *add_columns(vn_entity_set *set, const vn_type *const *types) {
    set->types[set->column_count++] = VN_TYPE(vni_set_row);
    for (int i = 0; i < VN_MAX_SET_TYPES && types[i]; i++) {
        int index = vni_type_index(set->world, types[i]);
        if (index < 0) return "one of its types is not among the world's";
        if (vni_set_column(set, types[i])) continue;
        if (set->name[0] && strlen(set->name) + strlen(types[i]->name) > 80) {
            return "its name and that of a type have more than 80 bytes together";
        }
        set->type_indices[set->column_count] = index;
        set->types[set->column_count++] = vni_type_at(set->world, index);
    }
    return NULL;
}

static vni_ledger *add_ledger(vn_entity_set *set, const vn_type *type, bool single) {
    char name[sizeof set->local_condition.name];
    snprintf(name, sizeof name, "set/%s/%s", set->name,
             vni_set_type_name(set, type, &(vni_name_buffer){0}));
    return vni_ledger_add(set->world, name, type, single);
}

static bool add_ledgers(vn_entity_set *set) {
    set->condition_type = *VN_TYPE(vni_set_condition);
    set->condition_type.defaults = &set->initial_condition;
    set->local_condition.items = &set->initial_condition;
    set->condition =
        set->name[0] ? add_ledger(set, &set->condition_type, true) : &set->local_condition;
    for (int i = 0; set->condition && i < set->column_count; i++) {
        const vn_type *type = set->local_columns[i].type = set->types[i];
        set->columns[i] = set->name[0] ? add_ledger(set, type, false) : &set->local_columns[i];
        if (!set->columns[i]) return false;
    }
    return set->condition != NULL;
}

static const char *init(vn_entity_set *set, const vn_entity_set_desc *desc) {
    vn_world *world = set->world;
    const char *error = store_name(set, desc->name);
    if (!error) error = add_columns(set, desc->with);
    if (error) return error;
    set->initial_condition.only = desc->only;
    if (!vni_set_store_filter(&set->initial_condition, set, &desc->filter))
        return "its filter is wrong";
    if (!vni_set_choose_mirrored(set) || !add_ledgers(set)) return vn_result_text(VN_ERROR_MEMORY);
    set->next = world->sets->first;
    world->sets->first = set;
    return NULL;
}

vn_entity_set *vn_entity_set_create(vn_world *world, const vn_entity_set_desc *desc) {
    vn_entity_set *set = vni_alloc_zeroed(vni_allocator_of(world), 1, sizeof *set);
    if (set) set->world = world;
    const char *error = set ? init(set, desc) : vn_result_text(VN_ERROR_MEMORY);
    if (!error) return set;
    vni_error(&world->log, VNI_NOWHERE, "cannot make the entity set%s%s: %s", desc->name ? " " : "",
              desc->name ? desc->name : "", error);
    if (set) {
        remove_ledgers(set);
        free_set(set);
    }
    return NULL;
}

vn_result vn_entity_set_filter(vn_entity_set *set, const vn_field_filter *filter) {
    static const vn_field_filter none = {0};
    if (!filter) filter = &none;
    return set && vni_set_store_filter(set->condition->items, set, filter) ? VN_OK
                                                                           : VN_ERROR_ARGUMENT;
}

vn_result vn_entity_set_watch(vn_entity_set *set, vn_entity only) {
    if (!set) return VN_ERROR_ARGUMENT;
    ((vni_set_condition *)set->condition->items)->only = only;
    return VN_OK;
}

uint32_t vni_set_row_count(const vn_entity_set *set) {
    for (int i = 1; i < set->column_count; i++) {
        if (set->columns[i]->count != set->columns[0]->count) return 0;
    }
    return set->columns[0]->count;
}

bool vni_set_build_index(vn_entity_set *set) {
    if (set->is_indexed && set->indexed_epoch == set->world->epoch) return true;
    const vni_set_row *rows = set->columns[0]->items;
    vni_row_index_clear(&set->member_rows);
    set->is_indexed = true;
    set->indexed_epoch = set->world->epoch;
    for (uint32_t row = 0, count = vni_set_row_count(set); set->is_indexed && row < count; row++)
        set->is_indexed = vni_set_index_row(set, &rows[row], row);
    return set->is_indexed;
}

const void *vn_entity_set_value(vn_entity_set *set, vn_entity entity, const vn_type *type) {
    int column = set ? vni_set_column(set, type) : 0;
    if (!column || !vni_check_alloc(set->world, vni_set_build_index(set))) return NULL;
    const vni_set_row *rows = set->columns[0]->items;
    for (int removed = 0; removed < 2; removed++) {
        uint32_t row = vni_row_index_get(removed ? &set->removed_rows : &set->member_rows,
                                         vni_slot_of(entity));
        if (row < vni_set_row_count(set) && rows[row].entity == entity &&
            rows[row].removed == removed)
            return vni_set_cell(set->columns[column], row);
    }
    return NULL;
}
