#include "base/hash.h"
#include "sim/world.h"

#include <vernier/once.h>

#include <stdlib.h>

enum { WINDOW = 64 };

// An event that was given out. `what` is the same in any run of its tick; `entity` mostly is.
typedef struct mark {
    uint64_t what;
    vn_entity entity;
    bool matched;
} mark;

typedef struct memory {
    uint32_t tick;
    VNI_ARRAY(mark) marks;
} memory;

struct vn_once {
    vn_allocator allocator;
    uint32_t newest;
    memory ticks[WINDOW];
    VNI_ARRAY(bool) is_new; // for each event of the tick being read
};

vn_once *vn_once_create(const vn_allocator *allocator) {
    vn_once *once = vni_alloc_zeroed(allocator, 1, sizeof *once);
    if (once && allocator) once->allocator = *allocator;
    return once;
}

void vn_once_free(vn_once *once) {
    if (!once) return;
    vn_allocator allocator = once->allocator;
    for (int i = 0; i < WINDOW; i++) vni_free(&allocator, once->ticks[i].marks.items);
    vni_free(&allocator, once->is_new.items);
    vni_free(&allocator, once);
}

void vn_once_forget(vn_once *once) {
    once->newest = 0;
    for (int i = 0; i < WINDOW; i++) once->ticks[i].marks.count = 0;
}

static mark mark_of(const vn_event *event) {
    uint64_t what = vni_hash_word((uint64_t)event->type << 32 | (uint32_t)event->player, 0);
    what = vni_hash_word(what, (uint64_t)event->label << 32 | event->other_label);
    return (mark){what, event->entity, false};
}

static int compare_marks(const void *left, const void *right) {
    const mark *a = left, *b = right;
    if (a->what != b->what) return a->what < b->what ? -1 : 1;
    return (a->entity > b->entity) - (a->entity < b->entity);
}

// Uses up a sorted tick's mark for an event: one about the same entity, or else any like it.
static bool match(memory *tick, mark wanted, bool any_entity) {
    if (any_entity) wanted.entity = VN_NONE;
    uint32_t low = 0, high = tick->marks.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (compare_marks(&tick->marks.items[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < tick->marks.count; low++) {
        mark *known = &tick->marks.items[low];
        if (known->what != wanted.what || (!any_entity && known->entity != wanted.entity)) break;
        if (known->matched) continue;
        known->matched = true;
        return true;
    }
    return false;
}

static void strike_out_known(vn_once *once, memory *tick, const vn_world *world) {
    qsort(tick->marks.items, tick->marks.count, sizeof(mark), compare_marks);
    for (uint32_t i = 0; i < tick->marks.count; i++) tick->marks.items[i].matched = false;
    for (int any_entity = 0; any_entity <= 1; any_entity++) {
        for (uint32_t i = 0; i < world->events.count; i++) {
            bool *is_new = &once->is_new.items[i];
            *is_new = *is_new && !match(tick, mark_of(&world->events.items[i].event), any_entity);
        }
    }
}

// Decides which of the last tick's events are new. Where memory runs out, none is.
static void sift(vn_once *once, const vn_world *world) {
    uint32_t now = world->globals->tick, count = world->events.count;
    once->is_new.count = 0;
    if (now > once->newest) once->newest = now;
    if (once->newest - now >= WINDOW) return;

    memory *tick = &once->ticks[now % WINDOW];
    if (tick->tick != now) tick->marks.count = 0;
    tick->tick = now;
    if (!VNI_RESERVE(&once->allocator, &once->is_new, count) ||
        !VNI_RESERVE(&once->allocator, &tick->marks, (size_t)tick->marks.count + count)) {
        return;
    }
    once->is_new.count = count;
    for (uint32_t i = 0; i < count; i++) once->is_new.items[i] = true;
    if (tick->marks.count > 0) strike_out_known(once, tick, world);
    for (uint32_t i = 0; i < count; i++) {
        if (!once->is_new.items[i]) continue;
        tick->marks.items[tick->marks.count++] = mark_of(&world->events.items[i].event);
    }
}

bool vn_once_next(vn_once *once, const vn_world *world, int *index, vn_event *event) {
    if (*index == 0) sift(once, world);
    for (uint32_t i = (uint32_t)*index; i < once->is_new.count && i < world->events.count; i++) {
        if (!once->is_new.items[i]) continue;
        *event = world->events.items[i].event;
        *index = (int)i + 1;
        return true;
    }
    return false;
}
