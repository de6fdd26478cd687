// A run is its first tick, and then for each change of input: the ticks for which it holds, a mask
// of the channels that change, and their steps. It ends with a 0. Each run starts from no input, so
// a packet needs no other.
#include "net/stream.h"

#include "base/assert.h"
#include "replay/recording/input_coder.h"

enum { HIGHLIGHT = VNI_CHANNELS, CHOICE, CHANNELS, LONGEST_CHANGE = 64 };

static vn_player_input without_menus(vn_player_input input) {
    input.highlight = input.choice = 0;
    return input;
}

void vni_input_stream_fill(vni_input_stream *stream, uint32_t end, vn_player_input input) {
    for (; stream->end < end; input = without_menus(input)) vni_input_stream_push(stream, input);
}

vn_player_input vni_input_stream_at(const vni_input_stream *stream, uint32_t tick) {
    VNI_ASSERT(tick >= stream->first && tick + VNI_INPUT_STREAM_TICKS >= stream->end);
    if (tick < stream->end) return stream->ring[tick % VNI_INPUT_STREAM_TICKS];
    if (stream->end == stream->first) return (vn_player_input){0};
    return without_menus(stream->ring[(stream->end - 1) % VNI_INPUT_STREAM_TICKS]);
}

void vni_input_stream_take(vni_input_stream *stream, const vni_input_run *run, uint32_t limit) {
    while (stream->end - run->first < run->count && stream->end < limit)
        vni_input_stream_push(stream, run->inputs[stream->end - run->first]);
}

// The pointer comes first, as it changes most often, and low bits make a short mask.
static int channel_at(int bit) {
    return bit < VNI_CHANNELS ? (bit + VN_MAX_ACTIONS) % VNI_CHANNELS : bit;
}

static void split(const vn_player_input *input, uint32_t values[CHANNELS]) {
    for (int i = 0; i < VNI_CHANNELS; i++) values[i] = (uint32_t)vni_input_channel(input, i);
    values[HIGHLIGHT] = (uint32_t)input->highlight;
    values[CHOICE] = (uint32_t)input->choice;
}

static vn_player_input join(const uint32_t values[CHANNELS]) {
    vn_player_input input = {.highlight = (int32_t)values[HIGHLIGHT],
                             .choice = (int32_t)values[CHOICE]};
    for (int i = 0; i < VNI_CHANNELS; i++) vni_set_channel(&input, i, (int32_t)values[i]);
    return vni_rounded_input(input);
}

static void put_change(vni_writer *writer, uint32_t last[CHANNELS], const vn_player_input *input) {
    uint32_t next[CHANNELS];
    split(input, next);
    uint64_t mask = 0;
    for (int bit = 0; bit < CHANNELS; bit++)
        mask |= (uint64_t)(next[channel_at(bit)] != last[channel_at(bit)]) << bit;
    vni_put_varint(writer, mask);
    for (int bit = 0; bit < CHANNELS; bit++) {
        int channel = channel_at(bit);
        if (mask >> bit & 1) vni_put_varint(writer, vni_zigzag(next[channel] - last[channel]));
        last[channel] = next[channel];
    }
}

void vni_put_input_run(vni_writer *writer, const vni_input_stream *stream, uint32_t first,
                       size_t room) {
    size_t limit = writer->bytes.count + room - LONGEST_CHANGE;
    uint32_t end = stream->end, values[CHANNELS] = {0};
    if (end > first && end - first > VNI_MAX_RUN_TICKS) end = first + VNI_MAX_RUN_TICKS;
    vni_put_varint(writer, first);
    for (uint32_t tick = first; tick < end && writer->bytes.count < limit;) {
        vn_player_input input = vni_input_stream_at(stream, tick), next;
        uint32_t from = tick++;
        while (tick < end &&
               (next = vni_input_stream_at(stream, tick), vni_same_input(&input, &next)))
            tick++;
        vni_put_varint(writer, tick - from);
        put_change(writer, values, &input);
    }
    vni_put_varint(writer, 0);
}

void vni_take_input_run(vni_reader *reader, vni_input_run *run) {
    uint32_t values[CHANNELS] = {0};
    run->first = vni_take_up_to(reader, INT32_MAX);
    run->count = 0;
    for (uint32_t ticks; (ticks = vni_take_up_to(reader, VNI_MAX_RUN_TICKS - run->count));) {
        uint64_t mask = vni_take_varint(reader);
        reader->failed |= mask >> CHANNELS != 0;
        for (int bit = 0; bit < CHANNELS; bit++) {
            if (mask >> bit & 1)
                values[channel_at(bit)] += vni_unzigzag(vni_take_up_to(reader, UINT32_MAX));
        }
        vn_player_input input = join(values);
        while (ticks-- > 0) run->inputs[run->count++] = input;
    }
}
