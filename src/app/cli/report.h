// The report: one JSON object about a world, as docs/command-line.md describes it.
#ifndef VNI_REPORT_H
#define VNI_REPORT_H

#include "base/bytes.h"

#include <vernier/event.h>
#include <vernier/net.h>

typedef struct vni_logged_event {
    uint32_t tick_count; // after the tick in which it happened; 0 for the world's start
    vn_event event;
} vni_logged_event;

// The events of a whole run. A zeroed log is empty.
typedef VNI_ARRAY(vni_logged_event) vni_event_log;

// Adds the events of the last tick, or before the first, the cues. False if memory ran out.
bool vni_event_log_add(vni_event_log *log, const vn_world *world);
// Drops the events of ticks that the world has gone back over.
void vni_event_log_trim(vni_event_log *log, const vn_world *world);

// What --loop has seen.
typedef struct vni_loop_tally {
    uint32_t games;        // that were begun
    uint32_t longest_lull; // the most ticks on end in which the score did not rise
} vni_loop_tally;

// The report's optional parts.
typedef struct vni_report_desc {
    const vni_event_log *events; // or NULL
    bool all;                    // lists every living entity
    const vn_net_status *net;    // or NULL
    const vni_loop_tally *loop;  // or NULL
} vni_report_desc;

// Writes the report. The caller checks the result's `failed`, and frees it.
vni_writer vni_report(const vn_world *world, vni_report_desc desc);

#endif
