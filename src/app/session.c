#include "app/session.h"

#include "app/failure/crash.h"
#include "app/game_state.h"
#include "app/offers.h"
#include "app/players.h"
#include "backend/platform.h"
#include "base/log.h"
#include "replay/timeline/sync_test.h"

#include <vernier/menu.h>

enum { SEEK_MEMORY = 128 << 20 };

#define BOT_READS 2.0f // seconds

vni_session_desc vni_session_of_flags(const vni_program *program, const vn_content *content) {
    const vni_options *options = &program->options;
    int players = (int)options->players.value;
    bool picks_mode = players && !options->mode_name;
    return (vni_session_desc){
        .program = program,
        .content = content,
        .seed = options->seed,
        .mode = picks_mode ? vni_mode_for(content, 0, players) : options->mode,
        .players = players,
        .stage = options->stage,
        .load = options->load,
        .replay = options->replay,
        .record = options->record,
        .bot = options->autoplay,
        .sync_test = options->sync_test,
        .events = options->events,
        .all = options->all,
        .interactive = !options->headless,
    };
}

static bool add_system(vn_world *world, const vn_system *system, const vn_log *log) {
    vn_result result = vn_add_system(world, system);
    if (result != VN_OK)
        vni_error(log, VNI_NOWHERE, "cannot add the system '%s': %s", system->name,
                  vn_result_text(result));
    return result == VN_OK;
}

static bool add_systems(vn_world *world, const vn_game_desc *game, const vn_log *log) {
    const vn_system own[] = {{"before_tick", game->before_tick, VN_BEFORE_TICK},
                             {"after_tick", game->after_tick, VN_AFTER_TICK},
                             {"while_paused", game->while_paused, VN_WHILE_PAUSED}};
    for (size_t i = 0; i < VNI_COUNT_OF(own); i++) {
        if (own[i].run && !add_system(world, &own[i], log)) return false;
    }
    for (size_t i = 0; i < VNI_COUNT_OF(game->systems) && game->systems[i].name; i++) {
        if (!add_system(world, &game->systems[i], log)) return false;
    }
    return true;
}

// A world as the game's `start` leaves it. NULL, with the cause in the log, if it cannot.
static vn_world *start_world(const vni_session_desc *desc) {
    const vni_options *options = &desc->program->options;
    const vn_game_desc *game = desc->program->game;
    int players = vni_mode_players(desc->content, desc->mode);
    if (!players || desc->is_online) players = desc->players;
    vn_world *world = vn_world_create(&(vn_world_desc){
        .content = desc->content,
        .seed = desc->seed.value,
        .force_seed = desc->seed.given,
        .rules = desc->rules,
        .stage = desc->stage,
        .profile = desc->profile,
        .threads = (int)options->threads.value,
        .simd = options->simd,
        .log = desc->log,
        .clock = desc->interactive || options->screenshot ? vni_platform_clock : NULL,
        .user = game->user,
        .players = desc->replay ? 0 : players, // a replay with several starts from a save
    });
    if (!world || !add_systems(world, game, &desc->log)) {
        vn_world_free(world);
        return NULL;
    }
    vni_state_set_mode(world, desc->mode);
    if (game->start) game->start(world);
    return world;
}

// The trial world comes first, so that any pointer which `start` keeps is into the one that plays.
static bool start_twice(vni_session *session, const vni_session_desc *desc) {
    vn_world *trial = start_world(desc);
    session->world = trial ? start_world(desc) : NULL;
    bool same = session->world && vni_sync_test_start(trial, session->world);
    vn_world_free(trial);
    return same;
}

static bool make_world(vni_session *session, const vni_session_desc *desc) {
    if (desc->sync_test && session->game->start && !desc->load) return start_twice(session, desc);
    // Even a load follows `start`, which may add systems and entity sets that no save holds.
    session->world = start_world(desc);
    return session->world && (!desc->load || vni_session_load(session, desc->load));
}

bool vni_session_log_events(vni_session *session) {
    if (!session->reports_events || vni_event_log_add(&session->events, session->world))
        return true;
    vni_error(&session->log, VNI_NOWHERE, "out of memory for the events of the report");
    return false;
}

// Opens the replay, and takes the seed, the mode and the rules from it.
static bool open_replay(vni_session *session, vni_session_desc *desc) {
    vn_bytes bytes = {0};
    if (vn_bytes_read(&bytes, desc->replay, &desc->log) != VN_OK) return false;
    session->replay = vn_replay_create(&bytes, desc->content, &desc->log);
    vn_bytes_free(&bytes);
    if (!session->replay) return false;
    vn_replay_info info = vn_replay_info_of(session->replay);
    desc->seed = (vni_number_flag){info.seed, true};
    desc->rules = info.rules;
    desc->mode = (int)(info.mode & INT32_MAX);
    if (info.mode == 0 || vni_mode_name(session->game, desc->mode)) return true;
    vni_error(&desc->log, VNI_IN_FILE(desc->replay),
              "it was played in a mode that this game lacks");
    return false;
}

