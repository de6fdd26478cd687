// Chipmunk's spatial hash by itself, without a space, bodies or shapes. Only targets are indexed.
#include "peers/peers.h"

#include <chipmunk/chipmunk.h>

enum { CELL_SIZE = 4, SLOTS_A_TARGET = 10 };

static cpBB target_box(void *object) {
    const Disc *target = object;
    return cpBBNewForCircle(cpv(target->x, target->y), TARGET_RADIUS);
}

static cpCollisionID test_pair(void *bullet, void *target, cpCollisionID id, void *hit) {
    *(bool *)hit |= bullet_overlaps(bullet, target);
    return id;
}

static void drop_hits(Swarm *swarm, cpSpatialIndex *index) {
    int kept = 0;
    for (int i = 0; i < swarm->bullet_count; i++) {
        Disc *bullet = &swarm->bullets[i];
        bool hit = false;
        cpSpatialIndexQuery(index, bullet,
                            cpBBNewForCircle(cpv(bullet->x, bullet->y), BULLET_RADIUS), test_pair,
                            &hit);
        if (!hit) swarm->bullets[kept++] = *bullet;
    }
    swarm->bullet_count = kept;
}

void chipmunk_swarm(Swarm *swarm, int ticks, Samples *samples) {
    cpSpatialIndex *index =
        cpSpaceHashNew(CELL_SIZE, SLOTS_A_TARGET * swarm->target_count, target_box, NULL);
    for (int i = 0; i < swarm->target_count; i++) {
        cpSpatialIndexInsert(index, &swarm->targets[i], (cpHashValue)i);
    }
    for (int tick = 0; tick < ticks; tick++) {
        sample_begin(samples);
        move_discs(swarm->targets, swarm->target_count, swarm->half_side);
        move_discs(swarm->bullets, swarm->bullet_count, swarm->half_side);
        cpSpatialIndexReindex(index);
        drop_hits(swarm, index);
        sample_end(samples);
    }
    cpSpatialIndexFree(index);
}
