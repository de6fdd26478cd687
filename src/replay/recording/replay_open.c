#include "base/log.h"
#include "replay/recording/replay.h"

#include <string.h>

typedef struct opener {
    vn_replay *replay;
    const vn_content *content;
    const vn_log *log;
    vni_input_model model;
    uint32_t length;
    uint64_t digest;
    vni_identity identity;
} opener;

static vn_result add_checkpoint(opener *o, uint64_t hash, vn_bytes save) {
    vn_replay *replay = o->replay;
    vni_checkpoint checkpoint = {o->length, o->digest, hash, save};
    return VNI_PUSH(&replay->arena.allocator, &replay->checkpoints, checkpoint) ? VN_OK
                                                                                : VN_ERROR_MEMORY;
}

static vn_result take_start(opener *o, vni_reader *payload) {
    o->replay->rules = vni_take_u32(payload);
    o->identity = vni_take_identity(payload);
    o->digest = o->identity.digest;
    o->replay->seed = vni_take_u64(payload);
    o->replay->mode = vni_take_u32(payload);
    return add_checkpoint(o, vni_take_u64(payload), (vn_bytes){0});
}

static vn_result take_jump(opener *o, vni_reader *payload) {
    vn_replay *replay = o->replay;
    o->digest = vni_take_u64(payload);
    // A replay that begins with a save owes nothing to the world that its seed makes.
    if (o->length == 0) replay->checkpoints.count = 0;
    return add_checkpoint(o, 0, (vn_bytes){payload->at, payload->left, replay->name});
}

// False if it would go back past the start or a jump, which no recorder does.
static bool go_back(opener *o, uint64_t ticks) {
    vn_replay *replay = o->replay;
    if (ticks > o->length) return false;
    o->length -= (uint32_t)ticks;
    while (replay->spans.count && replay->spans.items[replay->spans.count - 1].start >= o->length) {
        replay->spans.count--;
    }
    while (replay->checkpoints.items[replay->checkpoints.count - 1].position > o->length) {
        if (replay->checkpoints.items[--replay->checkpoints.count].save.data) return false;
    }
    return true;
}

static vn_result take_ticks(opener *o, vni_reader *payload) {
    vn_replay *replay = o->replay;
    if (!go_back(o, vni_take_varint(payload))) return VN_ERROR_DATA;
    uint64_t head = vni_take_varint(payload);
    uint64_t ticks = head >> 1;
    uint64_t hash = head & 1 ? vni_take_u64(payload) : 0;
    if (ticks > VNI_MAX_CHUNK_TICKS || o->length + ticks > INT32_MAX) return VN_ERROR_DATA;
    if (ticks && !VNI_PUSH(&replay->arena.allocator, &replay->spans,
                           (vni_span){o->length, *payload, o->model})) {
        return VN_ERROR_MEMORY;
    }
    // Only decoding them brings the model to where the next span starts.
    vni_coder coder = vni_decoder(*payload);
    for (uint32_t i = 0; i < ticks; i++) vni_code_input(&coder, &o->model, &replay->inputs[i]);
    o->length += (uint32_t)ticks;
    return head & 1 ? add_checkpoint(o, hash, (vn_bytes){0}) : VN_OK;
}

static vn_result take_chunks(opener *o, vni_reader *reader, uint64_t check) {
    for (bool started = false;; started = true) {
        int kind = 0;
        vni_reader payload;
        vni_chunk_state state = vni_take_chunk(reader, &check, &kind, &payload);
        o->replay->cut_short = state == VNI_CHUNK_CUT;
        if (o->replay->cut_short) return VN_OK;
        if (state != VNI_CHUNK_WHOLE || started == (kind == VNI_CHUNK_START)) return VN_ERROR_DATA;
        vn_result result;
        switch (kind) {
        case VNI_CHUNK_START: result = take_start(o, &payload); break;
        case VNI_CHUNK_TICKS: result = take_ticks(o, &payload); break;
        case VNI_CHUNK_JUMP: result = take_jump(o, &payload); break;
        case VNI_CHUNK_END: return reader->left ? VN_ERROR_DATA : VN_OK;
        default: return VN_ERROR_DATA;
        }
        if (payload.failed) return VN_ERROR_DATA;
        if (result != VN_OK) return result;
    }
}

