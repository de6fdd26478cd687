// Fills a world from a save. A snapshot is taken first, so that any failure can be undone.
#include "sim/state/load.h"
#include "base/log.h"
#include "ecs/field.h"
#include "replay/save/save_file.h"
#include "sim/entity/reflect.h"
#include "sim/state/ledger.h"

#include <string.h>

// One of the world's types, and what the save has of it.
typedef struct saved_type {
    const vn_type *type;
    const vni_section *section; // NULL if the type is newer than the save
    vni_layout layout;
    uint32_t row; // the first that no entity has taken yet
} saved_type;

typedef struct loader {
    vn_world *world;
    vni_save_file file;
    saved_type *types, *ledgers;
    const vni_section *definitions;
} loader;

static bool match_type(loader *l, saved_type *from, const vn_type *type,
                       const vni_section *section) {
    *from = (saved_type){type, section};
    if (!section || section->count == 0) return true;
    if (!vni_layout_of(&l->file.arena, type, false, &from->layout)) return false;
    vni_layout_match(&from->layout, &section->layout);
    return true;
}

static bool match_types(loader *l) {
    const vn_world *world = l->world;
    int type_count = vni_type_count(world);
    l->types = vni_arena_alloc(&l->file.arena, (size_t)type_count, sizeof *l->types);
    l->ledgers = vni_arena_alloc(&l->file.arena, vni_ledger_count(world), sizeof *l->ledgers);
    bool found = l->types && l->ledgers;
    for (int i = 0; found && i < type_count; i++) {
        const vn_type *type = vni_type_at(world, i);
        found = match_type(l, &l->types[i], type,
                           vni_find_section(&l->file, type->name, vni_section_kind_of(type)));
    }
    for (uint32_t i = 0; found && i < vni_ledger_count(world); i++) {
        const vni_ledger *ledger = vni_ledger_at(world, i);
        const vni_section *section = vni_find_section(&l->file, ledger->name, VNI_SECTION_LEDGER);
        found = match_type(l, &l->ledgers[i], ledger->type, section);
    }
    l->definitions = vni_find_section(&l->file, "definition", VNI_SECTION_BUILTIN);
    return found;
}

static const vni_prefab *prefab_of(const loader *l, uint32_t entity) {
    const unsigned char *value = vni_section_find(l->definitions, entity);
    vn_name id = 0;
    if (value) memcpy(&id, value, sizeof id);
    return id ? vni_content_prefab(vni_content_of(l->world), id) : NULL;
}

static bool entity_has(const saved_type *from, uint32_t entity, const vni_prefab *prefab) {
    const vni_section *section = from->section;
    if (!section) return prefab && vni_prefab_value(prefab, from->type);
    return from->row < section->count && section->owners[from->row] == entity;
}

static void take_value(saved_type *from, const vni_prefab *prefab, void *value) {
    const void *start = prefab ? vni_prefab_value(prefab, from->type) : NULL;
    if (start) {
        memcpy(value, start, from->type->size);
    } else {
        vni_value_reset(from->type, value);
    }
    if (!from->section) return;
    vni_layout_convert(&from->layout, value, vni_section_value(from->section, from->row++),
                       VNI_KEEP_ZERO_SIGN);
}

static bool load_entity(loader *l, uint32_t entity) {
    const vni_prefab *prefab = prefab_of(l, entity);
    const vni_saved_entity *saved = &l->file.entities[entity];
    vni_row row = vni_blank_row;
    row.lanes[VNI_SLOT].u = saved->slot;
    row.lanes[VNI_SERIAL_LOW].u = saved->serial_low;
    row.lanes[VNI_SERIAL_HIGH].u = saved->serial_high;
    for (int i = 0; i < vni_property_count; i++) {
        if (!entity_has(&l->types[i], entity, prefab)) continue;
        take_value(&l->types[i], prefab, &row.lanes[vni_properties[i].lane]);
    }

    saved_type *components = l->types + vni_property_count;
    int component_count = vni_store_of(l->world)->type_count;
    vni_component_set owned = {0};
    for (int id = 0; id < component_count; id++) {
        if (entity_has(&components[id], entity, prefab)) owned = vni_components_with(owned, id);
    }
    vni_ref ref = vni_load_entity(l->world, &row, owned);
    for (int id = 0; ref.table && id < component_count; id++) {
        if (vni_table_has(ref.table, id))
            take_value(&components[id], prefab, vni_component(ref, id));
    }
    return ref.table != NULL;
}

