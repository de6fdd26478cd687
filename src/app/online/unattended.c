// An online game without a window.
#include "app/online/meeting.h"

#include "backend/platform.h"
#include "base/log.h"
#include "content/content.h"

#define NAP 0.002 // seconds between updates

typedef struct game {
    const vni_program *program;
    const vn_content *content;
    vn_net *net;
    vni_session *session;
    bool has_failed;
} game;

static vn_timeline *start(void *user, const vn_net_game *chosen) {
    game *g = user;
    vni_session_desc desc = vni_session_of_flags(g->program, g->content);
    g->has_failed |= !vni_session_close(g->session);
    bool is_host = g->program->options.players.given;
    g->session = vni_session_for_net(&desc, chosen, is_host) ? vni_session_open(&desc) : NULL;
    return g->session ? g->session->timeline : NULL;
}

static vn_player_input input(void *user, const vn_world *world, int player) {
    const game *g = user;
    (void)world;
    return vni_session_net_input(g->session, vn_net_status_of(g->net), player,
                                 (vn_player_input){0});
}

static void ticked(void *user, vn_world *world, vn_net_tick tick) {
    game *g = user;
    (void)world;
    if (tick.final) g->has_failed |= !vni_session_log_events(g->session);
}

// False if the session has ended before its last tick.
static bool play(game *g) {
    const vni_options *options = &g->program->options;
    const vn_net_status *status = vn_net_status_of(g->net);
    for (double reached_at = vni_platform_clock();; vni_os_sleep(NAP)) {
        double now = vni_platform_clock();
        vn_net_update(g->net, now);
        if (options->players.given && status->phase == VN_NET_LOBBY &&
            status->seats_taken == status->seats) {
            const vni_session_desc desc = vni_session_of_flags(g->program, g->content);
            vn_net_start(g->net, desc.seed.given ? desc.seed.value : g->content->seed,
                         (uint32_t)desc.mode);
        }
        bool has_reached =
            status->final_tick == options->ticks.value && status->cause != VN_NET_DESYNC;
        if (!has_reached) reached_at = now;
        if (status->delivered && has_reached) return true;
        if (status->phase == VN_NET_ENDED || (has_reached && now - reached_at > VNI_LINGER))
            return has_reached;
    }
}

vni_session *vni_play_online(const vni_program *program, const vn_content *content) {
    const vni_options *options = &program->options;
    game g = {program, content};
    g.net = vni_meet(program, options->room,
                     (vn_net_desc){.content = content,
                                   .start = start,
                                   .input = input,
                                   .ticked = ticked,
                                   .user = &g,
                                   .seats = (int)options->players.value,
                                   .spectator = options->spectate});
    if (!g.net) return NULL;
    bool is_played = play(&g) && g.session;
    if (is_played) {
        g.session->net = *vn_net_status_of(g.net);
    } else {
        char message[2 * VNI_MAX_PATH];
        vni_tell_end(program, g.session, vn_net_status_of(g.net), message, sizeof message);
        vni_error(NULL, VNI_IN_FILE(options->program), "%s", message);
    }
    vn_net_free(g.net);
    if (is_played && !g.has_failed) return g.session;
    vni_session_close(g.session);
    return NULL;
}
