// All that a game gets around its world: the title screen, menus, rewind, the replay player, live
// reload and the inspector. It knows no window: events and elapsed time go in, and a draw list
// comes out, so that a test can drive it as a player would.
#ifndef VNI_SHELL_H
#define VNI_SHELL_H

#include "app/game_state.h"
#include "app/inspector/inspector.h"
#include "app/inspector/timing_graph.h"
#include "app/players.h"
#include "app/rebuild/rebuild.h"
#include "app/session.h"
#include "app/shell/final_events.h"
#include "app/shell/lull.h"
#include "app/shell/pacer.h"
#include "app/storage/file_watch.h"
#include "app/storage/profile.h"
#include "app/storage/scores.h"
#include "app/storage/settings.h"
#include "app/ui/notices.h"
#include "app/ui/world_menus.h"
#include "audio/audio.h"
#include "view/view.h"

typedef enum vni_menu_id {
    VNI_MENU_NONE,
    VNI_MENU_TITLE,
    VNI_MENU_PAUSE,
    VNI_MENU_OVER,
    VNI_MENU_LOBBY,
    // These open from one of the others.
    VNI_MENU_OPTIONS,
    VNI_MENU_CONTROLS,
    VNI_MENU_CONFIRM, // asks before a game is ended
    VNI_MENU_PAGE,    // a text of the game's own
    VNI_MENU_ONLINE,  // hosts or joins
    VNI_MENU_OFFLINE, // says why an online game has ended
} vni_menu_id;

enum { VNI_TYPED_SIZE = 512, VNI_PLAYER_NAME_SIZE = 64 };

typedef struct vni_menu_state {
    vni_menu_id id;
    vni_menu_id home; // where the options go back to
    int selected, home_selected;
    int subject; // what is to be confirmed or typed, or which of the game's items has the page
    vni_box_state box;
    vni_lull lull;
    int player;             // whose controls are listed
    bool listening;         // for the control to bind to the selected action
    double age;             // seconds since it opened
    vni_control last_press; // since then; a key that is still down from play must not repeat
    double idle;            // seconds since a press or a move of the pointer
    bool is_typing;
    char typed[VNI_TYPED_SIZE];
} vni_menu_state;

// What the shell knows of the game's menu in one place. Zero while there is none.
typedef struct vni_game_menu {
    bool is_open, is_waiting;
    uint32_t opened; // with the title, it tells a new menu from the last
    vn_name title;
    double age; // seconds
    vni_lull lull;
    int choice, player; // for the next tick, from 1, and who has made it; or 0
} vni_game_menu;

typedef struct vni_game_menus {
    vni_game_menu at[VNI_WORLD_MENUS];
    vni_world_menu shown[VNI_WORLD_MENUS];
    double going_on_until; // dialogue that opens by then follows from a choice
} vni_game_menus;

// The last press of the left button or of a finger.
typedef struct vni_click {
    vni_hotspot hotspot;
    vn_vec3 point;
    double time;
    uint32_t screens; // the shell's count of them then
    bool counted;
    bool is_held, has_dragged; // by a finger
    int steps;                 // that it has scrolled
} vni_click;

typedef enum vni_device_kind {
    VNI_DEVICE_UNKNOWN,
    VNI_DEVICE_KEYS, // and the mouse
    VNI_DEVICE_PAD,
    VNI_DEVICE_TOUCH,
} vni_device_kind;

// What starts afresh with each session.
typedef struct vni_play_state {
    uint64_t id;
    bool attract;       // the bot plays behind the title screen
    bool unranked;      // edited, rewound where that is not ranked, or from a foreign save
    bool is_visit;      // to one stage, from the title screen, to which `over` leads back
    bool has_profile;   // it began with the player's, and may change that
    double profile_age; // seconds since that was last looked at
    bool rewinding;
    bool stay_open;      // a replay that somebody steers does not close at its end
    bool ended;          // a replay has reached its end
    bool scrubbing;      // the pointer holds the timeline
    double over_for;     // seconds
    vn_name menu_action; // which an item of the pause menu holds in the next tick, or 0
    vni_game_menus menus;
    vni_pacer pacer;
    vni_playback playback;

    // Only online:
    vni_outcome outcome; // as of the last final tick
    bool wants_replay;   // which is written at the next one
    bool has_roster;
    char roster[VN_MAX_PLAYERS][VNI_PLAYER_NAME_SIZE]; // "" for a player who is away
} vni_play_state;

