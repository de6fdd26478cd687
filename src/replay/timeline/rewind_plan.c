// The constants are those with which a search, over all the moments at which a rewind can start,
// needed the fewest ticks a step. They decide only the cost of a rewind, and never its result.
#include "replay/timeline/rewind_plan.h"

#include <vernier/world.h>

#include <math.h>

enum { FEWEST_TICKS = 5, SHORTEST_STRETCH = 2 };

// A gap below this urgency can wait.
#define PRESSING 2.0f
// What is added to each distance, in steps' worth of ticks.
#define MARGIN_IN_PLAY 1.5f
#define MARGIN_IN_REWIND 0.2f

// Each keyframe less doubles it.
uint32_t vni_ticks_for_a_step(const vni_keyframes *keyframes) {
    size_t fit = vni_keyframes_fit(keyframes);
    uint32_t ticks = fit < 32 ? (6 * keyframes->span >> fit) + 1 : 0;
    return ticks > FEWEST_TICKS ? ticks : FEWEST_TICKS;
}

typedef struct outlook {
    uint32_t now;
    float margin;
} outlook;

static outlook outlook_in_rewind(const vni_keyframes *keyframes, uint32_t now) {
    return (outlook){now, MARGIN_IN_REWIND * (float)vni_ticks_for_a_step(keyframes)};
}

// A gap's width over its distance to the power of 7/8.
static float urgency_of(outlook from, uint32_t low, uint32_t high) {
    float distance = (float)(from.now - high) + from.margin;
    return (float)(high - low) * sqrtf(sqrtf(sqrtf(distance))) / distance;
}

// The keyframe whose loss leaves the least urgent gap, once there is another at `position`. 0 if
// none leaves one below `limit`. No gap may outgrow the span, as the inputs reach no further.
static uint32_t least_missed(const vni_keyframes *keyframes, uint32_t position, outlook from,
                             float limit) {
    const vni_keyframe *frames = keyframes->frames.items;
    uint32_t best = 0;
    for (uint32_t i = 1; i < keyframes->kept; i++) {
        bool is_last = i + 1 == keyframes->kept;
        uint32_t low = frames[i - 1].position, own = frames[i].position;
        uint32_t high = is_last ? from.now : frames[i + 1].position;
        if (is_last && position < own) break;
        if (position > low && position < own) low = position;
        if (position > own && position < high) high = position;
        float urgency = urgency_of(from, low, high);
        if (urgency >= limit || high - low > keyframes->span) continue;
        limit = urgency;
        best = i;
    }
    return best;
}

static void keep(vni_keyframes *keyframes, uint32_t position, outlook from, float urgency) {
    while (!vni_keyframes_find_room(keyframes)) {
        uint32_t index = least_missed(keyframes, position, from, urgency);
        if (!index) return;
        vni_keyframes_drop(keyframes, index);
    }
    vni_keyframes_add(keyframes, position);
}

void vni_keep_in_play(vni_keyframes *keyframes, uint32_t now) {
    vni_keyframes_measure(keyframes);
    uint32_t ticks = vni_ticks_for_a_step(keyframes), even = vni_keyframes_even_gap(keyframes);
    uint32_t gap = ticks < even ? ticks : even;
    if (keyframes->kept && now - keyframes->frames.items[keyframes->kept - 1].position < gap)
        return;
    keep(keyframes, now, (outlook){now, MARGIN_IN_PLAY * (float)ticks}, INFINITY);
}

vni_rerun vni_next_stretch(vni_keyframes *keyframes, uint32_t now, uint32_t ticks) {
    const vni_keyframe *frames = keyframes->frames.items;
    outlook from = outlook_in_rewind(keyframes, now);
    uint32_t fine = vni_ticks_for_a_step(keyframes);
    vni_rerun best = {.urgency = PRESSING};
    for (uint32_t i = 1; ticks >= SHORTEST_STRETCH && i < keyframes->kept; i++) {
        uint32_t low = frames[i - 1].position, high = frames[i].position;
        uint32_t half = (high - low + 1) / 2;
        float urgency = high - low > fine ? urgency_of(from, low, high) : 0;
        if (urgency > best.urgency)
            best = (vni_rerun){&frames[i - 1], low + (half < ticks ? half : ticks), urgency};
    }
    bool can_keep = best.from && (vni_keyframes_find_room(keyframes) ||
                                  least_missed(keyframes, best.to, from, best.urgency));
    return can_keep ? best : (vni_rerun){0};
}

void vni_keep_in_rewind(vni_keyframes *keyframes, uint32_t position, uint32_t now, float urgency) {
    vni_keyframes_measure(keyframes);
    keep(keyframes, position, outlook_in_rewind(keyframes, now), urgency);
}

// One at half the remaining distance each time: a player who holds the key comes back for these.
void vni_keep_on_the_way(vni_keyframes *keyframes, uint32_t position, uint32_t now) {
    uint32_t left = now - position, last = keyframes->frames.items[keyframes->kept - 1].position;
    if (left == 0 || (left & (left - 1))) return;
    bool is_far = now - last > vni_ticks_for_a_step(keyframes);
    vni_keep_in_rewind(keyframes, position, now,
                       is_far ? urgency_of(outlook_in_rewind(keyframes, now), last, now) : 0);
}
