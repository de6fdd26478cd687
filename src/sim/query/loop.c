// Loops by age. A query's entities are sorted into a list, which is kept until their tables change.
// A cursor holds only its place in the order of ages, so it owns nothing that a `break` could leak,
// and it finds its way again if a nested loop has made its list anew.
#include "sim/query/loop.h"

#include "base/hash.h"
#include "sim/parts/hierarchy.h"
#include "sim/world.h"

#include <string.h>

enum { KEPT_LISTS = 16 };

typedef struct sorted_list {
    vni_filter filter;
    uint64_t stamp, id, last_used;
    vni_keyed_list entities; // serial and handle

    // For vn_first, while the list is one of `with_oldest`.
    uint32_t gone;         // how many at its start can match no more
    uint64_t tables_stamp; // when it was last known to be whole
    uint64_t serial_limit; // likewise
} sorted_list;

struct vni_loops {
    sorted_list lists[KEPT_LISTS];
    uint64_t uses;
    // A bit for each list that vn_first may use, however old. Whatever is spawned is younger than
    // all in a list, which so has the oldest until an older entity comes to match.
    uint32_t with_oldest;
};

static void free_loops(vn_world *world) {
    for (int i = 0; i < KEPT_LISTS; i++) {
        vni_free(vni_allocator_of(world), world->loops->lists[i].entities.items);
    }
}

const vni_feature vni_loops_feature = {.data_size = sizeof(struct vni_loops), .free = free_loops};

// Changes whenever another entity could match.
static uint64_t stamp_of(const vn_world *world, const vni_filter *filter) {
    uint64_t stamp = vni_hash_word(1, world->epoch);
    for (uint32_t i = 0; i < world->store.tables.count; i++) {
        vni_table *table = world->store.tables.items[i];
        if (vni_table_matches(filter, table) == VNI_MATCH_NONE) continue;
        stamp = vni_hash_word(stamp, table->version << 16 | i);
    }
    return stamp | 1;
}

static bool reads_lanes(const vni_filter *filter) { return filter->team || filter->term_count; }

// Changes whenever a table that its lanes rule out is so no more, or loses rows. Rows that are only
// added change its version and its count alike.
static uint64_t tables_stamp_of(const vn_world *world, const vni_filter *filter) {
    uint64_t stamp = vni_hash_word(1, world->epoch);
    for (uint32_t i = 0; reads_lanes(filter) && i < world->store.tables.count; i++) {
        vni_table *table = world->store.tables.items[i];
        if (vni_key_matches(filter, &table->key) &&
            vni_table_matches(filter, table) == VNI_MATCH_NONE)
            stamp = vni_hash_word(stamp, (table->version - table->count) << 16 | i);
    }
    return stamp;
}

void vni_lists_note_move(vn_world *world, const vni_table *from, const vni_table *to) {
    struct vni_loops *loops = world->loops;
    for (uint32_t left = loops->with_oldest; left; left &= left - 1) {
        int place = __builtin_ctz(left);
        const vni_filter *filter = &loops->lists[place].filter;
        if (vni_key_matches(filter, &to->key) &&
            (reads_lanes(filter) || !vni_key_matches(filter, &from->key))) {
            loops->with_oldest &= ~(1u << place);
        }
    }
}

static bool list_entity(const vn_world *world, sorted_list *list, vni_ref ref) {
    vni_keyed entity = {vni_serial_at(ref.table, ref.row), vni_entity_of(world, ref)};
    return VNI_PUSH(vni_allocator_of(world), &list->entities, entity);
}

// Lists all that may match; vn_next has the last word on each.
static bool fill(const vn_world *world, sorted_list *list) {
    list->entities.count = 0;
    vni_ref top = vni_living(&world->store, list->filter.part_of);
    if (top.table) {
        VNI_EACH_BELOW(world, part, top) {
            if (!list_entity(world, list, part)) return false;
        }
    }
    for (uint32_t i = 0; !list->filter.part_of && i < world->store.tables.count; i++) {
        vni_ref ref = {world->store.tables.items[i], 0};
        if (vni_table_matches(&list->filter, ref.table) == VNI_MATCH_NONE) continue;
        for (; ref.row < ref.table->count; ref.row++) {
            if (vni_row_lives(ref.table, ref.row) && !list_entity(world, list, ref)) return false;
        }
    }
    return vni_sort_list(&list->entities, vni_allocator_of(world));
}

// Returns the list's place, or -1 if memory ran out.
static int list_for(vn_world *world, const vni_filter *filter) {
    struct vni_loops *loops = world->loops;
    // Lists of parts are cheap to make and rarely asked for twice, so they share the first place.
    int place = filter->part_of ? 0 : 1;
    bool known = false;
    for (int i = 1; !filter->part_of && !known && i < KEPT_LISTS; i++) {
        known = memcmp(&loops->lists[i].filter, filter, sizeof *filter) == 0;
        if (known || loops->lists[i].last_used < loops->lists[place].last_used) place = i;
    }
    sorted_list *list = &loops->lists[place];
    uint64_t stamp = filter->part_of ? 0 : stamp_of(world, filter);
    list->last_used = ++loops->uses;
    if (known && list->stamp == stamp) return place;
    loops->with_oldest &= ~(1u << place);
    *list = (sorted_list){*filter, 0, loops->uses, loops->uses, list->entities};
    if (!fill(world, list)) return -1;
    list->stamp = stamp;
    return place;
}

