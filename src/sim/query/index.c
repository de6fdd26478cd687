// While any tree stands, the slots that change go into a journal, and a tree reads on in that when
// it is next asked for. So a change costs little, and nothing in a tree that nobody uses.
#include "sim/query/index.h"

#include "sim/kernels/kernels.h"
#include "sim/query/census.h"
#include "sim/query/loans.h"
#include "sim/world.h"

#include <string.h>

enum {
    MAX_VIEWS = 32,
    SCANS_WORTH_A_TREE = 24,
    ITEMS_AN_EDIT = 6, // building costs as much for so many as one edit
};

// Farther out, the tree's arithmetic could overflow. Only a raw write can put an entity there.
#define FARTHEST 1e30f

typedef struct view {
    vni_selection selection;
    vni_query_tree tree;
    bool built;
    bool was_busy; // it was worth a tree before it was last dropped, and so is likely to be again
    uint32_t searches; // since then
    uint32_t size;     // when it was built
    uint32_t read;     // how much of the journal
} view;

struct vni_spatial_index {
    view views[MAX_VIEWS];
    uint32_t view_count, last_used;
    uint64_t epoch;
    VNI_ARRAY(uint32_t) journal;
    vni_census census;
    bool acting;            // the tick is in VNI_PHASE_ACT
    bool watches_all_lanes; // a tree's filter asks for a property

    bool knows_majority;
    vn_name majority;

    vni_loans loans;
    VNI_ARRAY(vni_tree_item) items; // scratch
};

// A scan stands in for a tree, so the game is not told. The tick's own phases report any failure.
static bool got_memory(vn_world *world, bool got) {
    return world->spatial_index->acting ? vni_check_alloc(world, got) : got;
}

static void drop(view *v) {
    if (v->searches) v->was_busy = v->searches >= SCANS_WORTH_A_TREE;
    v->searches = 0;
    v->built = false;
}

static void drop_all(vn_world *world) {
    struct vni_spatial_index *index = world->spatial_index;
    for (uint32_t i = 0; i < index->view_count; i++) drop(&index->views[i]);
    index->journal.count = 0;
    index->watches_all_lanes = index->knows_majority = world->has_trees = false;
}

void vni_index_note(vn_world *world, uint32_t slot) {
    if (!world->has_trees) return;
    struct vni_spatial_index *index = world->spatial_index;
    if (index->journal.count == index->journal.capacity) {
        drop_all(world);
    } else {
        index->journal.items[index->journal.count++] = slot;
    }
}

void vni_index_note_write(vn_world *world, vni_ref ref, int lane, int count) {
    bool matters =
        world->spatial_index->watches_all_lanes ||
        (lane < VNI_POSITION + 3 && lane + count > VNI_POSITION) ||
        vni_spans_lane(lane, count, VNI_RADIUS) || vni_spans_lane(lane, count, VNI_EXTENT) ||
        vni_spans_lane(lane, count, VNI_DEFENSE) || vni_spans_lane(lane, count, VNI_TEAM) ||
        vni_spans_lane(lane, count, VNI_ROOT_LINK);
    if (matters && vni_row_lives(ref.table, ref.row)) vni_index_note(world, vni_ref_slot(ref));
}

static void note_entity(vn_world *world, vni_ref ref) { vni_index_note(world, vni_ref_slot(ref)); }

static void note_removing(vn_world *world, vni_ref ref, int component) {
    if (world->has_trees && component == VNI_WHOLE_ENTITY) note_entity(world, ref);
}

void vni_index_forget(vn_world *world, vni_table *table) {
    struct vni_spatial_index *index = world->spatial_index;
    for (uint32_t i = 0; world->has_trees && i < index->view_count; i++) {
        view *v = &index->views[i];
        if (v->built && (!table || vni_table_is_selected(&v->selection, table) != VNI_MATCH_NONE))
            drop(v);
    }
}

vni_loans *vni_loans_of(const vn_world *world) { return &world->spatial_index->loans; }

static bool is_selected(const vni_selection *selection, float defense, vn_name team) {
    return !selection->defenders || (defense >= 0 && (!team || team != selection->spared));
}

static bool is_in_bounds(const float at[3]) {
    return fabsf(at[0]) + fabsf(at[1]) + fabsf(at[2]) < FARTHEST;
}

