#include "sim/sets/mirror.h"

#include <string.h>

// A column is compared as a whole, then in blocks of this many rows, and only then row by row.
enum { BLOCK = 16 };

bool vni_mirror_reserve(vni_mirror *mirror, const vn_allocator *allocator,
                        const vni_mirrored_list *columns, uint32_t rows) {
    if (rows < mirror->count) rows = mirror->count;
    bool is_oversized = mirror->capacity > VNI_PAGE_ROWS && rows < mirror->capacity / 8;
    if (rows <= mirror->capacity && !is_oversized) return true;
    size_t row_size = 0, capacity = ((size_t)rows + rows / 2 + 4) & ~(size_t)3;
    for (uint32_t i = 0; i < columns->count; i++) row_size += columns->items[i].size;
    unsigned char *bytes = capacity <= SIZE_MAX / (row_size + 1)
                               ? vni_resize(allocator, NULL, capacity * row_size)
                               : NULL;
    if (!bytes) return is_oversized;
    for (size_t i = 0, offset = 0; mirror->count && i < columns->count; i++) {
        size_t size = columns->items[i].size;
        memcpy(bytes + offset * capacity, mirror->bytes + offset * mirror->capacity,
               mirror->count * size);
        offset += size;
    }
    vni_free(allocator, mirror->bytes);
    mirror->bytes = bytes;
    mirror->capacity = (uint32_t)capacity;
    return true;
}

static uint32_t word_at(const unsigned char *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static void flag_cells(const unsigned char *kept, const unsigned char *now, size_t count,
                       uint8_t *restrict differs) {
    for (size_t i = 0; i < count; i++) differs[i] |= word_at(kept + 4 * i) != word_at(now + 4 * i);
}

static void flag_items(const unsigned char *kept, const unsigned char *now, size_t size,
                       size_t count, uint8_t *differs) {
    for (size_t first = 0; first < count; first += BLOCK) {
        size_t end = count - first < BLOCK ? count : first + BLOCK;
        if (memcmp(kept + first * size, now + first * size, (end - first) * size) == 0) continue;
        for (size_t i = first; i < end; i++)
            differs[i] = differs[i] || memcmp(kept + i * size, now + i * size, size) != 0;
    }
}

static void list_gone(const vni_cell *kept, const vni_cell *now, size_t count,
                      vni_page_difference *difference) {
    uint32_t gone = 0;
    for (size_t i = 0; i < count; i++) {
        difference->gone[gone] = kept[i].u;
        gone += kept[i].u != now[i].u;
    }
    difference->gone_count = gone;
}

static void list_rows(const uint8_t *differs, size_t count, vni_page_difference *difference) {
    uint32_t rows = 0;
    for (size_t first = 0; first < count; first += sizeof(uint64_t)) {
        uint64_t any;
        memcpy(&any, differs + first, sizeof any);
        for (size_t i = first; any && i < first + sizeof any; i++) {
            difference->rows[rows] = (uint16_t)i;
            rows += differs[i];
        }
    }
    difference->row_count = rows;
}

void vni_mirror_update(vni_mirror *mirror, const vni_mirrored_list *columns, const vni_table *table,
                       uint32_t page, vni_page_difference *difference) {
    size_t first = (size_t)page << VNI_PAGE_SHIFT, count = vni_page_rows(table, page);
    size_t known = mirror->count > first ? mirror->count - first : 0;
    if (known > count) known = count;
    uint8_t differs[VNI_PAGE_ROWS];
    memset(differs, 0, (count + 7) & ~(size_t)7);
    memset(differs + known, 1, count - known);
    bool any = known < count;
    difference->row_count = difference->gone_count = 0;

    unsigned char *column = mirror->bytes;
    for (const vni_mirrored *it = columns->items; it < columns->items + columns->count; it++) {
        unsigned char *kept = column + first * it->size;
        const unsigned char *now =
            vni_item_at(it->lane >= 0 ? &table->lanes[it->lane] : &table->components[it->component],
                        (uint32_t)first);
        column += (size_t)mirror->capacity * it->size;
        bool same = memcmp(kept, now, known * it->size) == 0;
        if (!same && it->lane == VNI_SLOT)
            list_gone((const vni_cell *)kept, (const vni_cell *)now, known, difference);
        if (!same && it->size == sizeof(vni_cell)) flag_cells(kept, now, known, differs);
        if (!same && it->size != sizeof(vni_cell)) flag_items(kept, now, it->size, known, differs);
        if (!same || known < count) memcpy(kept, now, count * it->size);
        any |= !same;
    }
    if (any) list_rows(differs, count, difference);
}