// The lists are a cache, and no part of what a const world promises to keep.
static const sorted_list *find_place(const vn_world *reader, vni_loop *loop) {
    if (loop->list_id && reader->loops->lists[loop->list].id == loop->list_id) {
        return &reader->loops->lists[loop->list];
    }
    vn_world *world = (vn_world *)reader;
    int place = list_for(world, &loop->filter);
    if (!vni_check_alloc(world, place >= 0)) return NULL;
    const sorted_list *list = &world->loops->lists[place];
    loop->list = (uint32_t)place;
    loop->list_id = list->id;
    loop->index = 0;
    for (uint32_t end = loop->next_serial ? list->entities.count : 0; loop->index < end;) {
        uint32_t middle = loop->index + (end - loop->index) / 2;
        if (list->entities.items[middle].key < loop->next_serial) {
            loop->index = middle + 1;
        } else {
            end = middle;
        }
    }
    return list;
}

vn_cursor vni_begin_reading(const vn_world *world, const vn_query *query) {
    vn_cursor cursor = {.world_ = world};
    vni_loop_of(&cursor)->filter = vni_filter_of(world, query);
    vni_loop_of(&cursor)->serial_limit = world->store.next_serial;
    return cursor;
}

vn_cursor vn_begin(const vn_world *world, const vn_query *query) {
    vn_cursor cursor = vni_begin_reading(world, query);
    vni_loop *loop = vni_loop_of(&cursor);
    if (vni_has_fix(world, VNI_FIX_LOOPS))
        loop->watch = vni_watch_begin(world, &loop->filter, false);
    return cursor;
}

vn_entity vn_next(vn_cursor *cursor) {
    vni_loop *loop = vni_loop_of(cursor);
    if (vni_watch_has_ended(cursor->world_, &loop->watch)) {
        loop->watch = vni_watch_begin(cursor->world_, &loop->filter, false);
        loop->list_id = 0;
    }
    const sorted_list *list = find_place(cursor->world_, loop);
    while (list && loop->index < list->entities.count) {
        vni_keyed next = list->entities.items[loop->index++];
        if (next.key >= loop->serial_limit) break;
        loop->next_serial = next.key + 1;
        vni_ref ref = vni_living(&cursor->world_->store, next.value);
        if (ref.table && vni_loop_accepts(cursor->world_, loop, ref)) return next.value;
    }
    return VN_NONE;
}

static vn_entity first_in(const vn_world *world, sorted_list *list) {
    for (uint32_t i = list->gone; i < list->entities.count; i++) {
        vn_entity entity = list->entities.items[i].value;
        vni_ref ref = vni_living(&world->store, entity);
        if (!ref.table || !vni_key_matches(&list->filter, &ref.table->key)) {
            list->gone += i == list->gone;
        } else if (vni_entity_matches(world, &list->filter, ref)) {
            return entity;
        }
    }
    return VN_NONE;
}

vn_entity vn_first(const vn_world *reader, const vn_query *query) {
    vn_world *world = (vn_world *)reader;
    struct vni_loops *loops = world->loops;
    vni_filter filter = vni_filter_of(world, query);
    uint64_t tables_stamp = tables_stamp_of(world, &filter);
    for (uint32_t left = loops->with_oldest; left; left &= left - 1) {
        sorted_list *list = &loops->lists[__builtin_ctz(left)];
        if (list->tables_stamp != tables_stamp) continue;
        if (memcmp(&list->filter, &filter, sizeof filter) != 0) continue;
        list->last_used = ++loops->uses;
        vn_entity first = first_in(world, list);
        if (first || list->serial_limit == world->store.next_serial) return first;
    }
    int place = list_for(world, &filter);
    if (!vni_check_alloc(world, place >= 0)) return VN_NONE;
    sorted_list *list = &loops->lists[place];
    list->tables_stamp = tables_stamp;
    list->serial_limit = world->store.next_serial;
    if (!filter.part_of) loops->with_oldest |= 1u << place;
    return first_in(world, list);
}

int vn_count(const vn_world *world, const vn_query *query) {
    vn_cursor cursor = vni_begin_reading(world, query);
    const vni_filter *filter = &vni_loop_of(&cursor)->filter;
    uint32_t count = 0;
    while (filter->part_of && vn_next(&cursor)) count++;
    for (uint32_t i = 0; !filter->part_of && i < world->store.tables.count; i++) {
        vni_ref ref = {world->store.tables.items[i], 0};
        vni_match match = vni_table_matches(filter, ref.table);
        if (match == VNI_MATCH_ALL) count += ref.table->count - ref.table->holes.count;
        for (; match == VNI_MATCH_SOME && ref.row < ref.table->count; ref.row++) {
            count += vni_row_lives(ref.table, ref.row) && vni_entity_matches(world, filter, ref);
        }
    }
    return (int)count;
}