// Adds a page's part of a selection to the scratch items. False if one of them cannot be in a tree.
static bool gather_page(const vn_world *world, const vni_selection *selection, vni_table *table,
                        uint32_t page, vni_match match) {
    const vni_cell *slot = vni_page(table, VNI_SLOT, page);
    const vni_cell *serial_low = vni_page(table, VNI_SERIAL_LOW, page);
    const vni_cell *serial_high = vni_page(table, VNI_SERIAL_HIGH, page);
    const vni_cell *team = vni_page(table, VNI_TEAM, page);
    const float *x = vni_floats(table, VNI_POSITION, page);
    const float *y = vni_floats(table, VNI_POSITION + 1, page);
    const float *z = vni_floats(table, VNI_POSITION + 2, page);
    const float *radius = vni_floats(table, VNI_RADIUS, page);
    const float *extent = vni_floats(table, VNI_EXTENT, page);
    const float *defense = vni_floats(table, VNI_DEFENSE, page);
    struct vni_spatial_index *index = world->spatial_index;
    vni_tree_item *item = index->items.items + index->items.count;
    for (uint32_t i = 0, rows = vni_page_rows(table, page); i < rows; i++) {
        if (slot[i].u >= VNI_HOLE || !is_selected(selection, defense[i], team[i].u)) continue;
        vni_ref ref = {table, (page << VNI_PAGE_SHIFT) + i};
        if (match == VNI_MATCH_SOME && !vni_entity_matches(world, &selection->filter, ref))
            continue;
        *item = (vni_tree_item){{x[i], y[i], z[i]},
                                vni_reach(radius[i], extent[i]),
                                (uint64_t)serial_high[i].u << 32 | serial_low[i].u,
                                slot[i].u,
                                team[i].u};
        if (!is_in_bounds(item++->at)) return false;
    }
    index->items.count = (uint32_t)(item - index->items.items);
    return true;
}

// How many rows may be selected, or VNI_MISSING if some of them are lent.
static uint32_t rows_of(const vn_world *world, const vni_selection *selection) {
    uint32_t rows = 0;
    for (uint32_t t = 0; t < world->store.tables.count; t++) {
        vni_table *table = world->store.tables.items[t];
        if (vni_table_is_selected(selection, table) == VNI_MATCH_NONE) continue;
        if (vni_is_lent(vni_loans_of(world), table)) return VNI_MISSING;
        rows += table->count;
    }
    return rows;
}

static bool gather(const vn_world *world, view *v) {
    const vni_selection *selection = &v->selection;
    world->spatial_index->items.count = 0;
    v->tree.has_parts = false;
    for (uint32_t t = 0; t < world->store.tables.count; t++) {
        vni_table *table = world->store.tables.items[t];
        vni_match match = vni_table_is_selected(selection, table);
        for (uint32_t page = 0; match != VNI_MATCH_NONE && page < vni_table_pages(table); page++) {
            if (!gather_page(world, selection, table, page, match)) return false;
            v->tree.has_parts |= !vni_lanes_zero(table, VNI_ROOT_LINK, 1);
        }
    }
    return true;
}

static bool build(vn_world *world, view *v) {
    struct vni_spatial_index *index = world->spatial_index;
    const vn_allocator *allocator = vni_allocator_of(world);
    uint32_t rows = rows_of(world, &v->selection);
    if (rows == VNI_MISSING) return false;
    bool room = VNI_RESERVE(allocator, &index->items, (size_t)rows * 2) &&
                VNI_RESERVE(allocator, &index->journal, (size_t)world->store.living * 2 + 256) &&
                vni_census_take(world, &index->census);
    if (!got_memory(world, room) || !gather(world, v)) return false;
    bool built = vni_tree_build(&v->tree, allocator, index->items.items, index->items.count);
    if (!got_memory(world, built)) return false;
    world->has_trees = true;
    index->watches_all_lanes |= v->selection.filter.term_count > 0;
    v->size = index->items.count;
    v->read = index->journal.count;
    return true;
}

// Makes the tree agree with what is in a slot now.
static bool refresh(vn_world *world, view *v, uint32_t slot) {
    vni_ref ref = vni_living(&world->store, vni_handle(&world->store, slot));
    if (!ref.table || !vni_entity_matches(world, &v->selection.filter, ref) ||
        !is_selected(&v->selection, vni_lane(ref, VNI_DEFENSE).f, vni_lane(ref, VNI_TEAM).u)) {
        vni_tree_remove(&v->tree, slot);
        return true;
    }
    vn_vec3 at = vni_lanes3(ref, VNI_POSITION);
    vni_tree_item item = {{at.x, at.y, at.z},
                          vni_reach_of(ref),
                          vni_serial_at(ref.table, ref.row),
                          slot,
                          vni_lane(ref, VNI_TEAM).u};
    if (!is_in_bounds(item.at) || vni_is_lent(vni_loans_of(world), ref.table)) return false;
    v->tree.has_parts |= vni_root_slot(ref) != slot;
    const vni_tree_kernels *kernels = &world->kernels->tree;
    return got_memory(world, vni_tree_put(&v->tree, vni_allocator_of(world), kernels, &item));
}