static bool load_ledger(loader *l, vni_ledger *ledger, saved_type *from) {
    uint32_t count = from->section ? from->section->count : 0;
    if (ledger->single) count = count > 0;
    if (ledger->single) vni_value_reset(ledger->type, ledger->items);
    if (!ledger->single && !vni_ledger_resize(l->world, ledger, count)) return false;
    for (uint32_t i = 0; i < count; i++) {
        take_value(from, NULL, vni_ledger_record(ledger, i));
    }
    return true;
}

// False if memory ran out.
static bool fill_world(loader *l) {
    const vni_save_file *file = &l->file;
    vni_load_begin(l->world, file->rules);
    vni_slot *slots =
        vni_load_slots(l->world, file->slot_count, file->first_free, file->next_serial);
    if (!slots) return false;
    for (uint32_t i = 0; i < file->slot_count; i++) {
        slots[i] = (vni_slot){file->slots[i].generation, file->slots[i].next_free};
    }
    for (uint32_t i = 0; i < file->entity_count; i++) {
        if (!load_entity(l, i)) return false;
    }
    for (uint32_t i = 0; i < vni_ledger_count(l->world); i++) {
        if (!load_ledger(l, vni_ledger_at(l->world, i), &l->ledgers[i])) return false;
    }
    return true;
}

static vn_result replace_world(loader *l, const char *path) {
    vn_world *world = l->world;
    size_t size = vn_snapshot_size(world);
    void *before = vni_arena_alloc(&l->file.arena, 1, size);
    vn_result kept = before && match_types(l) ? vn_snapshot(world, before, size) : VN_ERROR_MEMORY;
    if (kept != VN_OK)
        return kept == VN_ERROR_LIMIT ? kept : vni_out_of_memory(vni_log_of(world), path);
    bool filled = fill_world(l);
    const char *fault = filled ? vni_load_finish(world) : NULL;
    bool out_of_memory = !filled || (fault && strcmp(fault, vn_result_text(VN_ERROR_MEMORY)) == 0);
    if (!out_of_memory && !fault) return VN_OK;

    bool past_limit = vni_is_past_limit(world); // the log names it
    vni_load_begin(world, vn_rules(world));
    vn_restore(world, before, size);
    if (past_limit) return VN_ERROR_LIMIT;
    if (out_of_memory) return vni_out_of_memory(vni_log_of(world), path);
    vni_error(vni_log_of(world), VNI_IN_FILE(path), "the save is damaged: %s", fault);
    return VN_ERROR_DATA;
}

vn_result vn_load(vn_world *world, const vn_bytes *save) {
    if (vni_is_ticking(world)) return VN_ERROR_BUSY;
    loader l = {.world = world};
    vni_location place = VNI_IN_FILE(save->name);
    vn_result result =
        vni_save_file_read(&l.file, save, vni_allocator_of(world), vni_log_of(world));
    if (result == VN_OK &&
        !vni_accept_rules(l.file.rules, &vni_save_format, save->name, vni_log_of(world))) {
        result = VN_ERROR_DATA;
    }
    if (result == VN_OK && !vni_same_game(&l.file.identity, vni_content_of(world))) {
        vni_error(vni_log_of(world), place, "the save is from another game");
        result = VN_ERROR_DATA;
    }
    if (result == VN_OK) result = replace_world(&l, save->name);
    if (result == VN_OK && l.file.identity.digest != vni_data_digest(vni_content_of(world))) {
        vni_warning(vni_log_of(world), place,
                    "the save was made with other game data; its entities keep their values");
    }
    vni_arena_free(&l.file.arena);
    return result;
}
