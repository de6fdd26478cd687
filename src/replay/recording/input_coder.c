#include "replay/recording/input_coder.h"

#include "base/exact.h"

#include <vernier/replay.h>

#include <math.h>
#include <string.h>

enum { ACTION_STEP = 5, POINTER_STEPS = 16, MAX_POINTER = 1 << 24 };

static int32_t at_most(int32_t value, int32_t most) { return value < most ? value : most; }
static int32_t within(int32_t value, int32_t most) { return -at_most(-at_most(value, most), most); }

int32_t vni_input_channel(const vn_player_input *input, int channel) {
    if (channel < VN_MAX_ACTIONS) {
        int amount = input->actions[channel];
        // However lightly an action is held, it stays held.
        return amount < ACTION_STEP ? amount > 0 : (amount + ACTION_STEP / 2) / ACTION_STEP;
    }
    float place = channel == VN_MAX_ACTIONS ? input->pointer_x : input->pointer_y;
    if (isnan(place)) return 0;
    // Twice the steps, halved as a whole number: adding 0.5f would be inexact for large places.
    int32_t halves = within(vni_floor_int(place * (2 * POINTER_STEPS)), 2 * MAX_POINTER);
    return (halves + 2 * MAX_POINTER + 1) / 2 - MAX_POINTER;
}

void vni_set_channel(vn_player_input *input, int channel, int32_t value) {
    if (channel < VN_MAX_ACTIONS) {
        input->actions[channel] = (uint8_t)((uint32_t)value * ACTION_STEP);
    } else {
        float *place = channel == VN_MAX_ACTIONS ? &input->pointer_x : &input->pointer_y;
        *place = (float)value / POINTER_STEPS;
    }
}

vn_player_input vni_rounded_input(vn_player_input input) {
    for (int i = 0; i < VNI_CHANNELS; i++) vni_set_channel(&input, i, vni_input_channel(&input, i));
    return input;
}

bool vni_same_input(const void *a, const void *b) {
    return memcmp(a, b, sizeof(vn_player_input)) == 0;
}

void vn_round_input(vn_input *input) {
    for (int i = 0; i < VN_MAX_PLAYERS; i++)
        input->players[i] = vni_rounded_input(input->players[i]);
}

vni_coder vni_encoder(vni_writer *writer) { return (vni_coder){writer, .high = UINT32_MAX}; }

static void shift_in(vni_coder *coder) {
    const unsigned char *byte = vni_take_bytes(&coder->reader, 1);
    coder->code = coder->code << 8 | (byte ? *byte : 0);
}

vni_coder vni_decoder(vni_reader bytes) {
    vni_coder coder = {.reader = bytes, .high = UINT32_MAX};
    for (int i = 0; i < 4; i++) shift_in(&coder);
    return coder;
}

// The ends of the range differ in their top byte, and a decoder reads zeroes after the last one.
void vni_encoder_finish(vni_coder *coder) {
    vni_put_bytes(coder->writer, &(unsigned char){(unsigned char)(coder->high >> 24)}, 1);
}

static bool code_bit(vni_coder *coder, vni_probability *probability, bool bit) {
    uint32_t scaled = (uint32_t)(*probability + 0x8000);
    uint32_t middle = coder->low + (uint32_t)((uint64_t)(coder->high - coder->low) * scaled >> 16);
    if (!coder->writer) bit = coder->code <= middle;
    if (bit) coder->high = middle;
    if (!bit) coder->low = middle + 1;
    *probability =
        (vni_probability)(*probability + ((bit ? INT16_MAX : -INT16_MAX) - *probability) / 32);
    while ((coder->low ^ coder->high) >> 24 == 0) {
        unsigned char top_byte = (unsigned char)(coder->high >> 24);
        if (coder->writer) vni_put_bytes(coder->writer, &top_byte, 1);
        if (!coder->writer) shift_in(coder);
        coder->low <<= 8;
        coder->high = coder->high << 8 | 0xff;
    }
    return bit;
}

