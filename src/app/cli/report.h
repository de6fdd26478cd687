// The report: one JSON object about a world, as docs/command-line.md describes it.
#ifndef VNI_REPORT_H
#define VNI_REPORT_H

#include "base/bytes.h"

#include <vernier/event.h>

typedef struct vni_dated_event {
    uint32_t tick;
    vn_event event;
} vni_dated_event;

// The events of a whole run. A zeroed diary is empty.
typedef VNI_ARRAY(vni_dated_event) vni_diary;

// Adds the events of the tick that just ran. False if memory ran out.
bool vni_diary_note(vni_diary *diary, const vn_world *world);
// Drops those of ticks that the world has gone back over.
void vni_diary_trim(vni_diary *diary, const vn_world *world);

// `diary` is NULL for a report without events. The caller frees the result, which may have failed.
vni_writer vni_report(const vn_world *world, const vni_diary *diary);

#endif