// False if it cannot, or if a new tree would be cheaper.
static bool catch_up(vn_world *world, view *v) {
    const struct vni_spatial_index *index = world->spatial_index;
    if (v->read == index->journal.count) return true;
    if (index->journal.count - v->read > v->size / ITEMS_AN_EDIT + 256) return false;
    bool opened = vni_tree_open(&v->tree, vni_allocator_of(world), world->store.slots.count);
    if (!got_memory(world, opened)) return false;
    for (; v->read < index->journal.count; v->read++) {
        if (!refresh(world, v, index->journal.items[v->read])) return false;
    }
    return true;
}

// How many defenders a table has, counted against a team unless they are of it.
static int64_t votes_for(vn_name team, const vni_table *table) {
    int64_t rows = table->key.roles & VNI_ROLE_DEFENSE ? table->count : 0;
    return table->key.team == team ? rows : -rows;
}

// The team of most defenders, if there is one. Its enemies get a tree without it, and those of all
// other teams share one, which is at most twice the size that each needs.
static vn_name majority_of(const vn_world *world) {
    struct vni_spatial_index *index = world->spatial_index;
    if (index->knows_majority) return index->majority;
    vni_table *const *tables = world->store.tables.items;
    vn_name leader = 0;
    int64_t lead = 0;
    for (uint32_t t = 0; t < world->store.tables.count; t++) {
        lead += votes_for(leader, tables[t]);
        if (lead < 0) leader = tables[t]->key.team;
        if (lead < 0) lead = -lead;
    }
    lead = 0;
    for (uint32_t t = 0; t < world->store.tables.count; t++) lead += votes_for(leader, tables[t]);
    index->knows_majority = true;
    return index->majority = lead > 0 ? leader : 0;
}

// NULL if all are in use. Taking one of those could make every search build a tree.
static view *view_for(struct vni_spatial_index *index, const vni_selection *selection) {
    if (memcmp(&index->views[index->last_used].selection, selection, sizeof *selection) == 0 &&
        index->view_count) {
        return &index->views[index->last_used];
    }
    uint32_t idle = index->view_count;
    for (uint32_t i = 0; i < index->view_count; i++) {
        if (memcmp(&index->views[i].selection, selection, sizeof *selection) == 0) {
            return &index->views[index->last_used = i];
        }
        if (idle == MAX_VIEWS && !index->views[i].searches) idle = i;
    }
    if (idle == MAX_VIEWS) return NULL;
    index->view_count += idle == index->view_count;
    index->views[idle] = (view){*selection, index->views[idle].tree};
    return &index->views[index->last_used = idle];
}

// The index is a cache, and no part of what a const world promises to keep.
const vni_query_tree *vni_index_tree(const vn_world *reader, const vni_selection *selection,
                                     uint32_t searches) {
    vn_world *world = (vn_world *)reader;
    struct vni_spatial_index *index = world->spatial_index;
    if (index->epoch != world->epoch) drop_all(world);
    index->epoch = world->epoch;
    vni_check_loans(world);
    if (world->has_trees && index->census.serial != world->store.next_serial &&
        !vni_census_update(world, &index->census, note_entity)) {
        drop_all(world);
    }
    vni_selection key = *selection;
    if (key.spared && key.spared != majority_of(world)) key.spared = 0;
    view *v = view_for(index, &key);
    if (!v) return NULL;
    if (v->built && !catch_up(world, v)) drop(v);
    if (v->searches < SCANS_WORTH_A_TREE) v->searches += searches;
    if (!v->built && (v->was_busy || v->searches >= SCANS_WORTH_A_TREE)) {
        v->built = build(world, v);
        if (!v->built) *v = (view){v->selection, v->tree};
    }
    return v->built ? &v->tree : NULL;
}

// From here on the tick writes to lanes unseen, and on several threads. It moves nothing yet.
static void begin_acting(vn_world *world) {
    world->spatial_index->acting = true;
    if (world->spatial_index->watches_all_lanes) drop_all(world);
}

static void end_acting(vn_world *world) {
    world->spatial_index->acting = false;
    drop_all(world);
}

static void free_index(vn_world *world) {
    struct vni_spatial_index *index = world->spatial_index;
    const vn_allocator *allocator = vni_allocator_of(world);
    for (uint32_t i = 0; i < index->view_count; i++)
        vni_tree_free(&index->views[i].tree, allocator);
    vni_free(allocator, index->journal.items);
    vni_free(allocator, index->census.rows.items);
    vni_free(allocator, index->items.items);
}

const vni_feature vni_spatial_index_feature = {
    .data_size = sizeof(struct vni_spatial_index),
    .free = free_index,
    .phases = {[VNI_PHASE_ACT] = begin_acting,
               [VNI_PHASE_SPAWN] = end_acting,
               [VNI_PHASE_HIT] = drop_all,
               [VNI_PHASE_EXPIRE] = drop_all},
    .removing = note_removing,
};