// A prediction's error, which is not 0: its sign, its length in bits, and the bits below the top.
static int32_t code_error(vni_coder *coder, struct vni_channel_model *contexts,
                          vni_channel *channel, int32_t error) {
    int sign_context = channel->last_negative + 2 * (channel->value == 0);
    bool negative = code_bit(coder, &contexts->negative[sign_context], error < 0);
    uint32_t size = (uint32_t)(error < 0 ? -error : error);
    vni_probability *longer = contexts->longer[at_most(channel->last_bits, 7)];
    int bits = 0;
    while (bits < VNI_MAX_ERROR_BITS &&
           code_bit(coder, &longer[at_most(bits, 11)], size >> (bits + 1))) {
        bits++;
    }
    int32_t coded = 1;
    for (int i = bits - 1; i >= 0; i--) {
        vni_probability *low_bit = &contexts->low_bits[at_most(bits, 7)][at_most(i, 3)];
        coded = coded * 2 + code_bit(coder, low_bit, size >> i & 1);
    }
    channel->last_negative = negative;
    channel->last_bits = (uint8_t)bits;
    channel->used = true;
    return negative ? -coded : coded;
}

// An action is expected to stay where it is, and a pointer to keep its speed.
static int32_t code_channel(vni_coder *coder, vni_input_model *model, vni_channel *channel,
                            bool is_pointer, int32_t value) {
    struct vni_channel_model *contexts = is_pointer ? &model->pointers : &model->actions;
    int32_t predicted = channel->value + (is_pointer ? channel->step : 0);
    int context = (channel->misses & 3) + 4 * (channel->misses > 3) + 8 * (channel->value == 0) +
                  16 * channel->used;
    bool missed = code_bit(coder, &contexts->missed[context], value != predicted);
    value = predicted + (missed ? code_error(coder, contexts, channel, value - predicted) : 0);
    value = within(value, MAX_POINTER);
    channel->misses = (uint8_t)(channel->misses << 1 | missed);
    channel->step = value - channel->value;
    channel->value = value;
    return value;
}

static void code_bytes(vni_coder *coder, vni_input_model *model, unsigned char *bytes,
                       const unsigned char *last) {
    bool changed = false;
    for (size_t i = 0; i < offsetof(vn_player_input, highlight); i++) {
        changed = code_bit(coder, &model->byte_changed[changed], bytes[i] != last[i]);
        unsigned flips = 0;
        for (int bit = 0; changed && bit < 8; bit++) {
            bool flipped = (bytes[i] ^ last[i]) >> bit & 1;
            flips |= (unsigned)code_bit(coder, &model->byte_bits[bit], flipped) << bit;
        }
        bytes[i] = (unsigned char)(last[i] ^ flips);
    }
}

static void code_player(vni_coder *coder, vni_input_model *model, int player,
                        vn_player_input *input) {
    vn_player_input *last = &model->last.players[player];
    uint8_t *changes = &model->changes[player];
    bool changed = code_bit(coder, &model->changed[player][*changes], !vni_same_input(input, last));
    *changes = (uint8_t)((*changes << 1 | changed) & 3);
    if (!changed) {
        *input = *last;
        return;
    }
    vn_player_input round = vni_rounded_input(*input);
    if (code_bit(coder, &model->unrounded[player], !vni_same_input(input, &round))) {
        code_bytes(coder, model, (unsigned char *)input, (const unsigned char *)last);
    } else {
        for (int i = 0; i < VNI_CHANNELS; i++) {
            vni_channel *channel = &model->channels[player][i];
            int32_t value = vni_input_channel(input, i);
            vni_set_channel(input, i,
                            code_channel(coder, model, channel, i >= VN_MAX_ACTIONS, value));
        }
    }
    *last = *input;
}

static int32_t code_item(vni_coder *coder, vni_input_model *model, bool is_choice, int32_t item) {
    uint32_t bits = 0;
    bool is_given = code_bit(coder, &model->in_menu[is_choice], item != 0);
    for (int bit = 0; is_given && bit < 32; bit++) {
        if (code_bit(coder, &model->item_bits[bit], (uint32_t)item >> bit & 1)) bits |= 1U << bit;
    }
    return (int32_t)bits;
}

void vni_code_input(vni_coder *coder, vni_input_model *model, vn_input *input) {
    if (!coder->writer) *input = model->last;
    for (int i = 0; i < VN_MAX_PLAYERS; i++) {
        vn_player_input *player = &input->players[i];
        int32_t highlight = player->highlight, choice = player->choice;
        player->highlight = player->choice = 0;
        code_player(coder, model, i, player);
        if (model->lacks_menus) continue;
        player->highlight = code_item(coder, model, false, highlight);
        player->choice = code_item(coder, model, true, choice);
    }
}