// From the lobby on, through any number of games.
typedef struct vni_online {
    vn_net *net; // NULL while offline
    bool is_host, starts_when_full;
    char room[VNI_TYPED_SIZE]; // its code; "" for a game on UDP
    double lingered;           // seconds since the last tick of --ticks
    char message[2048];        // why it has ended
} vni_online;

typedef struct vni_shell {
    const vni_program *program;
    vn_content *content;
    vni_file_watch watch;
    vni_rebuild rebuild;
    vni_handover handover; // has a `save` once the shell is done because the game was rebuilt
    bool content_changed;  // the window clears it when it has laid out touch controls

    vni_session *session;
    vni_play_state play;
    vni_final_events events; // for the game's `on_frame`
    int mode, players;       // for the next game on this machine
    int recordings;          // how many games --record has had
    uint64_t ticks_left;     // of --ticks

    vni_controls *controls;
    vni_view *view;
    vni_audio *audio;
    vni_settings settings, stored_settings;
    vni_scores scores;
    vni_profile profile;
    void *profile_seen;  // the world's, when its changes were last taken
    void *final_profile; // an online world's, as of its last final tick

    vni_online online;
    char typed_code[VNI_TYPED_SIZE];

    vni_ui ui;
    vni_menu_state menu;
    vni_notices notices;
    vn_log log;
    vni_inspector inspector;
    vni_timing_graph graph;
    bool shows_timings;
    vni_device_kind device; // that was last used
    vni_click click;
    uint32_t screens;           // counts the menus of both kinds that have opened
    double clock;               // the seconds that it has been advanced by
    float scale;                // pixels to a point; the window sets it
    int width, height;          // of the last frame
    float pointer_x, pointer_y; // as fractions of it
    bool is_parked;             // the pointer lies where a menu has left it, and does not steer
    vn_vec3 parked_at;

    bool done, failed;
} vni_shell;

// NULL, with the cause on standard error, if it cannot.
vni_shell *vni_shell_create(const vni_program *program);
void vni_shell_free(vni_shell *shell); // NULL is allowed

// Handles one event. A frame is all its events, then vni_shell_advance, then vni_shell_draw.
void vni_shell_handle_event(vni_shell *shell, const vni_platform_event *event);
// Runs the ticks that are due after `elapsed` seconds.
void vni_shell_advance(vni_shell *shell, double elapsed);
// Draws a frame. A `plain` one has only the world, its menus and what the game draws.
const vni_draw_list *vni_shell_draw(vni_shell *shell, int width, int height, double elapsed,
                                    bool plain);

// Once it is done: stores the score, the save and the recording, and prints the report if one is
// due. Returns the exit status.
int vni_shell_finish(vni_shell *shell);

const char *vni_shell_title(const vni_shell *shell);

vni_offers vni_shell_offers(const vni_shell *shell);

// Whether a person's input goes to the game now.
bool vni_shell_in_play(const vni_shell *shell);

// Whether the game could be rewound now.
bool vni_shell_can_rewind(const vni_shell *shell);

// Whether that input steers, and is not for a menu of the game's.
bool vni_shell_is_steered(const vni_shell *shell);

// A text in the player's language.
const char *vni_shell_text(const vni_shell *shell, const char *text);

// Between the shell's own files

// One of the scene's texts in the player's language; "" for 0.
const char *vni_shell_own_text(const vni_shell *shell, vn_name text);
// Writes a text in the player's language, with a number in place of its "{}".
void vni_shell_numbered(const vni_shell *shell, const char *text, int64_t number, char *filled,
                        size_t size);
// Shows a text in the player's language, with `detail` in place of its "{}".
void vni_shell_toast(vni_shell *shell, const char *text, const char *detail);
// The one in use. Until one is, that is a guess.
vni_device_kind vni_shell_device(const vni_shell *shell);

