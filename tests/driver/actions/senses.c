// Spatial queries.
#include "driver/action.h"

static vn_filter draw_filter(vn_world *world, const arguments *a) {
    vn_filter filter = {0};
    if (a->flag) filter.query = a->query;
    if (draw(world, 3) == 0) filter.enemy_of = a->entity;
    if (draw(world, 3) == 0) filter.except = a->other;
    return filter;
}

ACTION(nearest, 4, READS) {
    vn_filter filter = draw_filter(world, a);
    NOTE(vn_nearest(world, a->point, a->amount, &filter));
}

ACTION(within, 4, READS) {
    vn_filter filter = draw_filter(world, a);
    vn_entity found[6] = {0};
    NOTE(vn_within(world, a->point, a->amount, &filter, found, draw(world, COUNT_OF(found) + 1)));
    for (int i = 0; i < COUNT_OF(found) && found[i]; i++) visit(world, found[i]);
}

ACTION(cast, 4, READS) {
    vn_filter filter = draw_filter(world, a);
    vn_ray ray = {a->point, a->vector, a->optional, (vn_ray_sees)draw(world, VN_SEES_BODIES + 1)};
    if (draw(world, 2)) ray.along = vn_offset(world, a->point, vn_position(world, a->entity));
    vn_ray_hit hit = {0};
    NOTE(vn_cast(world, ray, &filter, &hit));
    NOTE(hit.entity);
    NOTE(hit.distance);
    NOTE(hit.position);
    NOTE(hit.normal);
}
