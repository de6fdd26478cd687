#include "base/log.h"
#include "replay/recording/replay.h"
#include "replay/timeline/timeline.h"
#include "sim/inspect.h"

#include <string.h>

vn_replay_info vn_replay_info_of(const vn_replay *replay) {
    return (vn_replay_info){replay->seed,
                            replay->mode,
                            replay->last - replay->first,
                            replay->position - replay->first,
                            replay->cut_short,
                            replay->rules};
}

// How many spans or checkpoints lie before a position. Each begins with its own.
static uint32_t count_before(const void *items, uint32_t count, size_t size, uint32_t position) {
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        uint32_t at;
        memcpy(&at, (const unsigned char *)items + middle * size, sizeof at);
        if (at < position) low = middle + 1;
        if (at >= position) count = middle;
    }
    return low;
}

#define COUNT_BEFORE(array, position)                                                              \
    count_before((array).items, (array).count, sizeof *(array).items, position)

static const vn_input *next_input(vn_replay *replay) {
    uint32_t next = COUNT_BEFORE(replay->spans, replay->position + 1);
    const vni_span *span = &replay->spans.items[next - 1];
    if (span != replay->decoded) {
        uint32_t end = next < replay->spans.count ? span[1].start : replay->last;
        vni_input_model model = span->model;
        vni_coder coder = vni_decoder(span->bytes);
        for (uint32_t i = 0; i < end - span->start; i++) {
            vni_code_input(&coder, &model, &replay->inputs[i]);
        }
        replay->decoded = span;
    }
    return &replay->inputs[replay->position - span->start];
}

static vn_result check_hash(const vn_replay *replay, const vni_checkpoint *checkpoint) {
    const vn_world *world = replay->timeline->world;
    uint64_t hash = vn_hash(world);
    if (vni_checksums_match(checkpoint->hash, hash)) return VN_OK;
    uint32_t tick = vn_tick_count(world);
    if (tick == 0) {
        vni_error(vni_log_of(world), VNI_IN_FILE(replay->name),
                  "the replay diverges before its first tick: the hash is %016llx, and %016llx was "
                  "recorded. The game's `start` has changed, or it reads something outside the "
                  "world, such as a file, the date or a global variable",
                  (unsigned long long)hash, (unsigned long long)checkpoint->hash);
        return VN_ERROR_DATA;
    }
    uint32_t since =
        checkpoint > replay->checkpoints.items ? checkpoint->position - checkpoint[-1].position : 0;
    vni_error(vni_log_of(world), VNI_IN_FILE(replay->name),
              "the replay diverges between ticks %u and %u: the hash is %016llx, and %016llx was "
              "recorded. The game's code has changed, or it keeps state outside the world, which "
              "--sync-test finds",
              tick - since, tick, (unsigned long long)hash, (unsigned long long)checkpoint->hash);
    return VN_ERROR_DATA;
}

static vn_result apply_checkpoints(vn_replay *replay) {
    const vni_checkpoint *checkpoint =
        replay->checkpoints.items + COUNT_BEFORE(replay->checkpoints, replay->position);
    const vni_checkpoint *end = replay->checkpoints.items + replay->checkpoints.count;
    for (; checkpoint < end && checkpoint->position == replay->position; checkpoint++) {
        vn_result result = checkpoint->save.data
                               ? vn_load(replay->timeline->world, &checkpoint->save)
                               : check_hash(replay, checkpoint);
        if (result != VN_OK) return result;
    }
    vni_keyframes_offer(&replay->keyframes, replay->position);
    return VN_OK;
}

vn_result vn_replay_start(vn_replay *replay, vn_timeline *timeline, size_t seek_memory) {
    if (vni_is_ticking(timeline->world)) return VN_ERROR_BUSY;
    vni_set_rules(timeline->world, replay->rules);
    vni_keyframes_free(&replay->keyframes);
    replay->keyframes = (vni_keyframes){.world = timeline->world,
                                        .allocator = *vni_allocator_of(timeline->world),
                                        .budget = seek_memory,
                                        .span = replay->last - replay->first};
    replay->timeline = timeline;
    replay->position = replay->first;
    return apply_checkpoints(replay);
}

vn_result vn_replay_step(vn_replay *replay) {
    if (!replay->timeline) return VN_ERROR_ARGUMENT;
    if (vni_is_ticking(replay->timeline->world)) return VN_ERROR_BUSY;
    if (replay->position == replay->last) return VN_ERROR_LIMIT;
    vn_result result = vn_timeline_tick(replay->timeline, next_input(replay));
    replay->position++;
    return result == VN_OK ? apply_checkpoints(replay) : result;
}

vn_result vn_replay_seek(vn_replay *replay, uint32_t position) {
    if (!replay->timeline) return VN_ERROR_ARGUMENT;
    uint32_t length = replay->last - replay->first;
    uint32_t target = replay->first + (position < length ? position : length);
    const vni_keyframe *frame = vni_keyframes_find(&replay->keyframes, target);
    bool backwards = target < replay->position;
    if (backwards && !frame) return VN_ERROR_LIMIT;
    vn_result result = VN_OK;
    if (frame && (backwards || frame->position > replay->position)) {
        result = vn_restore(replay->timeline->world, frame->bytes, frame->size);
        if (result == VN_OK) replay->position = frame->position;
    }
    while (result == VN_OK && replay->position < target) result = vn_replay_step(replay);
    return result;
}