// Keeps the longest stretch that was made with the data at hand; false if there is none.
static bool choose_stretch(opener *o) {
    vn_replay *replay = o->replay;
    vni_checkpoint *checkpoints = replay->checkpoints.items;
    uint64_t digest = vni_data_digest(o->content);
    uint32_t chosen = 0;
    uint32_t count = 0;
    for (uint32_t begin = 0, end = 0; begin < replay->checkpoints.count; begin = end) {
        while (end < replay->checkpoints.count &&
               checkpoints[end].digest == checkpoints[begin].digest)
            end++;
        uint32_t first = checkpoints[begin].position;
        uint32_t last = end < replay->checkpoints.count ? checkpoints[end].position : o->length;
        if (checkpoints[begin].digest != digest) continue;
        if (count && last - first <= replay->last - replay->first) continue;
        replay->first = replay->position = first;
        replay->last = last;
        chosen = begin;
        count = end - begin;
    }
    memmove(checkpoints, checkpoints + chosen, count * sizeof *checkpoints);
    replay->checkpoints.count = count;
    return count > 0;
}

// Logs what keeps a replay from playing, or from playing in full.
static bool can_play(opener *o) {
    vn_replay *replay = o->replay;
    vni_location place = VNI_IN_FILE(replay->name);
    if (replay->checkpoints.count == 0) {
        vni_error(o->log, place, "the replay is truncated: it ends within its header");
        return false;
    }
    if (!vni_accept_rules(replay->rules, &vni_replay_format, replay->name, o->log)) return false;
    if (!choose_stretch(o)) {
        vni_error(o->log, place, "the replay %s",
                  vni_same_game(&o->identity, o->content)
                      ? "was made with other game data, and would play differently with this"
                      : "is from another game");
        return false;
    }
    if (replay->cut_short) {
        vni_warning(o->log, place, "the replay was cut short; it plays its %u whole ticks",
                    o->length);
    }
    if (replay->last - replay->first < o->length) {
        vni_warning(o->log, place,
                    "the game data was reloaded during the recording; only ticks %u to %u of its "
                    "%u were made with this data, and only those are played",
                    replay->first, replay->last, o->length);
    }
    return true;
}

static bool read_replay(opener *o, const vn_bytes *bytes) {
    vn_replay *replay = o->replay;
    const unsigned char *copy = vni_arena_copy(&replay->arena, bytes->data, bytes->size);
    if (bytes->name)
        replay->name = vni_arena_copy(&replay->arena, bytes->name, strlen(bytes->name));
    vn_result result = copy && !bytes->name == !replay->name ? VN_OK : VN_ERROR_MEMORY;
    vni_reader reader = {copy, bytes->size};
    if (result == VN_OK) {
        if (!vni_take_preamble(&reader, &vni_replay_format, bytes->name, o->log)) return false;
        result = take_chunks(o, &reader, vni_first_check(copy));
    }
    if (result == VN_ERROR_MEMORY) vni_out_of_memory(o->log, bytes->name);
    if (result == VN_ERROR_DATA) {
        vni_error(o->log, VNI_IN_FILE(bytes->name), "the replay is damaged near byte %u",
                  (unsigned)(bytes->size - reader.left));
    }
    return result == VN_OK && can_play(o);
}

vn_replay *vn_replay_create(const vn_bytes *bytes, const vn_content *content, const vn_log *log) {
    const vn_allocator *allocator = &content->arena.allocator;
    vn_replay *replay = vni_alloc_zeroed(allocator, 1, sizeof *replay);
    if (!replay) {
        vni_out_of_memory(log, bytes->name);
        return NULL;
    }
    replay->arena.allocator = *allocator;
    if (read_replay(&(opener){replay, content, log}, bytes)) return replay;
    vn_replay_free(replay);
    return NULL;
}

void vn_replay_free(vn_replay *replay) {
    if (!replay) return;
    vn_allocator allocator = replay->arena.allocator;
    vni_keyframes_free(&replay->keyframes);
    vni_free(&allocator, replay->spans.items);
    vni_free(&allocator, replay->checkpoints.items);
    vni_arena_free(&replay->arena);
    vni_free(&allocator, replay);
}