static bool make_timeline(vni_session *session, const vni_session_desc *desc) {
    bool live = desc->interactive && !session->replay;
    bool is_release = desc->program->loader.is_release;
    session->rewinds = live && !desc->is_online && vni_offers_of(desc->content, is_release).rewind;
    // A release records whatever the scene offers, for the report of a crash, as an online game
    // does for that of a desync.
    bool records = live || desc->is_online || (is_release && !session->replay);
    session->timeline = vn_timeline_create(
        session->world, &(vn_timeline_desc){
                            .rewind_seconds = session->rewinds ? VNI_REWIND_SECONDS : 0,
                            .sync_test = desc->sync_test,
                            .record = records,
                            .path = desc->record,
                            .mode = (uint32_t)desc->mode,
                            .embed_start = desc->load != NULL,
                        });
    if (!session->timeline) return false;
    size_t seek_memory = desc->interactive ? SEEK_MEMORY : 0;
    return !session->replay ||
           vn_replay_start(session->replay, session->timeline, seek_memory) == VN_OK;
}

vni_session *vni_session_open(const vni_session_desc *desc) {
    vni_session *session = vni_alloc_zeroed(NULL, 1, sizeof *session);
    if (!session) {
        vni_error(&desc->log, VNI_NOWHERE, "out of memory");
        return NULL;
    }
    session->game = desc->program->game;
    session->bot = desc->bot && !desc->replay && session->game->bot;
    session->answers_menus = desc->bot && !desc->replay;
    session->reports_events = desc->events;
    session->reports_all = desc->all;
    session->log = desc->log;
    session->is_online = desc->is_online;
    vni_crash_watch(session);
    vni_session_desc start = *desc;
    if ((!start.replay || open_replay(session, &start)) && make_world(session, &start) &&
        make_timeline(session, &start) && vni_session_log_events(session))
        return session;
    vni_session_close(session);
    return NULL;
}

bool vni_session_close(vni_session *session) {
    if (!session) return true;
    vni_crash_forget(session);
    vn_replay_free(session->replay);
    bool whole = vn_timeline_free(session->timeline) == VN_OK;
    vn_world_free(session->world);
    vni_free(NULL, session->events.items);
    vni_free(NULL, session);
    return whole;
}

// It waits long enough for a viewer to read the menu, and for a bot to choose first. A menu
// for all is answered by the player `shared_by`, unless that is 0.
static void answer_menus(const vn_world *world, vn_input *input, int shared_by) {
    vn_shown_menu menu;
    for (int i = 0; vn_next_menu(world, &i, &menu);) {
        int player = menu.desc.player ? menu.desc.player : shared_by;
        bool is_due = vn_tick_count(world) - menu.opened >= (uint32_t)vn_ticks(world, BOT_READS);
        if (player && menu.waiting && is_due && !input->players[player - 1].choice)
            vn_choose(world, input, player, NULL);
    }
}

vn_result vni_session_tick(vni_session *session, vn_input input) {
    vni_crash_watch(session); // another may have failed to open since
    if (session->bot) {
        input = (vn_input){0};
        session->game->bot(session->world, &input);
    }
    if (session->answers_menus) answer_menus(session->world, &input, 1);
    vn_round_input(&input);
    vni_event_log_trim(&session->events, session->world);
    vn_result result = session->replay ? vn_replay_step(session->replay)
                                       : vn_timeline_tick(session->timeline, &input);
    // Only the recording failed. The tick has run, and closing the timeline reports the file again.
    if (result == VN_ERROR_FILE) result = VN_OK;
    if (result == VN_OK && !vni_session_log_events(session)) result = VN_ERROR_MEMORY;
    if (result != VN_OK && result != VN_ERROR_DATA)
        vni_error(&session->log, VNI_NOWHERE, "tick %lu failed: %s",
                  (unsigned long)vn_tick_count(session->world), vn_result_text(result));
    return result;
}

vn_player_input vni_session_net_input(vni_session *session, const vn_net_status *net, int player,
                                      vn_player_input own) {
    bool is_away = player != net->player;
    if (!is_away && !session->answers_menus) return own;
    vn_input input = {0};
    if (!is_away && session->bot) session->game->bot(session->world, &input);
    answer_menus(session->world, &input, is_away ? 0 : player);
    own = input.players[player - 1];
    // The menu stays open while the choice is delayed, and another would fall into the next menu.
    uint32_t tick = vn_tick_count(session->world), *next = &session->next_choice[player - 1];
    if (tick < *next) own.choice = 0;
    if (own.choice) *next = tick + (uint32_t)net->delay + 2;
    return own;
}

uint32_t vni_session_ticks_left(const vni_session *session) {
    if (!session->replay) return UINT32_MAX;
    vn_replay_info info = vn_replay_info_of(session->replay);
    return info.length - info.position;
}

bool vni_session_save(vni_session *session, const char *path) {
    vn_bytes save = {0};
    bool saved = vn_save(session->world, &save) == VN_OK &&
                 vn_bytes_write(&save, path, &session->log) == VN_OK;
    vn_bytes_free(&save);
    return saved;
}

bool vni_session_load(vni_session *session, const char *path) {
    vn_bytes save = {0};
    bool loaded = vn_bytes_read(&save, path, &session->log) == VN_OK &&
                  vn_load(session->world, &save) == VN_OK;
    vn_bytes_free(&save);
    return loaded;
}

bool vni_session_print_report(const vni_session *session) {
    const vni_report_desc desc = {session->reports_events ? &session->events : NULL,
                                  session->reports_all, session->is_online ? &session->net : NULL,
                                  session->loop.games ? &session->loop : NULL};
    return vni_print_report(vni_report(session->world, desc), &session->log);
}
