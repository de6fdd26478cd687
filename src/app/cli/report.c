#include "app/cli/report.h"

#include "app/cli/json.h"
#include "app/storage/paths.h"
#include "base/assert.h"
#include "base/sort.h"
#include "content/behavior/behavior_keys.h"
#include "content/content.h"
#include "content/keys/shadow.h"
#include "sim/behavior/behavior.h"
#include "sim/inspect.h"

#include <vernier/collider.h>
#include <vernier/hit.h>
#include <vernier/menu.h>
#include <vernier/stage.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool vni_event_log_add(vni_event_log *log, const vn_world *world) {
    vni_events events = vni_events_of(world);
    for (uint32_t i = 0; i < events.count; i++) {
        vni_logged_event logged = {vn_tick_count(world), events.items[i].event};
        if (logged.tick_count == 0 && logged.event.type != VN_EVENT_CUE) continue;
        if (!VNI_PUSH(NULL, log, logged)) return false;
    }
    return true;
}

void vni_event_log_trim(vni_event_log *log, const vn_world *world) {
    while (log->count && log->items[log->count - 1].tick_count > vn_tick_count(world)) log->count--;
}

// The living entities that share a name.
typedef struct tally {
    const char *text;
    uint64_t count, oldest_serial;
    vni_ref oldest;
} tally;

typedef struct tally_table {
    VNI_ARRAY(tally) tallies;
    vni_map by_name;
} tally_table;

static tally *tally_of(tally_table *set, const vn_world *world, vn_name name) {
    uint32_t index = vni_map_get(&set->by_name, name);
    if (index != VNI_MISSING) return &set->tallies.items[index];
    tally fresh = {.text = vn_name_text(world, name), .oldest_serial = UINT64_MAX};
    bool added = VNI_PUSH(NULL, &set->tallies, fresh) &&
                 vni_map_put(&set->by_name, NULL, name, set->tallies.count - 1);
    return added ? &set->tallies.items[set->tallies.count - 1] : NULL;
}

static bool count_table(tally_table *set, const vn_world *world, vni_table *table, int lane) {
    if (vni_lane_shared(table, lane) && table->shared.lanes[lane].u == 0) return true;
    for (uint32_t row = 0; row < table->count; row++) {
        vn_name name = vni_cell_at(table, lane, row).u;
        if (!name || !vni_row_lives(table, row)) continue;
        tally *t = tally_of(set, world, name);
        if (!t) return false;
        t->count++;
        if (vni_serial_at(table, row) > t->oldest_serial) continue;
        t->oldest_serial = vni_serial_at(table, row);
        t->oldest = (vni_ref){table, row};
    }
    return true;
}

static int by_age(const void *a, const void *b) {
    uint64_t first = ((const tally *)a)->oldest_serial;
    uint64_t second = ((const tally *)b)->oldest_serial;
    return (first > second) - (first < second);
}

// Writes an object with a member for each name in a lane, ordered by the oldest entity of each.
static void put_by_name(vni_json *json, const char *key, int lane,
                        void (*put_member)(vni_json *, const tally *)) {
    const vni_store *store = vni_store_of(json->world);
    tally_table set = {0};
    for (uint32_t i = 0; i < store->tables.count; i++) {
        if (!count_table(&set, json->world, store->tables.items[i], lane))
            json->writer.failed = true;
    }
    if (set.tallies.count) qsort(set.tallies.items, set.tallies.count, sizeof(tally), by_age);
    vni_json_break(json);
    vni_json_open(json, key, '{');
    for (uint32_t i = 0; i < set.tallies.count; i++) {
        if (set.tallies.items[i].count && set.tallies.items[i].text[0])
            put_member(json, &set.tallies.items[i]);
    }
    vni_json_close(json, '}');
    vni_free(NULL, set.tallies.items);
    vni_map_free(&set.by_name, NULL);
}

static void put_count(vni_json *json, const tally *t) { vni_json_whole(json, t->text, t->count); }

