// A host that rolls back runs ticks again, and their events come again. A vn_once remembers the
// last 64 ticks and gives each event only the first time, so that no sound or effect plays twice:
//
//     vn_tick(world, &input);
//     vn_event event;
//     for (int i = 0; vn_once_next(once, world, &i, &event);) play_sound_of(&event);
//
// An event that a rollback has taken back stands for one later event of its kind: one in the same
// tick, or one within 0.2 seconds that is about the same entity or nearly in the same place. So it
// stays the same one when a corrected input moves it a little or gives its entity another handle.
// vn_run does all this by itself.
#ifndef VERNIER_ONCE_H
#define VERNIER_ONCE_H

#include <vernier/event.h>

/// Filters out the events that come again when ticks are run again after a rollback.
typedef struct vn_once vn_once;

/// Creates a filter of repeated events, for one world. `allocator` may be NULL. Returns NULL if
/// memory ran out.
VN_API vn_once *vn_once_create(const vn_allocator *allocator);

/// Frees a filter of repeated events. NULL is allowed.
VN_API void vn_once_free(vn_once *once);

/// Copies the last tick's next event that `once` has not seen into `event`, and advances `*index`.
/// Returns false if there is none left. Loop once after each tick, from index 0. Ticks too old to
/// be remembered give nothing.
VN_API bool vn_once_next(vn_once *once, const vn_world *world, int *index, vn_event *event);

/// Makes a filter of repeated events forget all that it has seen. Call it when play goes on from
/// another time, as after a load or a rewind.
VN_API void vn_once_forget(vn_once *once);

#endif
