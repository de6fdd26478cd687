// A snapshot is the used part of each column and ledger, copied as it lies. Tables, pages and
// capacities never shrink, so the world that made it always has the room to take it back.
#include "base/hash.h"
#include "sim/entity/deferred.h"
#include "sim/world.h"

#include <string.h>

typedef struct header {
    uint64_t serial, number, size, next_serial;
    uint32_t slots, first_free, living, tables, ledgers, rules;
} header;

typedef struct table_header {
    uint32_t rows, own_lanes;
    uint64_t layout;
} table_header;

typedef struct ledger_header {
    vn_name name;
    uint32_t count, item_size;
} ledger_header;

// One walk serves all three directions: it measures, writes or reads.
typedef struct stream {
    unsigned char *out;
    const unsigned char *in;
    size_t at;
} stream;

static void transfer(stream *s, void *bytes, size_t size) {
    if (s->out && size) memcpy(s->out + s->at, bytes, size);
    if (s->in && size) memcpy(bytes, s->in + s->at, size);
    s->at += size;
}

// Pages that lie in one run go in one copy.
static void transfer_column(stream *s, const vni_column *column, uint32_t rows) {
    size_t page_size = (size_t)column->item_size * VNI_PAGE_ROWS;
    size_t left = (size_t)column->item_size * rows;
    for (void **page = column->pages; left > 0;) {
        unsigned char *run = *page++;
        size_t size = page_size;
        for (; size < left && *page == run + size; page++) size += page_size;
        if (size > left) size = left;
        transfer(s, run, size);
        left -= size;
    }
}

// Tells whether rows that were copied from one table mean the same in another.
static uint64_t layout_of(const vni_table *table, uint32_t own_lanes) {
    return vni_hash_bytes(table->signature, table->own_lanes, own_lanes);
}

static void transfer_table(stream *s, vni_table *table) {
    table_header head = {table->count, table->own_lane_count,
                         s->out ? layout_of(table, table->own_lane_count) : 0};
    transfer(s, &head, sizeof head);
    for (uint32_t i = 0; i < table->own_lane_count; i++) {
        int lane = table->own_lanes[i];
        if (i < head.own_lanes) {
            transfer_column(s, &table->lanes[lane], head.rows);
        } else {
            vni_table_reset_lane(table, lane, head.rows);
        }
    }
    for (int i = 0; i < table->component_count; i++) {
        transfer_column(s, &table->components[table->component_ids[i]], head.rows);
    }
    table->count = head.rows;
}

static size_t write_world(vn_world *world, void *buffer, size_t size) {
    vni_store *store = &world->store;
    stream s = {.out = buffer};
    header head = {world->serial,        world->snapshots,  size,          store->next_serial,
                   store->slots.count,   store->first_free, store->living, store->tables.count,
                   world->ledgers.count, world->rules};
    transfer(&s, &head, sizeof head);
    transfer(&s, store->slots.items, head.slots * sizeof(vni_slot));
    for (uint32_t i = 0; i < head.tables; i++) transfer_table(&s, store->tables.items[i]);
    for (uint32_t i = 0; i < head.ledgers; i++) {
        vni_ledger *ledger = world->ledgers.items[i];
        ledger_header entry = {vn_name_of(ledger->name), ledger->count, ledger->type->size};
        transfer(&s, &entry, sizeof entry);
        transfer(&s, ledger->items, (size_t)entry.count * entry.item_size);
    }
    return s.at;
}

size_t vn_snapshot_size(vn_world *world) {
    if (!world->ticking) vni_flush_deferred(world);
    return write_world(world, NULL, 0);
}

vn_result vn_snapshot(vn_world *world, void *buffer, size_t size) {
    if (world->ticking) return VN_ERROR_BUSY;
    size_t needed = vn_snapshot_size(world);
    if (world->pending_moves.count) return vni_table_failure(world);
    if (size < needed) return VN_ERROR_LIMIT;
    world->snapshots++;
    write_world(world, buffer, needed);
    return VN_OK;
}

static bool read_ledgers(vn_world *world, stream *s, uint32_t count) {
    for (uint32_t i = 0; i < world->ledgers.count; i++) {
        if (!world->ledgers.items[i]->single) world->ledgers.items[i]->count = 0;
    }
    bool whole = true;
    for (; count > 0; count--) {
        ledger_header entry = {0};
        transfer(s, &entry, sizeof entry);
        size_t size = (size_t)entry.count * entry.item_size;
        for (uint32_t i = 0; size && i < world->ledgers.count; i++) {
            vni_ledger *ledger = world->ledgers.items[i];
            if (vn_name_of(ledger->name) != entry.name) continue;
            if (ledger->type->size != entry.item_size) continue;
            // Only a ledger that was removed and added anew can lack the room.
            if (entry.count <= ledger->capacity || vni_ledger_resize(world, ledger, entry.count)) {
                ledger->count = entry.count;
                memcpy(ledger->items, s->in + s->at, size);
            } else {
                whole = false;
            }
        }
        s->at += size;
    }
    return whole;
}

// A new world can lie where a freed one did, so a snapshot must also fit it, table by table.
static bool is_own_snapshot(const vn_world *world, const header *head, stream s) {
    const vni_store *store = &world->store;
    if (head->serial != world->serial || head->number == 0 || head->number > world->snapshots ||
        head->tables > store->tables.count || head->slots > store->slots.capacity ||
        head->slots > world->dead_slots.capacity) {
        return false;
    }
    s.at += head->slots * sizeof(vni_slot);
    for (uint32_t i = 0; i < head->tables; i++) {
        const vni_table *table = store->tables.items[i];
        table_header entry = {0};
        transfer(&s, &entry, sizeof entry);
        if (entry.rows > table->page_count << VNI_PAGE_SHIFT ||
            entry.own_lanes > table->own_lane_count ||
            entry.layout != layout_of(table, entry.own_lanes)) {
            return false;
        }
        size_t row_size = entry.own_lanes * sizeof(vni_cell);
        for (int c = 0; c < table->component_count; c++) {
            row_size += table->components[table->component_ids[c]].item_size;
        }
        s.at += entry.rows * row_size;
    }
    return true;
}

vn_result vn_restore(vn_world *world, const void *buffer, size_t size) {
    if (world->ticking) return VN_ERROR_BUSY;
    vni_store *store = &world->store;
    stream s = {.in = buffer};
    header head = {0};
    if (size >= sizeof head) transfer(&s, &head, sizeof head);
    if (head.size > size || !is_own_snapshot(world, &head, s)) return VN_ERROR_DATA;
    world->rules = head.rules;
    store->next_serial = head.next_serial;
    store->slots.count = head.slots;
    store->first_free = head.first_free;
    store->living = head.living;
    transfer(&s, store->slots.items, head.slots * sizeof(vni_slot));
    for (uint32_t i = 0; i < store->tables.count; i++) {
        vni_table *table = store->tables.items[i];
        table->count = table->holes.count = 0;
        table->version++;
        if (i < head.tables) transfer_table(&s, table);
    }
    world->events.count = world->pending_moves.count = 0;
    world->epoch++;
    return read_ledgers(world, &s, head.ledgers) ? VN_OK : VN_ERROR_MEMORY;
}
