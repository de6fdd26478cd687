// What has changed since a loop began. A loop visits an entity only if it has matched throughout,
// and its present state does not tell that. Only what some loop has asked about is logged.
#ifndef VNI_CHANGE_LOG_H
#define VNI_CHANGE_LOG_H

#include "sim/query/filter.h"

// A loop's place in the log. A zeroed one watches nothing.
typedef struct vni_watch {
    uint64_t period;    // the log's when it began
    uint32_t since;     // a time of the log's clock
    uint32_t next_move; // the first that vni_next_moved has not looked at
} vni_watch;

// Starts logging what decides whether an entity matches, and with `moves`, where its row is.
vni_watch vni_watch_begin(const vn_world *reader, const vni_filter *filter, bool moves);

// Ends all watches. It runs whenever the game's code hands back to the tick.
void vni_end_watches(vn_world *world);

// Whether vni_end_watches, a restore, a load or a reload has come since it began.
bool vni_watch_has_ended(const vn_world *world, const vni_watch *watch);

// For an entity that matches now.
bool vni_matched_throughout(const vn_world *world, const vni_watch *watch, const vni_filter *filter,
                            uint32_t slot);

bool vni_has_moved(const vn_world *world, const vni_watch *watch, uint32_t slot);

// An entity that has changed tables, and where it was when the watch began.
typedef struct vni_move {
    vn_entity entity;
    uint32_t table, row;
    uint32_t previous; // the time of its move before this one, or 0
} vni_move;

// Gives each entity that has moved once, then NULL. The pointer lasts until the next move.
const vni_move *vni_next_moved(const vn_world *world, vni_watch *watch);

// Writes to lanes are logged by vni_write, and the rest by these. A move also reaches the caches
// of other queries from here.
void vni_log_move(vn_world *world, uint32_t slot, vni_ref from);    // after the move
void vni_log_attach(vn_world *world, vni_ref part, vni_ref parent); // before it

#endif