// The key of a built-in member of an entity's object. A component of the entity wins over it.
static const char *member_key(const vn_world *world, vni_ref ref, const char *key,
                              vni_name_buffer *buffer) {
    for (int i = 0; i < ref.table->component_count; i++) {
        const vn_type *type = vni_store_of(world)->types[ref.table->component_ids[i]];
        if (strcmp(type->name, key) == 0) return vni_shadowed_name(key, buffer);
    }
    return key;
}

static void put_pair(vni_json *json, const char *key, float x, float y) {
    vni_json_open(json, key, '[');
    vni_json_float(json, NULL, x);
    vni_json_float(json, NULL, y);
    vni_json_close(json, ']');
}

// As a scene would write it.
static void put_collider(vni_json *json, const char *key, vn_entity entity) {
    vn_collider collider = vn_collider_of(json->world, entity);
    vni_json_open(json, key, '{');
    if (collider.capsule > 0) vni_json_float(json, "capsule", collider.capsule);
    if (collider.box[0] > 0) put_pair(json, "box", collider.box[0], collider.box[1]);
    if (collider.corner_count > 0) {
        vni_json_open(json, "polygon", '[');
        for (int i = 0; i < collider.corner_count; i++)
            put_pair(json, NULL, collider.polygon[i].x, collider.polygon[i].y);
        vni_json_close(json, ']');
    }
    vni_json_close(json, '}');
}

// The component's own numbers mean nothing to a reader.
static void put_behavior(vni_json *json, const char *key, vn_entity entity) {
    int count = vni_behavior_places(json->world, entity, NULL, 0);
    vni_location *places = count ? vni_alloc_zeroed(NULL, (size_t)count, sizeof *places) : NULL;
    if (count && !places) json->writer.failed = true;
    if (places) vni_behavior_places(json->world, entity, places, count);
    vni_json_open(json, key, '{');
    vni_json_open(json, "at", '[');
    for (int i = 0; places && i < count; i++) {
        char text[VNI_LINE_NAME_SIZE];
        vni_json_text(json, NULL, vni_line_name(places[i].file, places[i].line, text));
    }
    vni_json_close(json, ']');
    vni_json_close(json, '}');
    vni_free(NULL, places);
}

static void put_entity_members(vni_json *json, vni_ref ref) {
    const vn_world *world = json->world;
    vn_entity entity = vni_entity_of(world, ref);
    vni_name_buffer name;
    vni_json_vector(json, member_key(world, ref, "position", &name), vn_position(world, entity));
    vni_json_vector(json, member_key(world, ref, "velocity", &name), vn_velocity(world, entity));
    vni_json_vector(json, member_key(world, ref, "rotation", &name), vn_rotation(world, entity));
    vni_json_vector(json, member_key(world, ref, "spin", &name), vn_spin(world, entity));
    vni_json_whole(json, member_key(world, ref, "age", &name), (uint64_t)vn_age(world, entity));
    float attack = vn_attack(world, entity), defense = vn_defense(world, entity);
    if (attack >= 0) vni_json_float(json, member_key(world, ref, "attack", &name), attack);
    if (defense >= 0) vni_json_float(json, member_key(world, ref, "defense", &name), defense);
    if (vni_lane(ref, VNI_EXTENT).f > 0)
        put_collider(json, member_key(world, ref, "collider", &name), entity);
    const vn_types *types = &vni_content_of(world)->types;
    for (int id = 0; id < vni_store_of(world)->type_count; id++) {
        const vn_type *type = vni_store_of(world)->types[id];
        const void *value = vni_component(ref, id);
        if (!value) continue;
        const char *key = vni_distinct_name(types, type, &name);
        if (vni_is_behavior_type(type)) {
            put_behavior(json, key, entity);
        } else {
            vni_json_value(json, key, type, value);
        }
    }
}

static void put_named_entity(vni_json *json, const tally *t) {
    vni_json_break(json);
    vni_json_open(json, t->text, '{');
    put_entity_members(json, t->oldest);
    vni_json_close(json, '}');
}

