#include "net/rollback.h"

#include "replay/recording/input_coder.h"
#include "replay/timeline/timeline.h"
#include "sim/events/once.h"

// A large world is compared less often, as its hash costs several ticks.
enum { LARGE_WORLD = 1 << 14, LARGE_CHECKPOINT_TICKS = 4 * VNI_CHECKPOINT_TICKS };

_Static_assert(VNI_MAX_GUESSED_TICKS + VNI_FINAL_BATCH < (int)VNI_ONCE_TICKS,
               "a vn_once must remember every tick that can run again");

static void note(vni_rollback *rollback, vn_result result) {
    if (rollback->result == VN_OK) rollback->result = result;
}

void vni_rollback_restart(vni_rollback *rollback) {
    uint32_t tick = vn_tick_count(rollback->world);
    rollback->final = rollback->present = tick;
    for (int i = 0; i < VN_MAX_PLAYERS; i++) vni_input_stream_restart(&rollback->streams[i], tick);
    vni_input_stream_restart(&rollback->unsettled, tick);
    for (int i = 0; i < VNI_CHECKPOINTS; i++) rollback->checkpoints[i].frame.position = 0;
    rollback->latest_checkpoint = 0;
}

void vni_rollback_free(vni_rollback *rollback) {
    if (!rollback->world) return;
    const vn_allocator *allocator = vni_allocator_of(rollback->world);
    vni_free(allocator, rollback->base.bytes);
    rollback->base = (vni_keyframe){0};
    for (int i = 0; i < VNI_CHECKPOINTS; i++) {
        vni_free(allocator, rollback->checkpoints[i].frame.bytes);
        rollback->checkpoints[i].frame = (vni_keyframe){0};
    }
    rollback->world = NULL;
    rollback->timeline = NULL;
}

uint32_t vni_settled_end(const vni_rollback *rollback) {
    uint32_t end = rollback->streams[0].end;
    for (int i = 1; i < rollback->players; i++) {
        if (rollback->streams[i].end < end) end = rollback->streams[i].end;
    }
    return end;
}

static vn_input input_at(const vni_rollback *rollback, uint32_t tick) {
    vn_input input = {0};
    const vni_input_stream *own = &rollback->unsettled;
    for (int i = 0; i < rollback->players; i++) {
        const vni_input_stream *stream = &rollback->streams[i];
        bool is_own = i + 1 == rollback->local && tick >= stream->end && tick >= own->first;
        input.players[i] = vni_input_stream_at(is_own ? own : stream, tick);
    }
    return input;
}

static vn_input *guess_at(vni_rollback *rollback, uint32_t tick) {
    return &rollback->guesses[tick % VNI_COUNT_OF(rollback->guesses)];
}

static uint32_t first_wrong_guess(vni_rollback *rollback) {
    for (uint32_t tick = rollback->final; tick < rollback->present; tick++) {
        const vn_input input = input_at(rollback, tick), *guess = guess_at(rollback, tick);
        for (int i = 0; i < rollback->players; i++) {
            if (!vni_same_input(&input.players[i], &guess->players[i])) return tick;
        }
    }
    return rollback->present;
}

static void keep_checkpoint(vni_rollback *rollback) {
    vn_world *world = rollback->world;
    bool is_large = vni_store_of(world)->living >= LARGE_WORLD;
    uint32_t tick = rollback->final;
    uint32_t period = is_large ? LARGE_CHECKPOINT_TICKS : VNI_CHECKPOINT_TICKS;
    if (tick % period != 0 && tick != rollback->desc->end_tick) return;
    vni_net_checkpoint *checkpoint = &rollback->checkpoints[vni_checkpoint_slot(tick)];
    if (!vni_keyframe_take(&checkpoint->frame, world, tick)) note(rollback, VN_ERROR_MEMORY);
    checkpoint->hash = (uint32_t)vn_hash(world);
    rollback->latest_checkpoint = tick;
}

