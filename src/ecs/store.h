// All entities of a world: the tables that hold them, and the slots that handles point to.
#ifndef VNI_STORE_H
#define VNI_STORE_H

#include "base/map.h"
#include "ecs/table.h"

#include <vernier/component.h>

// VNI_MAX_TABLES counts keys. Until a flush, one key can have several tables.
enum { VNI_MAX_SLOTS = 1 << 25, VNI_MAX_TABLES = 1 << 14 };

enum {
    VNI_SLOT_USED = 1,         // it has a row
    VNI_SLOT_DEAD = 2,         // and that row is dead, but readable until the slot is freed
    VNI_SLOT_MOVE_PENDING = 4, // it may belong in another table
};

typedef struct vni_slot {
    uint32_t generation; // from 1; it grows when the slot is freed
    uint32_t row;        // for a free slot the next free one, or VNI_MISSING
    uint16_t table_id, flags;
} vni_slot;

typedef struct vni_store {
    vn_allocator allocator;
    VNI_ARRAY(vni_slot) slots;
    uint32_t first_free; // or VNI_MISSING
    uint32_t living;
    uint64_t next_serial;

    const vn_type *types[VNI_MAX_COMPONENTS];
    int type_count;

    VNI_ARRAY(vni_table *) tables;      // those in use, oldest first: see table_list.h
    VNI_ARRAY(vni_table *) table_by_id; // NULL where an id is free
    uint32_t first_free_id;             // none below it is free
    vni_map id_by_key;                  // of the oldest table with each key
    uint64_t last_version;              // the highest that has left an index or an address
    uint64_t fingerprint;               // of the tables at the first snapshot
    bool keeps_tables;                  // all have whole pages, and none ever leaves
    vni_table_memory memory;
} vni_store;

// Where an entity's data is. A NULL table means nowhere. Good until the entity changes table,
// or until the next flush.
typedef struct vni_ref {
    vni_table *table;
    uint32_t row;
} vni_ref;

static inline uint32_t vni_slot_of(vn_entity entity) { return (uint32_t)entity; }

static inline vn_entity vni_handle(const vni_store *store, uint32_t slot) {
    return (uint64_t)store->slots.items[slot].generation << 32 | slot;
}

static inline vni_ref vni_ref_of(const vni_store *store, uint32_t slot) {
    VNI_ASSERT(slot < store->slots.count);
    const vni_slot *entry = &store->slots.items[slot];
    return (vni_ref){store->table_by_id.items[entry->table_id], entry->row};
}

static inline unsigned vni_flags_of(const vni_store *store, vn_entity entity) {
    uint32_t slot = vni_slot_of(entity);
    bool current = slot < store->slots.count && store->slots.items[slot].generation == entity >> 32;
    return current ? store->slots.items[slot].flags : 0;
}

// An entity that lives, or that has died and still has its slot.
static inline vni_ref vni_readable(const vni_store *store, vn_entity entity) {
    bool used = vni_flags_of(store, entity) & VNI_SLOT_USED;
    return used ? vni_ref_of(store, vni_slot_of(entity)) : (vni_ref){NULL, 0};
}

static inline vni_ref vni_living(const vni_store *store, vn_entity entity) {
    bool lives = (vni_flags_of(store, entity) & (VNI_SLOT_USED | VNI_SLOT_DEAD)) == VNI_SLOT_USED;
    return lives ? vni_ref_of(store, vni_slot_of(entity)) : (vni_ref){NULL, 0};
}

static inline vni_cell vni_lane(vni_ref ref, int lane) {
    return vni_cell_at(ref.table, lane, ref.row);
}

static inline vn_vec3 vni_lanes3(vni_ref ref, int lane) {
    return (vn_vec3){vni_lane(ref, lane).f, vni_lane(ref, lane + 1).f, vni_lane(ref, lane + 2).f};
}

// A handle that is kept in two lanes.
static inline vn_entity vni_lane_entity(vni_ref ref, int lane) {
    return (uint64_t)vni_lane(ref, lane + 1).u << 32 | vni_lane(ref, lane).u;
}

static inline uint32_t vni_ref_slot(vni_ref ref) { return vni_lane(ref, VNI_SLOT).u & ~VNI_HOLE; }

static inline void *vni_component(vni_ref ref, int component) {
    if (!vni_table_has(ref.table, component)) return NULL;
    return vni_item_at(&ref.table->components[component], ref.row);
}

// A list of entities that lie all over memory is walked faster by asking ahead: first for an
// entity's slot, and some turns later, when that has come, for its row. gcc drops any call to a
// function that only prefetches, so these must be inlined into one that does more.
__attribute__((always_inline)) static inline void vni_prefetch_slot(const vni_store *store,
                                                                    uint32_t slot) {
    __builtin_prefetch(&store->slots.items[slot]);
}

__attribute__((always_inline)) static inline void vni_prefetch_row(vni_ref ref) {
    vni_prefetch_lanes(ref.table, ref.row);
}

// Writes `count` lanes, all or none; false if memory ran out.
bool vni_store_write(vni_store *store, vni_ref ref, int lane, const void *cells, int count);

int vni_store_component_id(const vni_store *store, const vn_type *type); // or -1

// Adds an entity to a table that has room, fills the store's own lanes of `row`, and leaves the
// components to the caller. Returns its slot, or VNI_MISSING.
uint32_t vni_store_insert(vni_store *store, vni_table *table, vni_row *row);

// Moves an entity to another table. Components that it gains start from their defaults.
bool vni_store_move(vni_store *store, uint32_t slot, vni_table *to);

// Marks an entity as dead, and later frees its slot. Neither can fail.
void vni_store_kill(vni_store *store, uint32_t slot);
void vni_store_release(vni_store *store, uint32_t slot);

// Closes all holes, and fits the tables to what they hold. Every dead entity must have been
// released. False if memory ran out, which loses nothing.
bool vni_store_compact(vni_store *store);

void vni_store_free(vni_store *store);

#endif
