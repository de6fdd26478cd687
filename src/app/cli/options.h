// The flags that `vernier run`, `vernier sim` and every game share.
#ifndef VNI_OPTIONS_H
#define VNI_OPTIONS_H

#include "app/offers.h"

#include <vernier/game.h>

enum { VNI_EXIT_FINE, VNI_EXIT_FAILED, VNI_EXIT_USAGE };

typedef struct vni_number_flag {
    uint64_t value;
    bool given;
} vni_number_flag;

typedef struct vni_options {
    const char *program; // without its folder
    const char *scene, *screenshot, *record, *replay, *save, *load, *simd, *pack, *size;
    const char *mode_name, *stage, *rebuild;
    const char *host, *join, *room, *broker, *code, *name;
    vni_number_flag ticks, seed, threads, every, players;
    bool spectate, relay, loop, describe;
    bool headless, events, all, autoplay, sync_test, fullscreen, check, schema, help, version;
    int mode, width, height;
} vni_options;

// False, with the cause in the log, on wrong usage. The options point into `argv`.
bool vni_options_parse(vni_options *options, int argc, char **argv, const vn_game_desc *game,
                       const vn_log *log);

// Whether the flags ask for an online game.
static inline bool vni_options_are_online(const vni_options *options) {
    return options->host || options->join || options->room;
}

// Whether the word after this one is its value.
bool vni_flag_wants_value(const char *word);

// The first flag among the options that gets round what a release does not offer, or NULL.
const char *vni_withheld_flag(const vni_options *options, vni_offers offers);

// It leaves out the keys that are not offered, and the flags that a release therefore refuses.
void vni_options_print_help(const vni_options *options, const vn_game_desc *game, vni_offers offers,
                            bool is_release);

#endif
