// What a player has chosen in the options of one game.
#ifndef VNI_SETTINGS_H
#define VNI_SETTINGS_H

#include "app/input/controls.h"

#include <vernier/net.h>

enum { VNI_FULL_VOLUME = 10 };

// Only what differs from the scene is kept, so a binding that its author changes still arrives.
typedef struct vni_rebinding {
    int player;
    vn_name action;
    vni_control controls[VNI_MAX_ACTION_CONTROLS];
} vni_rebinding;

typedef struct vni_settings {
    int volume, music_volume;
    bool fullscreen, bloom, reduced_flashing;
    vni_rebinding rebindings[VN_MAX_PLAYERS * VN_MAX_ACTIONS];
    uint32_t rebinding_count;
    vn_name language;             // 0 until the player chooses
    char name[VN_PEER_NAME_SIZE]; // for online games
} vni_settings;

// Reads a game's settings, or gives the defaults if there is no usable file.
void vni_settings_load(vni_settings *settings, const char *game, const vn_log *log);
bool vni_settings_store(const vni_settings *settings, const char *game, const vn_log *log);
// Stores only what differs from `base`, and keeps what another window has stored meanwhile.
bool vni_settings_store_changes(const vni_settings *settings, const vni_settings *base,
                                const char *game, const vn_log *log);

// Gives `controls` the content's bindings, and then the player's.
void vni_settings_apply(const vni_settings *settings, vni_controls *controls,
                        const vn_content *content);

// Notes in the settings where `controls` differ from the content's bindings.
void vni_settings_capture(vni_settings *settings, const vni_controls *controls,
                          const vn_content *content);

// How many controls a list of bound ones holds.
int vni_bound_count(const vni_control *bound);

#endif
