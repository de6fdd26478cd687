// For the swarm, Chipmunk's spatial hash by itself, in which only targets are indexed. For crowds,
// a whole space.
#include "peers/peers.h"

#include <chipmunk/chipmunk.h>
#include <stdlib.h>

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

static void drive(cpBody *body, const Disc *disc, const Crowd *crowd) {
    cpVect at = cpBodyGetPosition(body), velocity = cpBodyGetVelocity(body);
    if (crowd->closes_in) {
        cpBodySetVelocity(body, cpvmult(cpvnormalize(at), -crowd->speed));
        return;
    }
    velocity = cpvadd(velocity, cpvmult(cpv(disc->vx, disc->vy), PEER_DT));
    cpBodySetVelocity(body, cpvclamp(velocity, crowd->speed));
    float half = crowd->half_side;
    if (fabs(at.x) > half || fabs(at.y) > half)
        cpBodySetPosition(
            body, cpv(wrapped((float)at.x, -half, half), wrapped((float)at.y, -half, half)));
}

// At its fastest: a spatial hash, one iteration, no friction and no turning.
void chipmunk_crowd(Crowd *crowd, int ticks, Samples *samples) {
    cpSpace *space = cpSpaceNew();
    cpSpaceUseSpatialHash(space, 1.5, 4 * crowd->count);
    cpSpaceSetIterations(space, 1);
    cpShape **shapes = calloc((size_t)crowd->count, sizeof(cpShape *));
    for (int i = 0; i < crowd->count; i++) {
        cpBody *body = cpSpaceAddBody(space, cpBodyNew(1, INFINITY));
        cpBodySetPosition(body, cpv(crowd->discs[i].x, crowd->discs[i].y));
        shapes[i] = cpSpaceAddShape(space, cpCircleShapeNew(body, 0.5, cpvzero));
    }
    for (int tick = 0; tick < ticks; tick++) {
        sample_begin(samples);
        for (int i = 0; i < crowd->count; i++)
            drive(cpShapeGetBody(shapes[i]), &crowd->discs[i], crowd);
        cpSpaceStep(space, PEER_DT);
        sample_end(samples);
    }
    cpSpaceFree(space);
    for (int i = 0; i < crowd->count; i++) {
        cpBody *body = cpShapeGetBody(shapes[i]);
        cpVect at = cpBodyGetPosition(body);
        crowd->discs[i] = (Disc){(float)at.x, (float)at.y};
        cpShapeFree(shapes[i]);
        cpBodyFree(body);
    }
    free((void *)shapes);
}
