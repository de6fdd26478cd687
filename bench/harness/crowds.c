#include "harness/crowds.h"

#include <stdlib.h>

static Disc *members_of(const vn_world *world, int *count) {
    Disc *discs = allocate(vn_count(world, NULL), sizeof *discs);
    *count = 0;
    VN_EACH(world, member, .prefab = "member") {
        vn_vec3 at = vn_position(world, member), acceleration = vn_acceleration(world, member);
        discs[(*count)++] = (Disc){at.x, at.y, acceleration.x, acceleration.y};
    }
    return discs;
}

static int by_x(const void *a, const void *b) {
    float first = ((const Disc *)a)->x, second = ((const Disc *)b)->x;
    return (first > second) - (first < second);
}

static double spacing_of(Disc *discs, int count) {
    qsort(discs, (size_t)count, sizeof *discs, by_x);
    int stride = count / 10000 + 1, samples = 0;
    double sum = 0;
    for (int i = 0; i < count; i += stride, samples++) {
        float least = INFINITY;
        for (int way = -1; way <= 1; way += 2) {
            for (int j = i + way; j >= 0 && j < count && fabsf(discs[j].x - discs[i].x) < least;
                 j += way)
                least = fminf(least,
                              vn_length(vn_xy(discs[j].x - discs[i].x, discs[j].y - discs[i].y)));
        }
        sum += least;
    }
    return sum / samples;
}

double spacing_in(const vn_world *world) {
    int count;
    Disc *discs = members_of(world, &count);
    double spacing = spacing_of(discs, count);
    free(discs);
    return spacing;
}

void compare_with_chipmunk(Bench *bench, const char *title, const Scene *scene, Crowd crowd,
                           int ticks) {
    if (!use_peer(bench, HAVE_CHIPMUNK, "Chipmunk (libchipmunk-dev)") || !HAVE_CHIPMUNK) return;
    Stage *stage = open_stage(bench, scene, NULL);
    crowd.discs = members_of(stage->world, &crowd.count);
    Row row = row_of_ticks(time_ticks(bench, stage, ticks));
    Samples samples = {.clock = bench->clock};
    chipmunk_crowd(&crowd, ticks, &samples);
    row.against = "Chipmunk space";
    row.charted = true;
    row.theirs = average_of(&samples) * 1e3;
    snprintf(row.note, sizeof row.note, "after %d ticks, a spacing of %.2f, and the peer %.2f",
             ticks, spacing_in(stage->world), spacing_of(crowd.discs, crowd.count));
    free(crowd.discs);
    close_stage(stage);
    add_row(bench, title, crowd.count, row);
}
