#include "replay/timeline/timeline.h"

#include "base/log.h"
#include "replay/timeline/rewind_plan.h"
#include "sim/inspect.h"

enum { DEFAULT_REWIND_MEMORY = 64 << 20, MAX_REWIND_TICKS = 1 << 20 };

// A rewind by more ticks than this is a jump, and prepares no more for the next than this many do.
enum { MAX_STEPS_AT_ONCE = 4 };

static vn_result first_failure(vn_result first, vn_result second) {
    return first != VN_OK ? first : second;
}

void vni_timeline_resume(vn_timeline *timeline) {
    timeline->epoch = vni_epoch(timeline->world);
    timeline->tick = vn_tick_count(timeline->world);
}

static void remember_epoch(vn_timeline *timeline) {
    vni_timeline_resume(timeline);
    timeline->edited = false;
}

static bool world_has_jumped(const vn_timeline *timeline) {
    return timeline->edited || timeline->epoch != vni_epoch(timeline->world) ||
           timeline->tick != vn_tick_count(timeline->world);
}

// After a jump the past no longer leads to the present, so the timeline begins anew.
static vn_result restart_after_jump(vn_timeline *timeline) {
    if (!world_has_jumped(timeline)) return VN_OK;
    timeline->position = timeline->earliest = timeline->keyframes.kept = timeline->sync.count = 0;
    remember_epoch(timeline);
    return vni_record_jump(&timeline->recorder);
}

static bool prepare_rewind(vn_timeline *timeline, const vn_timeline_desc *desc) {
    vn_world *world = timeline->world;
    uint32_t span = (uint32_t)vn_ticks(world, desc->rewind_seconds);
    if (span > MAX_REWIND_TICKS) span = MAX_REWIND_TICKS;
    size_t budget = desc->rewind_memory ? desc->rewind_memory : DEFAULT_REWIND_MEMORY;
    timeline->keyframes = (vni_keyframes){
        .world = world, .allocator = *vni_allocator_of(world), .budget = budget, .span = span};
    // The first keyframe can lie up to a whole span before the stretch that it serves.
    return VNI_RESERVE(vni_allocator_of(world), &timeline->inputs, 2 * (size_t)span + 2);
}

vn_timeline *vn_timeline_create(vn_world *world, const vn_timeline_desc *desc) {
    static const vn_timeline_desc plain = {0};
    if (!desc) desc = &plain;
    vn_timeline *timeline = vni_alloc_zeroed(vni_allocator_of(world), 1, sizeof *timeline);
    if (!timeline) {
        vni_out_of_memory(vni_log_of(world), NULL);
        return NULL;
    }
    timeline->world = world;
    timeline->tests_sync = desc->sync_test;
    remember_epoch(timeline);
    vn_result result = VN_OK;
    if (desc->rewind_seconds > 0 && !prepare_rewind(timeline, desc)) {
        result = vni_out_of_memory(vni_log_of(world), NULL);
    }
    if (result == VN_OK && (desc->record || desc->path)) {
        result = vni_recorder_start(&timeline->recorder, world, desc->path, desc->mode);
    }
    if (result == VN_OK && (desc->embed_start || vni_has_own_start(world)))
        result = vni_record_jump(&timeline->recorder);
    if (result == VN_OK) return timeline;
    vn_timeline_free(timeline);
    return NULL;
}

vn_result vn_timeline_free(vn_timeline *timeline) {
    if (!timeline) return VN_OK;
    const vn_allocator *allocator = vni_allocator_of(timeline->world);
    if (timeline->recorder.file) restart_after_jump(timeline);
    vn_result result = vni_recorder_close(&timeline->recorder);
    vni_keyframes_free(&timeline->keyframes);
    vni_sync_test_free(&timeline->sync, allocator);
    vni_free(allocator, timeline->inputs.items);
    vni_free(allocator, timeline);
    return result;
}

static vn_input *input_at(const vn_timeline *timeline, uint32_t position) {
    return &timeline->inputs.items[position % timeline->inputs.capacity];
}

// Keeps what is needed to come back to the present, before a tick leaves it.
static void remember(vn_timeline *timeline, const vn_input *input) {
    vni_keyframes *keyframes = &timeline->keyframes;
    uint32_t now = timeline->position;
    if (now + 1 - timeline->earliest > keyframes->span) timeline->earliest++;
    vni_keyframes_trim(keyframes, timeline->earliest, now);
    // Where the budget holds a single keyframe, it goes stale and has to be replaced.
    if (keyframes->kept && now - keyframes->frames.items[0].position >= timeline->inputs.capacity) {
        keyframes->kept = 0;
    }
    vni_keep_in_play(keyframes, now);
    *input_at(timeline, now) = *input;

    uint32_t first = keyframes->kept ? keyframes->frames.items[0].position : now + 1;
    if (first > timeline->earliest) timeline->earliest = first;
    if (keyframes->kept || timeline->warned_of_memory) return;
    timeline->warned_of_memory = true;
    vni_warning(vni_log_of(timeline->world), VNI_NOWHERE,
                "the world is too large to rewind within the budget of %u KiB",
                (unsigned)(keyframes->budget >> 10));
}

