#include "replay/timeline/sync_test.h"

#include "base/log.h"
#include "replay/format.h"
#include "sim/inspect.h"

#include <string.h>

typedef struct vni_sync_step step;

static step *step_at(vni_sync_test *test, uint32_t index) {
    return &test->steps[index % VNI_COUNT_OF(test->steps)];
}

static bool remember(vni_sync_test *test, vn_world *world, const vn_input *input) {
    step *next = step_at(test, test->count);
    if (!vni_keyframe_take(&next->frame, world, test->count)) return false;
    next->hash = vn_hash(world);
    next->input = *input;
    test->count++;
    return true;
}

static vn_result go_to(vn_world *world, const step *target) {
    return vn_restore(world, target->frame.bytes, target->frame.size);
}

// A difference as text, from its entity on: a save's tick is the one that would run next.
static const char *without_tick(const vn_difference *difference) {
    return difference->found ? strchr(difference->text, ',') : "";
}

static void report(vn_world *world, const step *first_run) {
    uint32_t tick = vn_tick_count(world) - 1;
    vn_bytes first = {0};
    vn_bytes second = {0};
    vn_difference difference = {0};
    if (vn_save(world, &second) == VN_OK && go_to(world, first_run) == VN_OK &&
        vn_save(world, &first) == VN_OK) {
        vn_diff(&first, &second, &difference, vni_log_of(world));
    }
    vni_error(vni_log_of(world), VNI_NOWHERE,
              "sync test failed in tick %u%s when run again. Something outside the world decides "
              "its future: a global or static variable, a clock, or a member that no field table "
              "lists",
              tick, without_tick(&difference));
    vn_bytes_free(&first);
    vn_bytes_free(&second);
}

bool vni_sync_test_start(vn_world *first, vn_world *second) {
    if (vn_hash(first) == vn_hash(second)) return true;
    vn_bytes saves[2] = {0};
    vn_difference difference = {0};
    if (vn_save(first, &saves[0]) == VN_OK && vn_save(second, &saves[1]) == VN_OK)
        vn_diff(&saves[0], &saves[1], &difference, vni_log_of(second));
    vni_error(vni_log_of(second), VNI_NOWHERE,
              "sync test failed in `start`%s when run again. It reads something outside the world: "
              "a global or static variable, a clock, or the C library's random numbers",
              without_tick(&difference));
    vn_bytes_free(&saves[0]);
    vn_bytes_free(&saves[1]);
    return false;
}

static vn_result run_again(vni_sync_test *test, vn_world *world) {
    uint32_t last = test->count - 1;
    uint32_t at = last > VNI_SYNC_TICKS ? last - VNI_SYNC_TICKS : 0;
    vn_result result = go_to(world, step_at(test, at));
    while (result == VN_OK && at < last) {
        const step *expected = step_at(test, ++at);
        result = vn_tick(world, &expected->input);
        if (result != VN_OK || vn_hash(world) == expected->hash) continue;
        report(world, expected);
        result = VN_ERROR_DATA;
    }
    if (result != VN_OK) go_to(world, step_at(test, last));
    return result;
}

vn_result vni_sync_test_tick(vni_sync_test *test, vn_world *world, const vn_input *input) {
    bool remembered = test->count > 0 || remember(test, world, input);
    vn_result result = vn_tick(world, input);
    if (result == VN_OK) {
        remembered = remembered && remember(test, world, input);
        result = remembered ? run_again(test, world) : vni_out_of_memory(vni_log_of(world), NULL);
    }
    if (result != VN_OK) test->count = 0;
    return result;
}

void vni_sync_test_free(vni_sync_test *test, const vn_allocator *allocator) {
    for (size_t i = 0; i < VNI_COUNT_OF(test->steps); i++) {
        vni_free(allocator, test->steps[i].frame.bytes);
    }
}