// The slots of the living, by their serials. False if memory ran out.
static bool list_by_age(const vni_store *store, vni_keyed_list *slots) {
    for (uint32_t i = 0; i < store->tables.count; i++) {
        for (vni_ref ref = {store->tables.items[i], 0}; ref.row < ref.table->count; ref.row++) {
            if (!vni_row_lives(ref.table, ref.row)) continue;
            vni_keyed slot = {vni_serial_at(ref.table, ref.row), vni_ref_slot(ref)};
            if (!VNI_PUSH(NULL, slots, slot)) return false;
        }
    }
    VNI_ASSERT(slots->count == store->living);
    return vni_sort_list(slots, NULL);
}

static void put_all_entities(vni_json *json) {
    const vni_store *store = vni_store_of(json->world);
    vni_keyed_list slots = {0};
    if (!list_by_age(store, &slots)) json->writer.failed = true;
    vni_json_break(json);
    vni_json_open(json, "all", '[');
    for (uint32_t i = 0; i < slots.count; i++) {
        vni_ref ref = vni_ref_of(store, (uint32_t)slots.items[i].value);
        vn_name name = vni_lane(ref, VNI_NAME).u, prefab = vni_lane(ref, VNI_PREFAB).u;
        vni_json_break(json);
        vni_json_open(json, NULL, '{');
        if (name) vni_json_name(json, "name", name);
        if (prefab) vni_json_name(json, "prefab", prefab);
        put_entity_members(json, ref);
        vni_json_close(json, '}');
    }
    vni_json_close(json, ']');
    vni_free(NULL, slots.items);
}

// Switches, so that the compiler names an event or a cause that is missing.
static const char *event_name(vn_event_type value) {
    switch (value) {
    case VN_EVENT_HIT: return "hit";
    case VN_EVENT_DEATH: return "death";
    case VN_EVENT_OVERLAP: return "overlap";
    case VN_EVENT_FIRE: return "fire";
    case VN_EVENT_THRUSTER_ON: return "thruster_on";
    case VN_EVENT_THRUSTER_OFF: return "thruster_off";
    case VN_EVENT_WALL: return "wall";
    case VN_EVENT_CUE: return "cue";
    case VN_EVENT_SIGNAL: return "signal";
    case VN_EVENT_STAGE: return "stage";
    }
    return "unknown";
}

static const char *cause_name(vn_death_cause value) {
    switch (value) {
    case VN_DEATH_DAMAGE: return "damage";
    case VN_DEATH_SPENT: return "spent";
    case VN_DEATH_AGE: return "age";
    case VN_DEATH_BOUNDS: return "bounds";
    case VN_DEATH_PARENT: return "parent";
    case VN_DEATH_DESTROYED: return "destroyed";
    case VN_DEATH_WALL: return "wall";
    case VN_DEATH_STAGE: return "stage";
    }
    return "unknown";
}

static void put_event(vni_json *json, const vni_logged_event *logged) {
    const vn_event *event = &logged->event;
    vni_json_break(json);
    vni_json_open(json, NULL, '{');
    vni_json_whole(json, "tick", logged->tick_count ? logged->tick_count - 1 : 0);
    vni_json_text(json, "type", event_name(event->type));
    if (event->type == VN_EVENT_HIT) {
        vni_json_name(json, "attacker", event->other_label);
        vni_json_name(json, "defender", event->label);
        vni_json_float(json, "damage", event->amount);
    } else if (event->type == VN_EVENT_SIGNAL) {
        vni_json_name(json, "entity", event->other_label);
        vni_json_name(json, "name", event->label);
        vni_json_float(json, "amount", event->amount);
    } else {
        bool is_named = event->type == VN_EVENT_CUE || event->type == VN_EVENT_STAGE;
        vni_json_name(json, is_named ? "name" : "entity", event->label);
    }
    if (event->type == VN_EVENT_DEATH) vni_json_text(json, "cause", cause_name(event->cause));
    if (event->type == VN_EVENT_OVERLAP) vni_json_name(json, "other", event->other_label);
    if (event->type == VN_EVENT_WALL) vni_json_float(json, "speed", event->amount);
    if (event->type == VN_EVENT_WALL && event->other != VN_NONE)
        vni_json_name(json, "terrain", event->other_label);
    if (event->type == VN_EVENT_CUE && event->amount != 0)
        vni_json_float(json, "number", event->amount);
    if (event->player > 0) vni_json_whole(json, "player", (uint64_t)event->player);
    vni_json_vector(json, "position", event->position);
    if (event->type == VN_EVENT_HIT || event->type == VN_EVENT_OVERLAP ||
        event->type == VN_EVENT_WALL) {
        vni_json_vector(json, "normal", event->normal);
    }
    vni_json_close(json, '}');
}

