// One player's input, tick by tick, and its compact form in a packet.
#ifndef VNI_INPUT_STREAM_H
#define VNI_INPUT_STREAM_H

#include "base/bytes.h"

#include <vernier/input.h>

enum {
    VNI_INPUT_STREAM_TICKS = 4096, // how many of the latest it keeps
    VNI_MAX_RUN_TICKS = 128,       // in one packet
};

typedef struct vni_input_stream {
    uint32_t first, end; // it has had the ticks from `first` to just before `end`
    vn_player_input ring[VNI_INPUT_STREAM_TICKS];
} vni_input_stream;

static inline void vni_input_stream_restart(vni_input_stream *stream, uint32_t tick) {
    stream->first = stream->end = tick;
}

static inline void vni_input_stream_push(vni_input_stream *stream, vn_player_input input) {
    stream->ring[stream->end++ % VNI_INPUT_STREAM_TICKS] = input;
}

// Adds one input for each tick before `end`. Only the first keeps what is for menus.
void vni_input_stream_fill(vni_input_stream *stream, uint32_t end, vn_player_input input);

// A tick's input. Past the end it is a guess: that the player holds on.
vn_player_input vni_input_stream_at(const vni_input_stream *stream, uint32_t tick);

// A stretch of a stream.
typedef struct vni_input_run {
    uint32_t first, count;
    vn_player_input inputs[VNI_MAX_RUN_TICKS];
} vni_input_run;

// Adds those of a run's ticks that come next, and lie before `limit`.
void vni_input_stream_take(vni_input_stream *stream, const vni_input_run *run, uint32_t limit);

// Writes the ticks from `first` on, as far as they fit in about `room` bytes.
void vni_put_input_run(vni_writer *writer, const vni_input_stream *stream, uint32_t first,
                       size_t room);
// Whatever the bytes, each input is one that vn_round_input could have given.
void vni_take_input_run(vni_reader *reader, vni_input_run *run);

#endif