const vni_net_checkpoint *vni_checkpoint_at(const vni_rollback *rollback, uint32_t tick) {
    const vni_net_checkpoint *checkpoint = &rollback->checkpoints[vni_checkpoint_slot(tick)];
    return tick && checkpoint->frame.position == tick ? checkpoint : NULL;
}

static void tell(const vni_rollback *rollback, vn_net_tick tick) {
    const vn_net_desc *desc = rollback->desc;
    if (desc->ticked && rollback->result == VN_OK) desc->ticked(desc->user, rollback->world, tick);
}

// Runs the world's next tick, as a final one if it can be and `may_be_final` is set.
static void run(vni_rollback *rollback, bool may_be_final, bool is_repeat) {
    uint32_t tick = vn_tick_count(rollback->world);
    vn_input input = input_at(rollback, tick);
    bool is_final = may_be_final && tick == rollback->final && tick < vni_settled_end(rollback);
    if (is_final) {
        vn_result result = vn_timeline_tick(rollback->timeline, &input);
        // Only the recording's file has failed, which the timeline reports.
        note(rollback, result == VN_ERROR_FILE ? VN_OK : result);
        rollback->final++;
        keep_checkpoint(rollback);
    } else if (tick != rollback->final ||
               vni_keyframe_take(&rollback->base, rollback->world, tick)) {
        *guess_at(rollback, tick) = input;
        // A failure counts only if it comes again in the final run.
        (void)vn_tick(rollback->world, &input);
    } else {
        note(rollback, VN_ERROR_MEMORY);
    }
    tell(rollback, (vn_net_tick){is_final, is_repeat});
}

static void restore(vni_rollback *rollback, const vni_keyframe *frame) {
    note(rollback, vn_restore(rollback->world, frame->bytes, frame->size));
    vni_timeline_resume(rollback->timeline);
}

// From the base to the present. The ticks before `wrong` come out as they did before.
static void run_again(vni_rollback *rollback, uint32_t wrong, bool may_be_final) {
    restore(rollback, &rollback->base);
    for (uint32_t tick = rollback->final; tick < rollback->present && rollback->result == VN_OK;
         tick++)
        run(rollback, may_be_final, tick < wrong);
}

bool vni_rollback_correct(vni_rollback *rollback, bool hurry) {
    if (rollback->final == rollback->present || rollback->result != VN_OK) return false;
    uint32_t wrong = first_wrong_guess(rollback),
             ripe = vni_settled_end(rollback) - rollback->final;
    bool is_wrong = wrong < rollback->present;
    if (!is_wrong && ripe < (hurry ? 1 : VNI_FINAL_BATCH)) return false;
    const vn_net_desc *desc = rollback->desc;
    if (is_wrong && desc->correcting) desc->correcting(desc->user, rollback->world, false);
    run_again(rollback, wrong, true);
    if (is_wrong && desc->correcting) desc->correcting(desc->user, rollback->world, true);
    return is_wrong;
}

void vni_rollback_step(vni_rollback *rollback) {
    VNI_ASSERT(rollback->present - rollback->final < VNI_COUNT_OF(rollback->guesses));
    run(rollback, true, false);
    rollback->present = vn_tick_count(rollback->world);
}

void vni_rollback_settle(vni_rollback *rollback) {
    if (!rollback->world) return;
    if (vn_tick_count(rollback->world) != rollback->final) restore(rollback, &rollback->base);
    rollback->present = rollback->final;
}

vn_result vni_rollback_save(vni_rollback *rollback, const vni_net_checkpoint *checkpoint,
                            vn_bytes *save) {
    vn_world *world = rollback->world;
    if (rollback->final == rollback->present && !vni_keyframe_take(&rollback->base, world, 0))
        return VN_ERROR_MEMORY;
    restore(rollback, checkpoint ? &checkpoint->frame : &rollback->base);
    vn_result result = vn_save(world, save);
    run_again(rollback, first_wrong_guess(rollback), false);
    return result;
}
