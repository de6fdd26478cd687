// The hits phase: which bodies can collide, in what order collisions count, and which contacts
// last.
#include "sim/collision/hits.h"

#include "ecs/field.h"
#include "sim/limits.h"
#include "sim/world.h"

#include <vernier/hit.h>

VNI_DEFINE_TYPE(vn_hazard, "hazard", NULL, "Its attack is not used up: one hit a contact.",
                VN_DURATION(interval, .max = 1e6f, .doc = "Seconds between hits in one contact.",
                            VNI_LAST_IN_V1));

VNI_DEFINE_TYPE(vn_sensor, "sensor", NULL, "Reports an overlap event, once in each contact.",
                VN_NAME(team, .doc = "Only for bodies of this team.", VNI_LAST_IN_V1));

static VNI_DEFINE_TYPE(vni_contact, "contact", NULL, NULL, VN_U64(older), VN_U64(younger),
                       VN_U32(next_blow), VN_BOOL(sensed, VNI_LAST_IN_V1));

static bool create_hits(vn_world *world) {
    world->hits->contacts = vni_ledger_add(world, "contacts", VN_TYPE(vni_contact), false);
    return world->hits->contacts != NULL;
}

static void free_hits(vn_world *world) {
    struct vni_hits *hits = world->hits;
    const vn_allocator *allocator = vni_allocator_of(world);
    vni_broad_phase_free(&hits->broad_phase, allocator);
    vni_free(allocator, hits->lists[0].pages.items);
    vni_free(allocator, hits->lists[1].pages.items);
    vni_free(allocator, hits->collisions.items);
    vni_free(allocator, hits->order.items);
    vni_free(allocator, hits->new_contacts.items);
}

// Picks the tables that have these roles, and sensors if asked, and are in or not in some teams.
typedef struct table_filter {
    uint32_t roles;
    bool sensors;
    const vn_name *teams;
    int team_count;
    bool in_teams;
} table_filter;

static bool passes_filter(const vni_table *table, const table_filter *filter) {
    uint32_t roles = filter->roles | VNI_ROLE_BODY;
    if (table->count == table->holes.count || (table->key.roles & roles) != roles ||
        (filter->sensors && !vni_table_has(table, VNI_SENSOR))) {
        return false;
    }
    bool listed = false;
    for (int i = 0; i < filter->team_count; i++) listed |= table->key.team == filter->teams[i];
    return listed == filter->in_teams;
}

static const vni_body_list *list_bodies(vn_world *world, int which, table_filter filter) {
    vni_body_list *list = &world->hits->lists[which];
    vni_body_list_clear(list);
    for (uint32_t i = 0; i < world->store.tables.count; i++) {
        vni_table *table = world->store.tables.items[i];
        if (passes_filter(table, &filter)) vni_body_list_add(world, list, table, true);
    }
    return list;
}

static vn_name team_of_largest_table(const vn_world *world, table_filter filter) {
    const vni_table *largest = NULL;
    for (uint32_t i = 0; i < world->store.tables.count; i++) {
        const vni_table *table = world->store.tables.items[i];
        bool larger = !largest || table->count > largest->count;
        if (table->key.team && larger && passes_filter(table, &filter)) largest = table;
    }
    return largest ? largest->key.team : 0;
}

// Each of the largest teams is searched against the other teams' attackers only, so that a crowd
// of teammates costs nothing however it overlaps. Any further teams share one last search.
static bool find_strikes(vn_world *world) {
    enum { MAX_SEPARATE_TEAMS = 6 };
    struct vni_hits *hits = world->hits;
    vn_name done[MAX_SEPARATE_TEAMS] = {0};
    for (int count = 0;; count++) {
        table_filter rest = {VNI_ROLE_DEFENSE, 0, done, count, false};
        vn_name team = count < MAX_SEPARATE_TEAMS ? team_of_largest_table(world, rest) : 0;
        const vni_body_list *defenders = list_bodies(
            world, 0, team ? (table_filter){VNI_ROLE_DEFENSE, 0, &team, 1, true} : rest);
        if (defenders->rows == 0) return true;
        const vni_body_list *attackers =
            list_bodies(world, 1, (table_filter){VNI_ROLE_ATTACK, 0, &team, team != 0, false});
        if (!vni_find_collisions(world, &hits->broad_phase, defenders, attackers, false,
                                 &hits->collisions)) {
            return false;
        }
        if (!team) return true;
        done[count] = team;
    }
}

