#include "replay/recording/recorder.h"

#include "base/file.h"
#include "base/log.h"
#include "base/os.h"
#include "replay/recording/chunk.h"
#include "sim/inspect.h"

#include <errno.h>
#include <string.h>

static vn_result fail_file(vni_recorder *recorder) {
    vni_error(vni_log_of(recorder->world), VNI_IN_FILE(recorder->path),
              "cannot write the recording: %s", vni_file_failure(errno));
    if (recorder->file) fclose(recorder->file);
    recorder->file = NULL;
    return recorder->result = VN_ERROR_FILE;
}

// Ends a chunk and hands it to the system, where a crash of the game no longer loses it.
static vn_result end_chunk(vni_recorder *recorder, uint32_t start) {
    vni_writer *out = &recorder->bytes;
    vni_chunk_end(out, start, &recorder->check);
    if (out->failed) {
        if (recorder->result == VN_ERROR_MEMORY || recorder->result == VN_ERROR_LIMIT) return VN_OK;
        return recorder->result =
                   vni_writer_failure(out, vni_log_of(recorder->world), recorder->path);
    }
    recorder->whole = out->bytes.count;
    if (!recorder->file) return VN_OK;
    size_t size = out->bytes.count - recorder->written;
    bool whole = fwrite(out->bytes.items + recorder->written, 1, size, recorder->file) == size;
    recorder->written = out->bytes.count;
    return whole && fflush(recorder->file) == 0 ? VN_OK : fail_file(recorder);
}

// A world that has jumped since the last tick no longer has that tick's hash.
static vn_result flush_ticks(vni_recorder *recorder, bool with_hash) {
    if (recorder->ticks == 0 && recorder->rewound == 0) return VN_OK;
    vni_writer *out = &recorder->bytes;
    uint32_t start = vni_chunk_begin(out, VNI_CHUNK_TICKS);
    vni_put_varint(out, recorder->rewound);
    vni_put_varint(out, recorder->ticks * 2 + with_hash);
    if (with_hash) vni_put_u64(out, vn_hash(recorder->world));
    vni_encoder_finish(&recorder->coder);
    vni_put_bytes(out, recorder->inputs.bytes.items, recorder->inputs.bytes.count);
    out->failed |= recorder->inputs.failed;

    recorder->rewound = recorder->ticks = recorder->inputs.bytes.count = 0;
    recorder->coder = vni_encoder(&recorder->inputs);
    return end_chunk(recorder, start);
}

static vn_result open_file(vni_recorder *recorder, const char *path) {
    const vn_log *log = vni_log_of(recorder->world);
    size_t size = strlen(path) + 1;
    recorder->path = vni_resize(&recorder->bytes.allocator, NULL, size);
    if (!recorder->path) return recorder->result = vni_out_of_memory(log, path);
    memcpy(recorder->path, path, size);
    recorder->file = vni_os_open_to_write(path);
    return recorder->file ? VN_OK : fail_file(recorder);
}

vn_result vni_recorder_start(vni_recorder *recorder, vn_world *world, const char *path,
                             uint32_t mode) {
    vni_writer empty = {.allocator = *vni_allocator_of(world)};
    *recorder = (vni_recorder){.world = world, .bytes = empty, .inputs = empty};
    recorder->coder = vni_encoder(&recorder->inputs);
    if (path && open_file(recorder, path) != VN_OK) return recorder->result;

    vni_writer *out = &recorder->bytes;
    vni_put_preamble(out, &vni_replay_format);
    if (!out->failed) recorder->check = vni_first_check(out->bytes.items);
    uint32_t start = vni_chunk_begin(out, VNI_CHUNK_START);
    vni_put_u32(out, vn_rules(world));
    vni_put_identity(out, vni_content_of(world));
    vni_put_u64(out, vn_seed(world));
    vni_put_u32(out, mode);
    vni_put_u64(out, vn_hash(world));
    return end_chunk(recorder, start);
}

