// Who may sense whom. A sensor's channel is the team that it watches, and a body's is its own team.
// So three searches serve any number of kinds of sensor, and none looks at what it does not watch:
//
// - many sensors stream past the few bodies that they watch, as coins do past the hero;
// - many bodies stream past the few sensors that watch them, as a horde does past a trigger;
// - all bodies are searched against the sensors that watch no team in particular.
#include "sim/collision/hits.h"

#include <vernier/hit.h>

_Static_assert(sizeof(vn_sensor) == sizeof(uint32_t), "a page of sensors is read as channels");

typedef enum watch_kind { FEW_BODIES, MANY_BODIES, ALL_BODIES } watch_kind;

static const uint32_t *watched_teams(vni_table *table, uint32_t page) {
    return vni_component((vni_ref){table, page << VNI_PAGE_SHIFT}, VNI_SENSOR);
}

static bool all_equal(const uint32_t *teams, uint32_t count) {
    uint32_t differing = 0;
    for (uint32_t i = 0; i < count; i++) differing |= teams[i] ^ teams[0];
    return differing == 0;
}

// Teams that share a bucket are searched in the same way. That may be the slower way for one.
static vni_interest *watch_of(struct vni_hits *hits, vn_name team) {
    return &hits->watches[team ? team % VNI_WATCH_BUCKETS : VNI_WATCH_BUCKETS];
}

static watch_kind kind_of(struct vni_hits *hits, vn_name team) {
    const vni_interest *watch = watch_of(hits, team);
    return !team ? ALL_BODIES : watch->bodies > watch->sensors ? MANY_BODIES : FEW_BODIES;
}

static bool list_sensor_pages(vn_world *world) {
    struct vni_hits *hits = world->hits;
    hits->sensor_pages.count = 0;
    for (uint32_t i = 0; i < hits->by_team.count; i++) {
        vni_table *table = vni_team_table(world, i);
        if (!vni_table_has(table, VNI_SENSOR)) continue;
        for (uint32_t page = 0; page < vni_table_pages(table); page++) {
            vni_sensor_page sensors = {{table, page << VNI_PAGE_SHIFT},
                                       watched_teams(table, page),
                                       vni_page_rows(table, page)};
            sensors.alike = all_equal(sensors.teams, sensors.count);
            if (!VNI_PUSH(vni_allocator_of(world), &hits->sensor_pages, sensors)) return false;
        }
    }
    return true;
}

static void count_watches(struct vni_hits *hits) {
    memset(hits->watches, 0, sizeof hits->watches);
    for (uint32_t i = 0; i < hits->teams.count; i++) {
        watch_of(hits, hits->teams.items[i].name)->bodies += hits->teams.items[i].rows;
    }
    for (uint32_t i = 0; i < hits->sensor_pages.count; i++) {
        const vni_sensor_page *page = &hits->sensor_pages.items[i];
        hits->mixed_sensors |= !page->alike || *page->teams != *hits->sensor_pages.items->teams;
        // By runs, or each count would wait for the one before.
        for (uint32_t first = 0, end; first < page->count; first = end) {
            end = page->alike ? page->count : first + 1;
            while (end < page->count && page->teams[end] == page->teams[first]) end++;
            watch_of(hits, page->teams[first])->sensors += end - first;
        }
    }
}

static bool is_of_kind(struct vni_hits *hits, vn_name team, watch_kind kind) {
    return kind_of(hits, team) == kind && (!team || watch_of(hits, team)->bodies);
}

// Sensors of another kind that lie between those of this one find nobody on their channel.
static void list_sensors(vn_world *world, watch_kind kind) {
    struct vni_hits *hits = world->hits;
    for (uint32_t i = 0; i < hits->sensor_pages.count; i++) {
        const vni_sensor_page *page = &hits->sensor_pages.items[i];
        uint32_t first = 0;
        uint32_t end = page->count;
        if (page->alike && !is_of_kind(hits, *page->teams, kind)) continue;
        while (first < end && !is_of_kind(hits, page->teams[first], kind)) first++;
        while (first < end && !is_of_kind(hits, page->teams[end - 1], kind)) end--;
        if (first == end) continue;
        vni_ref ref = {page->first.table, page->first.row + first};
        vni_body_page *added =
            vni_body_list_add_rows(world, &hits->broad_phase.lists[0], ref, end - first, 0);
        if (added) added->channels = page->teams + first;
    }
}

static void list_watched(vn_world *world, const vni_team *team, bool on_channel) {
    vni_body_list *list = &world->hits->broad_phase.lists[1];
    uint32_t first = list->pages.count;
    for (uint32_t i = team->first; i < team->end; i++) {
        vni_body_list_add_table(world, list, vni_team_table(world, i), 1);
    }
    for (uint32_t i = first; on_channel && i < list->pages.count; i++) {
        vni_body_page *page = &list->pages.items[i];
        page->channels =
            &vni_page(page->first.table, VNI_TEAM, page->first.row >> VNI_PAGE_SHIFT)->u;
    }
}

static bool search_kind(vn_world *world, watch_kind kind) {
    struct vni_hits *hits = world->hits;
    for (uint32_t i = 0; i < hits->teams.count; i++) {
        const vni_team *team = &hits->teams.items[i];
        vn_name watched = kind == ALL_BODIES ? 0 : team->name;
        if (kind_of(hits, watched) == kind && watch_of(hits, watched)->sensors) {
            list_watched(world, team, watched != 0);
        }
    }
    if (hits->broad_phase.lists[1].rows) list_sensors(world, kind);
    return vni_find_collisions(world, &hits->broad_phase);
}

bool vni_find_overlaps(vn_world *world) {
    struct vni_hits *hits = world->hits;
    hits->mixed_sensors = false;
    if (hits->teams.count == 0 || !vni_check_alloc(world, list_sensor_pages(world))) return true;
    if (hits->sensor_pages.count == 0) return true;
    count_watches(hits);
    return search_kind(world, FEW_BODIES) && search_kind(world, MANY_BODIES) &&
           search_kind(world, ALL_BODIES);
}
