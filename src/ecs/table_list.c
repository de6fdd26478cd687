#include "ecs/table_list.h"

#include "base/hash.h"

#include <string.h>

enum {
    FIRST_ROWS = 16,   // a cache line of each lane
    FIRST_SIZE = 4096, // unless its components would take more bytes than this
    SPARSE = 8,        // a table shrinks when it has so many times the room that it needs
};

// In a list this long a successor has whole pages, and so is the last of its key.
enum { CROWDED = 2 * VNI_MAX_TABLES };
_Static_assert(CROWDED + 2 * VNI_MAX_TABLES <= UINT16_MAX + 1, "a slot holds an id in 16 bits");

static uint64_t digest_of(const vni_table_key *key) {
    return vni_hash_bytes(0, key, sizeof *key) | 1;
}

// The oldest table with a key, or NULL. `digest` ends as the one under which it is or would be.
static vni_table *find(const vni_store *store, const vni_table_key *key, uint64_t *digest) {
    for (uint32_t id; (id = vni_map_get(&store->id_by_key, *digest)) != VNI_MISSING; *digest += 2) {
        vni_table *table = store->table_by_id.items[id];
        if (memcmp(&table->key, key, sizeof *key) == 0) return table;
    }
    return NULL;
}

static vni_table *newest_of(vni_table *table) {
    while (table && table->successor) table = table->successor;
    return table;
}

// Enters a table under its key, after any others. It can fail only with more keys than ever before.
static bool enter_key(vni_store *store, vni_table *table) {
    uint64_t digest = table->digest;
    vni_table *before = newest_of(find(store, &table->key, &digest));
    table->successor = NULL;
    if (before) before->successor = table;
    return before || vni_map_put(&store->id_by_key, &store->allocator, digest, table->id);
}

static void note_version(vni_store *store, const vni_table *table) {
    if (table->version > store->last_version) store->last_version = table->version;
}

// Any table that had this index must have been noted.
static void put_at(vni_store *store, vni_table *table, uint32_t index) {
    note_version(store, table);
    table->version = ++store->last_version;
    table->index = index;
    store->tables.items[index] = table;
}

static vni_table *create(vni_store *store, uint32_t id, const vni_table_shape *shape) {
    store->memory.types = store->types;
    store->memory.type_count = store->type_count;
    vni_table *table = vni_table_create(&store->memory, &store->allocator, shape);
    if (!table) return NULL;
    table->id = (uint16_t)id;
    table->digest = digest_of(&shape->key);
    return store->table_by_id.items[id] = table;
}

static void retire(vni_store *store, vni_table *table) {
    note_version(store, table);
    if (store->table_by_id.items[table->id] == table) store->table_by_id.items[table->id] = NULL;
    if (table->id < store->first_free_id) store->first_free_id = table->id;
    vni_table_free(table);
}

static uint32_t free_id(vni_store *store) {
    uint32_t *id = &store->first_free_id;
    while (*id < store->table_by_id.count && store->table_by_id.items[*id]) ++*id;
    bool found =
        *id < store->table_by_id.count || VNI_PUSH(&store->allocator, &store->table_by_id, NULL);
    return found ? *id : VNI_MISSING;
}

static uint32_t first_capacity(const vni_store *store, vni_component_set components) {
    if (store->keeps_tables) return VNI_PAGE_ROWS;
    size_t row_size = 0;
    for (int id; (id = vni_components_pop(&components)) >= 0;) row_size += store->types[id]->size;
    uint32_t rows = FIRST_ROWS;
    while (rows > 1 && rows * row_size > FIRST_SIZE) rows /= 2;
    return rows;
}

// Sizes come in few steps, so that one table's blocks fit another.
static void make_room(const vni_store *store, vni_table_shape *shape, uint32_t rows) {
    shape->capacity = first_capacity(store, shape->key.components);
    while (shape->capacity < rows && shape->capacity < VNI_PAGE_ROWS) shape->capacity *= 2;
    shape->page_limit = 1;
}

vni_table *vni_store_table(vni_store *store, const vni_table_key *key, const vni_row *like) {
    vni_table *newest = newest_of(find(store, key, &(uint64_t){digest_of(key)}));
    if (newest && vni_table_has_room(newest)) return newest;
    vni_table_shape shape;
    if (newest) {
        vni_table_get_shape(newest, &shape);
        make_room(store, &shape,
                  store->tables.count < CROWDED ? 2 * newest->capacity : VNI_PAGE_ROWS);
    } else {
        if (store->id_by_key.count == VNI_MAX_TABLES) return NULL;
        shape = (vni_table_shape){*key, .shared = *like, 2, {VNI_SLOT, VNI_SERIAL_LOW}};
        shape.shared.lanes[VNI_SLOT].u = shape.shared.lanes[VNI_SERIAL_LOW].u = 0;
        make_room(store, &shape, 1);
    }
    if (!VNI_RESERVE(&store->allocator, &store->tables, store->tables.count + 1)) return NULL;
    uint32_t id = free_id(store);
    vni_table *table = id == VNI_MISSING ? NULL : create(store, id, &shape);
    if (!table) return NULL;
    if (!enter_key(store, table)) {
        retire(store, table);
        return NULL;
    }
    put_at(store, table, store->tables.count++);
    return table;
}