// The one team that all these sensors watch for, or 0.
static vn_name watched_team(const vni_body_list *sensors) {
    vn_name team = 0;
    for (uint32_t i = 0; i < sensors->pages.count; i++) {
        const vni_body_page *page = &sensors->pages.items[i];
        const vn_sensor *first = vni_component(page->first, VNI_SENSOR);
        for (const vn_sensor *sensor = first; sensor < first + page->bodies.count; sensor++) {
            if (!sensor->team || (team && sensor->team != team)) return 0;
            team = sensor->team;
        }
    }
    return team;
}

static bool find_overlaps(vn_world *world) {
    const vni_body_list *sensors = list_bodies(world, 0, (table_filter){.sensors = true});
    if (sensors->rows == 0) return true;
    vn_name team = watched_team(sensors);
    const vni_body_list *bodies =
        list_bodies(world, 1, (table_filter){0, 0, &team, team != 0, team != 0});
    return vni_find_collisions(world, &world->hits->broad_phase, sensors, bodies, true,
                               &world->hits->collisions);
}

static bool find_collisions(vn_world *world, bool distinct) {
    world->hits->collisions.count = 0;
    world->hits->broad_phase.distinct = distinct;
    return find_strikes(world) && find_overlaps(world);
}

static void report_too_many_pairs(vn_world *world) {
    vni_collision pair = world->hits->broad_phase.last_found;
    vni_exceed_limit(world, "'%s' and '%s' collide past the limit of %d pairs in one tick",
                     vni_prefab_text_of(world, vni_ref_of(&world->store, pair.older)),
                     vni_prefab_text_of(world, vni_ref_of(&world->store, pair.younger)),
                     VNI_MAX_COLLISIONS);
}

// Sorts by a key of several words: by the first, then each run of equals by the next.
typedef uint64_t key_word(const vn_world *world, uint64_t index, int word);

static void sort_by_words(const vn_world *world, vni_keyed *items, vni_keyed *scratch,
                          uint32_t count, key_word *key, int word) {
    for (uint32_t i = 0; i < count; i++) items[i].key = key(world, items[i].value, word);
    vni_sort_keyed(items, scratch, count);
    for (uint32_t first = 0, end = 0; word < 2 && first < count; first = end) {
        while (end < count && items[end].key == items[first].key) end++;
        if (end - first > 1)
            sort_by_words(world, items + first, scratch, end - first, key, word + 1);
    }
}

static const vni_keyed *sorted(vn_world *world, uint32_t count, key_word *key, int first_word) {
    vni_keyed_list *order = &world->hits->order;
    if (!vni_check_alloc(world, VNI_RESERVE(vni_allocator_of(world), order, (size_t)count * 2)))
        return NULL;
    for (uint32_t i = 0; i < count; i++) order->items[i].value = i;
    if (count > 1) sort_by_words(world, order->items, order->items + count, count, key, first_word);
    return order->items;
}

static uint64_t collision_key(const vn_world *world, uint64_t index, int word) {
    const vni_collision *collision = &world->hits->collisions.items[index];
    if (word == 0) return vni_bits_of(collision->time) & INT32_MAX;
    vni_ref ref = vni_ref_of(&world->store, word == 1 ? collision->older : collision->younger);
    return vni_serial_at(ref.table, ref.row);
}

static uint64_t contact_key(const vn_world *world, uint64_t index, int word) {
    const vni_contact *contact = &world->hits->new_contacts.items[index];
    return word == 1 ? contact->older : contact->younger;
}

