// A replay is either refused, or plays and seeks safely.
#include "replay/arena/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    vn_replay *replay = vn_replay_create(&(vn_bytes){data, size}, sample_content(), &quiet);
    if (!replay) return 0;
    vn_world *world = fuzzed_world();
    vn_timeline *timeline = vn_timeline_create(world, NULL);
    vn_result result = vn_replay_start(replay, timeline, 1 << 18);
    for (int i = 0; i < 80 && result == VN_OK && is_small(world); i++) {
        result = vn_replay_step(replay);
    }
    if (is_small(world)) vn_replay_seek(replay, vn_replay_info_of(replay).position * 3 / 4);
    vn_timeline_free(timeline);
    vn_world_free(world);
    vn_replay_free(replay);
    return 0;
}