vn_result vni_record_tick(vni_recorder *recorder, const vn_input *input) {
    if (!recorder->world) return VN_OK;
    vn_input copy = *input;
    vni_code_input(&recorder->coder, &recorder->model, &copy);
    recorder->ticks++;
    bool due = recorder->ticks >= (uint32_t)vni_content_of(recorder->world)->rate ||
               recorder->ticks == VNI_MAX_CHUNK_TICKS;
    return due ? flush_ticks(recorder, true) : VN_OK;
}

vn_result vni_record_jump(vni_recorder *recorder) {
    if (!recorder->world) return VN_OK;
    vn_result flushed = flush_ticks(recorder, false);
    vni_writer *out = &recorder->bytes;
    vn_bytes save;
    vn_result saved = vn_save(recorder->world, &save);
    out->failed |= saved != VN_OK;
    out->too_large |= saved == VN_ERROR_LIMIT;
    uint32_t start = vni_chunk_begin(out, VNI_CHUNK_JUMP);
    vni_put_u64(out, vni_data_digest(vni_content_of(recorder->world)));
    vni_put_bytes(out, save.data, save.size);
    vn_bytes_free(&save);
    vn_result ended = end_chunk(recorder, start);
    return flushed != VN_OK ? flushed : ended;
}

void vni_record_rewind(vni_recorder *recorder, uint32_t ticks) {
    if (!recorder->world) return;
    if (recorder->ticks) flush_ticks(recorder, true);
    recorder->rewound += ticks;
}

vn_result vni_recorder_copy(vni_recorder *recorder, vn_bytes *replay) {
    *replay = (vn_bytes){0};
    if (!recorder->world) return VN_ERROR_ARGUMENT;
    flush_ticks(recorder, true);
    vni_writer copy = {.allocator = recorder->bytes.allocator,
                       .failed = recorder->bytes.failed,
                       .too_large = recorder->bytes.too_large};
    vni_put_bytes(&copy, recorder->bytes.bytes.items, recorder->bytes.bytes.count);
    uint64_t check = recorder->check;
    vni_chunk_end(&copy, vni_chunk_begin(&copy, VNI_CHUNK_END), &check);
    return vni_writer_finish(&copy, replay, vni_log_of(recorder->world));
}

vni_rescued_replay vni_recorder_rescue(const vni_recorder *recorder, void *room, uint32_t size) {
    vni_writer out = vni_writer_into(room, size);
    out.failed = recorder->bytes.failed || recorder->inputs.failed;
    uint32_t start = vni_chunk_begin(&out, VNI_CHUNK_TICKS);
    vni_put_varint(&out, recorder->rewound);
    vni_put_varint(&out, ((uint64_t)recorder->ticks + (recorder->running != NULL)) * 2);
    vni_put_bytes(&out, recorder->inputs.bytes.items, recorder->inputs.bytes.count);
    vni_coder coder = recorder->coder;
    coder.writer = &out;
    if (recorder->running) {
        vni_input_model model = recorder->model;
        vn_input input = *recorder->running;
        vni_code_input(&coder, &model, &input);
    }
    vni_encoder_finish(&coder);
    uint64_t check = recorder->check;
    vni_chunk_end(&out, start, &check);
    vni_chunk_end(&out, vni_chunk_begin(&out, VNI_CHUNK_END), &check);
    return (vni_rescued_replay){{recorder->bytes.bytes.items, recorder->whole},
                                {room, out.failed ? 0 : out.bytes.count}};
}

vn_result vni_recorder_close(vni_recorder *recorder) {
    if (!recorder->world) return VN_OK;
    if (recorder->file) {
        flush_ticks(recorder, true);
        end_chunk(recorder, vni_chunk_begin(&recorder->bytes, VNI_CHUNK_END));
    }
    FILE *file = recorder->file;
    recorder->file = NULL;
    if (file && fclose(file) != 0) fail_file(recorder);
    vni_free(&recorder->bytes.allocator, recorder->path);
    vni_writer_free(&recorder->inputs);
    vni_writer_free(&recorder->bytes);
    return recorder->result;
}