static vni_contact last_contact(const vni_ledger *ledger, uint64_t older, uint64_t younger) {
    const vni_contact *contacts = ledger->items;
    for (uint32_t low = 0, high = ledger->count; low < high;) {
        const vni_contact *c = &contacts[low + (high - low) / 2];
        if (c->older == older && c->younger == younger) return *c;
        if (c->older < older || (c->older == older && c->younger < younger)) {
            low = (uint32_t)(c - contacts) + 1;
        } else {
            high = (uint32_t)(c - contacts);
        }
    }
    return (vni_contact){.older = older, .younger = younger};
}

static bool keeps_contacts(const vni_table *table) {
    return vni_table_has(table, VNI_HAZARD) || vni_table_has(table, VNI_SENSOR);
}

static void resolve(vn_world *world, const vni_collision *collision) {
    struct vni_hits *hits = world->hits;
    const vni_slot *slots = world->store.slots.items;
    if ((slots[collision->older].flags | slots[collision->younger].flags) & VNI_SLOT_DEAD) return;
    const vni_ref pair[] = {vni_ref_of(&world->store, collision->older),
                            vni_ref_of(&world->store, collision->younger)};
    vni_contact contact = {0};
    if (keeps_contacts(pair[0].table) || keeps_contacts(pair[1].table)) {
        contact = last_contact(hits->contacts, vni_serial_at(pair[0].table, pair[0].row),
                               vni_serial_at(pair[1].table, pair[1].row));
    }
    vni_resolve_collision(world, pair, collision->time, &contact);
    if (contact.next_blow[0] || contact.next_blow[1] || contact.sensed[0] || contact.sensed[1]) {
        vni_check_alloc(world, VNI_PUSH(vni_allocator_of(world), &hits->new_contacts, contact));
    }
}

static void keep_contacts(vn_world *world) {
    struct vni_hits *hits = world->hits;
    uint32_t count = hits->new_contacts.count;
    const vni_keyed *order = sorted(world, count, contact_key, 1);
    hits->contacts->count = 0;
    if (!order || !vni_ledger_resize(world, hits->contacts, count)) return;
    vni_contact *contacts = hits->contacts->items;
    for (uint32_t i = 0; i < count; i++) contacts[i] = hits->new_contacts.items[order[i].value];
}

__attribute__((always_inline)) static inline void
prefetch_collisions(const vn_world *world, const vni_keyed *order, uint32_t at) {
    const vni_collision_list *collisions = &world->hits->collisions;
    if (at + 6 < collisions->count) {
        const vni_collision *later = &collisions->items[order[at + 6].value];
        vni_prefetch_slot(&world->store, later->older);
        vni_prefetch_slot(&world->store, later->younger);
    }
    if (at + 3 < collisions->count) {
        const vni_collision *soon = &collisions->items[order[at + 3].value];
        vni_prefetch_row(vni_ref_of(&world->store, soon->older));
        vni_prefetch_row(vni_ref_of(&world->store, soon->younger));
    }
}

static void resolve_hits(vn_world *world) {
    struct vni_hits *hits = world->hits;
    // Resolving only some of the pairs would depend on the order in which they were found.
    if (!find_collisions(world, false) && !find_collisions(world, true)) {
        report_too_many_pairs(world);
        return;
    }
    hits->new_contacts.count = 0;
    const vni_keyed *order = sorted(world, hits->collisions.count, collision_key, 0);
    const vni_collision *last = NULL;
    for (uint32_t i = 0; order && i < hits->collisions.count; i++) {
        const vni_collision *collision = &hits->collisions.items[order[i].value];
        prefetch_collisions(world, order, i);
        VNI_ASSERT(!last || last->time <= collision->time);
        bool repeated =
            last && last->older == collision->older && last->younger == collision->younger;
        if (!repeated) resolve(world, collision);
        last = collision;
    }
    keep_contacts(world);
}

static const vni_key keys[] = {
    {vn_type_of_vn_hazard, VNI_KEY_COMPONENT, VNI_HAZARD},
    {vn_type_of_vn_sensor, VNI_KEY_COMPONENT, VNI_SENSOR},
    {0},
};

const vni_feature vni_hits_feature = {
    .timing = "hits",
    .keys = keys,
    .data_size = sizeof(struct vni_hits),
    .create = create_hits,
    .free = free_hits,
    .phases[VNI_PHASE_HIT] = resolve_hits,
};