static void put_menus(vni_json *json) {
    vn_shown_menu menu;
    int index = 0;
    if (!vn_next_menu(json->world, &index, &menu)) return;
    vni_json_break(json);
    vni_json_open(json, "menus", '[');
    do {
        vni_json_open(json, NULL, '{');
        vni_json_text(json, "title", menu.desc.title);
        vni_json_text(json, "text", menu.desc.text);
        if (menu.desc.player) vni_json_whole(json, "player", (uint64_t)menu.desc.player);
        vni_json_open(json, "items", '[');
        for (int i = 0; i < menu.count; i++) vni_json_text(json, NULL, menu.desc.items[i].label);
        vni_json_close(json, ']');
        vni_json_close(json, '}');
    } while (vn_next_menu(json->world, &index, &menu));
    vni_json_close(json, ']');
}

static void put_net(vni_json *json, const vn_net_status *net) {
    vni_json_break(json);
    vni_json_open(json, "net", '{');
    vni_json_whole(json, "player", (uint64_t)net->player);
    vni_json_whole(json, "rollbacks", net->rollbacks);
    vni_json_whole(json, "stalled_ticks", net->stalled_ticks);
    vni_json_whole(json, "delay", (uint64_t)net->delay);
    vni_json_whole(json, "bytes_sent", net->bytes_sent);
    vni_json_text(json, "route", net->route);
    vni_json_close(json, '}');
}

static void put_loop(vni_json *json, const vni_loop_tally *loop) {
    vni_json_break(json);
    vni_json_open(json, "loop", '{');
    vni_json_whole(json, "games", loop->games);
    vni_json_whole(json, "longest_lull", loop->longest_lull);
    vni_json_close(json, '}');
}

vni_writer vni_report(const vn_world *world, vni_report_desc desc) {
    vni_json json = {.world = world};
    char hash[24];
    snprintf(hash, sizeof hash, "%016llx", (unsigned long long)vn_hash(world));
    vni_json_open(&json, NULL, '{');
    vni_json_whole(&json, "tick", vn_tick_count(world));
    vni_json_text(&json, "hash", hash);
    vni_json_text(&json, "simd", vn_simd(world));
    vni_json_whole(&json, "seed", vn_seed(world));
    if (vn_stage(world)) vni_json_name(&json, "stage", vn_stage(world));
    vni_json_whole(&json, "count", vni_store_of(world)->living);
    put_by_name(&json, "prefabs", VNI_PREFAB, put_count);
    vni_json_break(&json);
    vni_json_open(&json, "totals", '{');
    vni_json_whole(&json, "hits", vni_totals_of(world).hits);
    vni_json_whole(&json, "deaths", vni_totals_of(world).deaths);
    vni_json_close(&json, '}');
    put_by_name(&json, "entities", VNI_NAME, put_named_entity);
    if (desc.all) put_all_entities(&json);
    vni_json_break(&json);
    vni_json_value(&json, "state", vni_content_of(world)->types.state, vni_game_state(world));
    const vn_type *profile = vni_content_of(world)->types.profile;
    if (profile) vni_json_value(&json, "profile", profile, vn_profile_of(world, profile));
    put_menus(&json);
    if (desc.net) put_net(&json, desc.net);
    if (desc.loop) put_loop(&json, desc.loop);
    if (desc.events) {
        vni_json_break(&json);
        vni_json_open(&json, "events", '[');
        for (uint32_t i = 0; i < desc.events->count; i++) put_event(&json, &desc.events->items[i]);
        vni_json_close(&json, ']');
    }
    vni_json_close(&json, '}');
    vni_put_bytes(&json.writer, "\n", 1);
    return json.writer;
}