vn_result vn_timeline_tick(vn_timeline *timeline, const vn_input *input) {
    static const vn_input none = {0};
    vn_world *world = timeline->world;
    if (vni_is_ticking(world)) return VN_ERROR_BUSY;
    if (!input) input = &none;
    vn_result recorded = restart_after_jump(timeline);
    timeline->recorder.running = input;
    if (timeline->keyframes.span) remember(timeline, input);
    vn_result ticked = timeline->tests_sync ? vni_sync_test_tick(&timeline->sync, world, input)
                                            : vn_tick(world, input);
    timeline->recorder.running = NULL;
    timeline->position++;
    remember_epoch(timeline);
    if (ticked != VN_OK) {
        // The input would not lead here again, so the outcome is recorded in its place.
        timeline->edited = true;
        return ticked;
    }
    return first_failure(recorded, vni_record_tick(&timeline->recorder, input));
}

uint32_t vn_timeline_reach(const vn_timeline *timeline) {
    if (!timeline->keyframes.kept || world_has_jumped(timeline)) return 0;
    return timeline->position - timeline->earliest;
}

// Runs earlier ticks ahead of need, and leaves the world wherever that ends.
static void prepare_next_steps(vn_timeline *timeline, uint32_t target, uint32_t ticks) {
    vni_keyframes *keyframes = &timeline->keyframes;
    for (vni_rerun next; (next = vni_next_stretch(keyframes, target, ticks)).from;) {
        uint32_t at = next.from->position;
        ticks -= next.to - at;
        vn_result result = vn_restore(timeline->world, next.from->bytes, next.from->size);
        while (at < next.to && result == VN_OK)
            result = vn_tick(timeline->world, input_at(timeline, at++));
        if (result != VN_OK) return;
        vni_keep_in_rewind(keyframes, next.to, target, next.urgency);
        vni_keyframes_trim(keyframes, timeline->earliest, target);
    }
}

static vn_result go_to(vn_timeline *timeline, uint32_t target) {
    const vni_keyframe *frame = vni_keyframes_find(&timeline->keyframes, target);
    uint32_t at = frame->position;
    vn_result result = vn_restore(timeline->world, frame->bytes, frame->size);
    while (at < target && result == VN_OK) {
        result = vn_tick(timeline->world, input_at(timeline, at++));
        if (result == VN_OK) vni_keep_on_the_way(&timeline->keyframes, at, target);
    }
    return result;
}

uint32_t vn_timeline_rewind(vn_timeline *timeline, uint32_t ticks) {
    vn_world *world = timeline->world;
    uint32_t reach = vn_timeline_reach(timeline);
    if (ticks > reach) ticks = reach;
    if (ticks == 0 || vni_is_ticking(world)) return 0;
    uint32_t target = timeline->position - ticks;
    // The first step ends a stretch of the recording, whose hash is work enough for one frame.
    uint32_t steps = timeline->recorder.ticks    ? 0
                     : ticks < MAX_STEPS_AT_ONCE ? ticks
                                                 : MAX_STEPS_AT_ONCE;
    vni_record_rewind(&timeline->recorder, ticks);
    vni_keyframes *keyframes = &timeline->keyframes;
    vni_keyframes_trim(keyframes, timeline->earliest, target);
    VNI_ASSERT(keyframes->kept); // the reach ends at the first keyframe
    uint32_t needed = target - keyframes->frames.items[keyframes->kept - 1].position;
    uint32_t allowed = steps * vni_ticks_for_a_step(keyframes);
    if (allowed > needed) prepare_next_steps(timeline, target, allowed - needed);
    vn_result result = go_to(timeline, target);
    vni_clear_events(world);
    timeline->position = target;
    timeline->sync.count = 0;
    remember_epoch(timeline);
    timeline->edited = result != VN_OK;
    return ticks;
}

void vn_timeline_edited(vn_timeline *timeline) { timeline->edited = true; }

vn_result vn_timeline_recording(vn_timeline *timeline, vn_bytes *replay) {
    *replay = (vn_bytes){0};
    if (vni_is_ticking(timeline->world)) return VN_ERROR_BUSY;
    restart_after_jump(timeline);
    return vni_recorder_copy(&timeline->recorder, replay);
}
