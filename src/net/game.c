// What the host and a guest do alike in a game: sampling input, and running the ticks that are due.
#include "net/state.h"

#include "replay/recording/input_coder.h"
#include "replay/timeline/timeline.h"

#include <math.h>
#include <stdio.h>

// Seconds that a player may guess ahead, that a spectator keeps in hand, and that a stall lasts
// before it is worth a word.
#define WINDOW 0.3
#define SPECTATOR_BUFFER 0.15
#define NOTICEABLE 0.4

enum { MIN_WINDOW_TICKS = 8 };

bool vni_net_begin_game(vn_net *net) {
    vni_rollback *rollback = &net->rollback;
    vni_rollback_settle(rollback);
    vni_rollback_free(rollback);
    rollback->timeline = net->desc.start(net->desc.user, &net->game);
    if (!rollback->timeline) {
        vni_net_end(net, VN_NET_FAILED, "it could not be started");
        return false;
    }
    rollback->world = rollback->timeline->world;
    rollback->players = net->game.players;
    vni_rollback_restart(rollback);
    net->clock = (vni_clock){0};
    net->is_running = false;
    net->desync = 0;
    net->desync_age = net->stalled = 0;
    net->status.phase = VN_NET_LOADING;
    net->status.final_tick = rollback->final;
    return !vni_net_is_past_end(net);
}

bool vni_net_is_past_end(vn_net *net) {
    if (net->rollback.final <= net->desc.end_tick) return false;
    char detail[80];
    snprintf(detail, sizeof detail, "it was to end at tick %lu, and is already at %lu",
             (unsigned long)net->desc.end_tick, (unsigned long)net->rollback.final);
    vni_net_end(net, VN_NET_FAILED, detail);
    return true;
}

uint32_t vni_net_window(const vn_net *net) {
    return (uint32_t)fmin(fmax(WINDOW * net->rate, MIN_WINDOW_TICKS), VNI_MAX_GUESSED_TICKS);
}

// A longer delay repeats one input, and a shorter one skips asking, so neither loses a press.
void vni_net_sample(vn_net *net, vni_input_stream *stream, int player) {
    uint32_t end = net->rollback.present + (uint32_t)net->clock.delay + 1;
    if (stream->end >= end) return;
    vn_player_input input = net->desc.input(net->desc.user, net->rollback.world, player);
    vni_input_stream_fill(stream, end, vni_rounded_input(input));
}

static void sample(vn_net *net) {
    vni_rollback *rollback = &net->rollback;
    if (vni_is_host(net)) vni_host_fill(net);
    if (!rollback->local) return;
    uint32_t settled = rollback->streams[rollback->local - 1].end;
    if (rollback->unsettled.end < settled) vni_input_stream_restart(&rollback->unsettled, settled);
    vni_net_sample(net, &rollback->unsettled, rollback->local);
}

// The seconds that input takes to reach the farthest other player, by way of the host.
static double latency_of(const vn_net_status *status) {
    double own = 0, farthest = 0;
    for (int i = 0; i < status->member_count; i++) {
        const vn_net_member *member = &status->members[i];
        if (member->local) own = member->ping;
        if (!member->local && member->player) farthest = fmax(farthest, member->ping);
    }
    return (own + farthest) / 2;
}

static void keep_in_step(vn_net *net) {
    vni_guest_side *guest = &net->guest;
    const vni_rollback *rollback = &net->rollback;
    if (vni_is_host(net) || (net->status.player && !guest->has_position)) return;
    double goal = net->status.player ? guest->position + guest->connection.ping / 2 * net->rate
                                     : vni_settled_end(rollback) - SPECTATOR_BUFFER * net->rate;
    vni_clock_measure(&net->clock, (rollback->present + net->clock.owed - goal) / net->rate,
                      net->now - guest->measured_at);
    guest->measured_at = net->now;
    guest->has_position = false;
}

static uint32_t reach_of(const vn_net *net) {
    bool guesses = net->status.player && !net->guest.has_left;
    uint32_t reach = vni_settled_end(&net->rollback) + (guesses ? vni_net_window(net) : 0);
    return reach < net->desc.end_tick ? reach : net->desc.end_tick;
}

static void correct(vn_net *net) {
    bool is_at_end = net->rollback.present >= net->desc.end_tick || net->guest.has_left;
    net->status.rollbacks += vni_rollback_correct(&net->rollback, is_at_end || net->stalled > 0);
}

static void run_due_ticks(vn_net *net) {
    vni_rollback *rollback = &net->rollback;
    net->clock.owed += net->elapsed * vni_clock_speed(&net->clock) * net->rate;
    keep_in_step(net);
    int owed = (int)(net->clock.owed + 1e-3), ran = 0;
    for (int due = vni_clock_take(&net->clock, net->rate); ran < due; ran++) {
        sample(net);
        correct(net);
        if (rollback->present >= reach_of(net) || rollback->result != VN_OK) break;
        vni_rollback_step(rollback);
    }
    // Ticks that had to wait are dropped, so that the game does not race when input comes again.
    bool is_waiting = rollback->present >= reach_of(net) && rollback->present < net->desc.end_tick;
    if (is_waiting && ran < owed) net->status.stalled_ticks += (uint32_t)(owed - ran);
    net->stalled = is_waiting && ran == 0 ? net->stalled + net->elapsed : 0;
}

void vni_net_advance(vn_net *net) {
    vni_rollback *rollback = &net->rollback;
    vn_net_status *status = &net->status;
    if (!rollback->world || net->desync || net->guest.wish.want) return;
    vni_clock_adapt(&net->clock, latency_of(status), net->rate, net->elapsed);
    correct(net);
    if (net->is_running) {
        status->phase = VN_NET_PLAYING;
        run_due_ticks(net);
    } else {
        sample(net);
    }
    status->final_tick = rollback->final;
    status->stalled = net->stalled > NOTICEABLE;
    status->blend = net->stalled > 0 || !net->is_running ? 1 : (float)fmax(net->clock.owed, 0);
    status->pace = (float)vni_clock_speed(&net->clock);
    status->delay = net->clock.delay;
    if (rollback->result != VN_OK)
        vni_net_end(net, VN_NET_FAILED, vn_result_text(rollback->result));
}