// From a table of one page to one that has the room, and that owns at least the same lanes.
static void move_all_rows(vni_store *store, vni_table *from, vni_table *to) {
    VNI_ASSERT(from->count <= VNI_PAGE_ROWS && to->count + from->count <= to->capacity);
    for (uint32_t row = 0; row < from->count;) {
        uint32_t run = VNI_PAGE_ROWS - (to->count & (VNI_PAGE_ROWS - 1));
        if (run > from->count - row) run = from->count - row;
        for (int i = 0; i < to->own_lane_count + to->component_count; i++) {
            bool lane = i < to->own_lane_count;
            int which = lane ? to->own_lanes[i] : to->component_ids[i - to->own_lane_count];
            const vni_column *source = lane ? &from->lanes[which] : &from->components[which];
            const vni_column *target = lane ? &to->lanes[which] : &to->components[which];
            memcpy(vni_item_at(target, to->count), vni_item_at(source, row),
                   (size_t)run * source->item_size);
        }
        for (; run > 0; run--) {
            vni_slot *slot = &store->slots.items[vni_cell_at(from, VNI_SLOT, row++).u];
            slot->table_id = to->id;
            slot->row = to->count++;
        }
    }
    from->count = 0;
}

static bool prepare_to_take(vni_store *store, vni_table *to, const vni_table *oldest,
                            uint32_t rows) {
    for (const vni_table *from = oldest; from; from = from->successor) {
        for (int i = 0; i < from->own_lane_count; i++) {
            if (!vni_table_own(to, &store->allocator, from->own_lanes[i])) return false;
        }
    }
    return vni_table_reserve(to, &store->allocator, rows);
}

// Puts all rows of a key into one table, which takes the oldest one's place in the list. They keep
// their order, unless the newest table is too large to be worth moving.
static bool join(vni_store *store, vni_table *oldest, uint32_t rows) {
    vni_table *newest = newest_of(oldest);
    vni_table *to = newest;
    if (newest->count <= VNI_PAGE_ROWS) {
        vni_table_shape shape;
        vni_table_get_shape(oldest, &shape);
        make_room(store, &shape, rows);
        to = vni_table_create(&store->memory, &store->allocator, &shape);
        if (!to) return false;
        to->id = oldest->id;
        to->digest = oldest->digest;
    }
    if (!prepare_to_take(store, to, oldest, rows)) {
        if (to != newest) vni_table_free(to);
        return false;
    }
    uint32_t index = oldest->index;
    store->table_by_id.items[to->id] = to;
    for (vni_table *from = oldest, *next; from; from = next) {
        next = from->successor;
        store->tables.items[from->index] = NULL;
        if (from == to) continue;
        move_all_rows(store, from, to);
        retire(store, from);
    }
    put_at(store, to, index);
    return true;
}

static bool is_sparse(const vni_store *store, const vni_table *table) {
    return table->count * SPARSE <= table->capacity &&
           table->capacity > first_capacity(store, table->key.components);
}

// Whether the rows of a table and of its successors belong in a table of another size.
static bool is_misfit(const vni_store *store, vni_table *table, uint32_t rows) {
    if (store->keeps_tables) return table->capacity < VNI_PAGE_ROWS;
    if (rows == 0) return false;
    if (table->successor) return true;
    if (is_sparse(store, table)) vni_table_trim(table, 2 * rows);
    return is_sparse(store, table);
}

bool vni_fit_tables(vni_store *store) {
    bool changed = false;
    bool failed = false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < store->tables.count; i++) {
        vni_table *table = store->tables.items[i];
        if (!table) continue; // it has been joined to an older one
        uint32_t rows = 0;
        for (const vni_table *next = table; next; next = next->successor) rows += next->count;
        if (!failed && is_misfit(store, table, rows)) {
            failed = !join(store, table, rows);
            table = store->tables.items[i];
            changed = true;
        }
        if (table->count == 0 && !store->keeps_tables) {
            retire(store, table);
            changed = true;
        } else if (kept++ != i) {
            put_at(store, table, kept - 1);
        }
    }
    store->tables.count = kept;
    if (changed) vni_map_clear(&store->id_by_key);
    for (uint32_t i = 0; changed && i < kept; i++) enter_key(store, store->tables.items[i]);
    return !failed;
}

void vni_clear_tables(vni_store *store) {
    while (store->tables.count > 0) retire(store, store->tables.items[--store->tables.count]);
    vni_map_clear(&store->id_by_key);
}

void vni_remake_table(vni_store *store, uint32_t id, const vni_table_shape *shape) {
    vni_table *table = create(store, id, shape);
    enter_key(store, table);
    put_at(store, table, store->tables.count++);
}
