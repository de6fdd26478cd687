// Runs a pack for some ticks, and prints the mean and the worst milliseconds, and the hash.
#include "harness/samples.h"

#include <vernier/replay.h>
#include <vernier/world.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    vn_bytes pack = {0};
    if (argc != 3 || vn_bytes_read(&pack, argv[1], NULL) != VN_OK) return 1;
    vn_content *content = vn_content_create(&pack, NULL);
    vn_bytes_free(&pack);
    vn_world *world = content ? vn_world_create(&(vn_world_desc){content, .threads = 1}) : NULL;
    if (!world) return 1;

    Samples samples = {.clock = wall_clock};
    for (long ticks = strtol(argv[2], NULL, 10); ticks > 0; ticks--) {
        sample_begin(&samples);
        if (vn_tick(world, NULL) != VN_OK) return 1;
        sample_end(&samples);
    }
    printf("%f %f %" PRIx64 "\n", average_of(&samples) * 1e3, worst_of(&samples) * 1e3,
           vn_hash(world));
    vn_world_free(world);
    vn_content_free(content);
    return 0;
}
