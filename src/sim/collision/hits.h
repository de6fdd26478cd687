// What the files of the hits phase share.
#ifndef VNI_HITS_H
#define VNI_HITS_H

#include "sim/collision/broad_phase.h"

// Two bodies that collided in the last tick, where one is a hazard or a sensor.
typedef struct vni_contact {
    uint64_t older, younger; // serials
    uint32_t next_blow[2];   // the first tick on which each may strike again; saves have this name
    bool sensed[2];
} vni_contact;

// The bodies of one team, or of none: a stretch of the tables in `by_team`.
typedef struct vni_team {
    vn_name name;
    uint32_t first, end;
    uint32_t rows, roles; // of all those tables
} vni_team;

// A pair that collides in this tick, with what it did before.
typedef struct vni_meeting {
    vni_contact contact;
    uint32_t slots[2];
    float time;
} vni_meeting;

typedef struct vni_sensor_page {
    vni_ref first;
    const uint32_t *teams; // that each watches
    uint32_t count;
    bool alike;
} vni_sensor_page;

// How many sensors watch the teams of one bucket, and how many bodies those have.
typedef struct vni_interest {
    uint32_t sensors, bodies;
} vni_interest;

enum { VNI_WATCH_BUCKETS = 1024 };

struct vni_hits {
    vni_broad_phase broad_phase;
    vni_keyed_list by_team;    // the tables that hold bodies, as indices
    VNI_ARRAY(vni_team) teams; // those with the fewest bodies first
    vni_keyed_list order;      // scratch for sorting

    VNI_ARRAY(vni_sensor_page) sensor_pages;
    vni_interest watches[VNI_WATCH_BUCKETS + 1]; // the last is for no team
    bool mixed_sensors;                          // not all of them watch the same team

    vni_ledger *contacts; // by older, then younger
    // Between ticks, one for each contact, unless the world's epoch has changed.
    VNI_ARRAY(vni_meeting) meetings;
    uint64_t epoch;
};

static inline vni_table *vni_team_table(const vn_world *world, uint32_t index) {
    return world->store.tables.items[world->hits->by_team.items[index].value];
}

// Fills `teams` and `by_team`, for the two below.
void vni_list_teams(vn_world *world);

// Add to the broad phase's collisions those in which one body may strike the other, or sense it.
// False if there are too many.
bool vni_find_strikes(vn_world *world);
bool vni_find_overlaps(vn_world *world);

// Adds the collisions of contacts that only last because the sensors are mixed.
void vni_find_lingering_contacts(vn_world *world);

// Resolves the broad phase's collisions in their order, and renews the ledger of contacts.
void vni_resolve_collisions(vn_world *world);

// Lets two living bodies sense and strike each other. `contact` holds what they did before.
void vni_resolve_collision(vn_world *world, const vni_ref pair[2], float time,
                           vni_contact *contact);

#endif