bool vni_shell_has_title_screen(const vni_shell *shell);
vn_name vni_shell_mode_key(const vni_shell *shell, int mode); // what its scores are kept under
bool vni_shell_is_ranked(const vni_shell *shell);
// Ranks the score so far, and stores the game's changes to the profile.
void vni_shell_keep_progress(vni_shell *shell);
void vni_shell_watch_profile(vni_shell *shell, double elapsed); // stores those now and then
const void *vni_shell_starting_profile(vni_shell *shell);       // NULL while it has its defaults
// Gives the running game the player's profile, in place of the one that it has.
void vni_shell_renew_profile(vni_shell *shell);
// Changes the player's profile from outside a game, as an option does.
void vni_shell_set_profile_field(vni_shell *shell, const vn_field *field, const void *value);

vni_outcome vni_shell_outcome(const vni_shell *shell); // never from a guess

// Makes the running game's mode and players those of the next.
void vni_shell_follow_game(vni_shell *shell);
// How many the title screen has chosen, for a mode that leaves that open.
int vni_shell_chosen_players(const vni_shell *shell);
// How many play on this machine, or will from the title screen; 0 if the scene does not say.
int vni_shell_local_players(const vni_shell *shell);

// Takes the controls and the menus' choices for one tick.
vn_input vni_shell_read_input(vni_shell *shell);
// Starts the last tick's effects and sounds.
void vni_shell_show_tick(vni_shell *shell);

// Keeps the last tick's events for the game's `on_frame`, if it has one and a person plays.
void vni_shell_note_events(vni_shell *shell, bool of_start);
// Calls `on_frame` with those that are older than the last `open_ticks` ticks.
void vni_shell_tell_game(vni_shell *shell, uint32_t open_ticks);

vni_number_flag vni_shell_seed(const vni_shell *shell); // for a new game

// Starts a game in the current mode. On failure the running session goes on.
bool vni_shell_new_game(vni_shell *shell);
// Starts an unranked game in one stage, such as a shop. On failure the running session goes on.
bool vni_shell_visit_stage(vni_shell *shell, const char *stage);
// Starts the bot's play behind the title screen. On failure the running session goes on.
bool vni_shell_start_attract(vni_shell *shell);
// Starts a replay. On failure the running session goes on.
bool vni_shell_watch_replay(vni_shell *shell, const char *path);

// Starts the game that the host has chosen. On failure the running session goes on.
bool vni_shell_begin_online(vni_shell *shell, const vn_net_game *game);

// Opens the lobby of a room, or with NULL that of the flags' address. A host has seats.
bool vni_shell_go_online(vni_shell *shell, const char *room, int seats, bool spectate);
void vni_shell_update_net(vni_shell *shell, double elapsed);
void vni_shell_start_online(vni_shell *shell); // on the host
// Leaves any online game, whose world stays at its last final tick.
void vni_shell_close_net(vni_shell *shell);
// Leaves the game or the lobby for the title screen.
void vni_shell_leave(vni_shell *shell);
const vn_net_status *vni_shell_net(const vni_shell *shell); // NULL while offline
int vni_shell_local_player(const vni_shell *shell);         // 0 offline, and for a spectator
void vni_member_name(const vni_shell *shell, const vn_net_member *member, char *name, size_t size);

// False, with a message, if the player has no folder.
bool vni_shell_data_path(vni_shell *shell, const char *name, char path[VNI_MAX_PATH]);
void vni_shell_store_settings(vni_shell *shell);
bool vni_shell_can_save(const vni_shell *shell);
bool vni_shell_has_quick_save(const vni_shell *shell);
void vni_shell_quick_save(vni_shell *shell);
void vni_shell_quick_load(vni_shell *shell);
void vni_shell_save_replay(vni_shell *shell);
void vni_shell_write_replay(vni_shell *shell); // at once, so the world must be final
void vni_shell_reload(vni_shell *shell);
void vni_shell_watch_sources(vni_shell *shell, double elapsed);
// Starts where the program before a rebuild left off.
bool vni_shell_take_over(vni_shell *shell, const vni_handover *handover);

// Whether no action has a control, so that the engine may use it.
bool vni_shell_is_unbound(const vni_shell *shell, vni_control control);

void vni_replay_player_press(vni_shell *shell, vni_control control);
void vni_replay_player_scrub(vni_shell *shell);
// The bar at the foot of the window, which the world's menus keep clear of.
vni_rect vni_replay_player_bar(const vni_ui *ui);
void vni_replay_player_draw(vni_shell *shell);

#endif
