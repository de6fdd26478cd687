#include "base/hash.h"
#include "driver/ways.h"

#include <stdio.h>

static run run_for(const plan *p, const trace *answered, tally *t) {
    return (run){p, answered, t, .own_dice = vni_hash_word(4, p->seed), .scope.action = -1};
}

// A hash says only that two worlds differ. To say where, the straight run is played again.
static vn_difference first_difference(const run *faulty) {
    tally ignored = {0};
    run again = run_for(faulty->plan, faulty->trace, &ignored);
    open_world(&again, again.plan->scene->content, (vn_world_desc){0});
    while (vn_tick_count(again.world) < vn_tick_count(faulty->world)) step(&again);
    vn_bytes saves[2] = {{0}};
    vn_difference difference = {0};
    if (vn_save(faulty->world, &saves[0]) == VN_OK && vn_save(again.world, &saves[1]) == VN_OK) {
        vn_diff(&saves[0], &saves[1], &difference, NULL);
    }
    vn_bytes_free(&saves[0]);
    vn_bytes_free(&saves[1]);
    vn_world_free(again.world);
    return difference;
}

static void play(run r, const way *w, verdict *v) {
    w->play(&r);
    if (r.fault[0]) {
        bool comparable = !r.straight && r.world && vn_tick_count(r.world) <= r.plan->ticks;
        vn_difference difference = comparable ? first_difference(&r) : (vn_difference){0};
        snprintf(v->text, sizeof v->text, "seed %u, %s, %s%s%s", (unsigned)r.plan->seed, w->name,
                 r.fault, difference.found ? "\nThe worlds differ before " : "", difference.text);
    }
    vn_world_free(r.world);
}

verdict compare_ways(const plan *p, const way *ways, int count, tally *t) {
    verdict v = {""};
    trace answered = trace_create(p->ticks);
    run straight = run_for(p, &answered, t);
    straight.straight = true;
    play(straight, &(way){"straight", play_straight}, &v);
    for (int i = 0; i < count && !v.text[0]; i++) play(run_for(p, &answered, t), &ways[i], &v);
    trace_free(&answered);
    return v;
}
