// Packs a stream of inputs with an adaptive binary range coder. Rounded input is predicted from the
// ticks before it, so a held key costs next to nothing and a moving stick a few bits a tick.
#ifndef VNI_INPUT_CODER_H
#define VNI_INPUT_CODER_H

#include "base/bytes.h"

#include <vernier/input.h>

enum {
    VNI_CHANNELS = VN_MAX_ACTIONS + 2, // a player's actions, then the pointer's x and y
    VNI_MAX_ERROR_BITS = 28,
};

// A channel of an input in whole steps, which is how vn_round_input rounds.
int32_t vni_input_channel(const vn_player_input *input, int channel);
void vni_set_channel(vn_player_input *input, int channel, int32_t value);
vn_player_input vni_rounded_input(vn_player_input input);

// Whether two of vn_player_input have the same bytes.
bool vni_same_input(const void *a, const void *b);

// How likely a 1 is, as a signed offset from even, so that a zeroed model knows nothing.
typedef int16_t vni_probability;

typedef struct vni_channel {
    int32_t value, step;
    uint8_t misses; // one bit a tick: whether the prediction was wrong
    uint8_t last_bits, last_negative, used;
} vni_channel;

// All that the coder has learned. A copy of it lets decoding start again from that tick.
typedef struct vni_input_model {
    bool lacks_menus; // as version 1 of the format does
    vn_input last;    // without what is for menus
    vni_channel channels[VN_MAX_PLAYERS][VNI_CHANNELS];
    uint8_t changes[VN_MAX_PLAYERS];
    vni_probability changed[VN_MAX_PLAYERS][4], unrounded[VN_MAX_PLAYERS];
    vni_probability byte_changed[2], byte_bits[8];
    vni_probability in_menu[2], item_bits[32];
    struct vni_channel_model {
        vni_probability missed[32], negative[4], longer[8][12], low_bits[8][4];
    } actions, pointers;
} vni_input_model;

// Encodes into `writer`, or decodes from `reader` if there is none.
typedef struct vni_coder {
    vni_writer *writer;
    vni_reader reader;
    uint32_t low, high, code;
} vni_coder;

vni_coder vni_encoder(vni_writer *writer);
void vni_encoder_finish(vni_coder *coder);
vni_coder vni_decoder(vni_reader bytes); // any bytes decode to something

// Encodes `*input`, or decodes into it. One function does both, so they cannot disagree.
void vni_code_input(vni_coder *coder, vni_input_model *model, vn_input *input);

#endif
