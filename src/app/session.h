// One game from its start to its end: a world, its timeline, and the source of its input.
#ifndef VNI_SESSION_H
#define VNI_SESSION_H

#include "app/cli/report.h"
#include "app/program.h"

#include <vernier/replay.h>

enum { VNI_REWIND_SECONDS = 10 };

typedef struct vni_session_desc {
    const vni_program *program;
    const vn_content *content;
    vn_log log;
    vni_number_flag seed;
    uint32_t rules; // 0 for the newest
    int mode;
    int players;         // unless the mode fixes that; 0 for one
    const char *stage;   // NULL for the first
    const void *profile; // NULL for the defaults
    const char *load, *replay, *record;
    bool bot, sync_test;
    bool events, all; // the optional parts of the report
    bool interactive; // keeps what rewinding, seeking and saving the replay need
    bool is_online;   // a vn_net runs its ticks
} vni_session_desc;

typedef struct vni_session {
    const vn_game_desc *game;
    vn_world *world;
    vn_timeline *timeline;
    vn_replay *replay; // or NULL
    bool rewinds;      // its timeline keeps what that needs
    bool bot, reports_events, reports_all;
    bool answers_menus; // it chooses for a bot that does not, or for one that the game lacks
    vni_event_log events;
    vn_log log;
    vni_loop_tally loop; // for the report, if it has games

    bool is_online;
    vn_net_status net; // as it was at the end, for the report
    uint32_t
        next_choice[VN_MAX_PLAYERS]; // the tick by which a bot's last choice has had its effect
} vni_session;

// The session that the command line asks for.
vni_session_desc vni_session_of_flags(const vni_program *program, const vn_content *content);

// NULL, with the cause in the log, if it cannot.
vni_session *vni_session_open(const vni_session_desc *desc);

// False if the recording is incomplete. NULL is allowed.
bool vni_session_close(vni_session *session);

// Runs a tick on the replay's input, the bot's, or else `input`. Errors go to the log.
vn_result vni_session_tick(vni_session *session, vn_input input);

// A player's input for an online game: the bot's, or else `own`. One who is away only answers
// menus, so that the others are not kept in them.
vn_player_input vni_session_net_input(vni_session *session, const vn_net_status *net, int player,
                                      vn_player_input own);

// Adds the last tick's events to the report, if that lists them. False if memory ran out.
bool vni_session_log_events(vni_session *session);

// How many ticks its replay has left; UINT32_MAX without one.
uint32_t vni_session_ticks_left(const vni_session *session);

// Writes a save. Errors go to the log, and leave the file as it was.
bool vni_session_save(vni_session *session, const char *path);
// Loads a save. Errors go to the log, and leave the world as it was.
bool vni_session_load(vni_session *session, const char *path);

bool vni_session_print_report(const vni_session *session);

#endif
