// Explosions. They go off in the order of the deaths, so one that kills a barrel sets that off
// next.
#include "sim/blows/blow.h"
#include "sim/collision/body.h"
#include "sim/query/spatial.h"

#include <vernier/blow.h>

void vni_prime_blast(vn_world *world, vni_ref ref) {
    struct vni_blows *blows = world->blows;
    vni_blast blast = {vni_ref_slot(ref), vni_lanes3(ref, VNI_POSITION)};
    if (blows->moment < 1) {
        vni_track track = vni_track_of(world, ref);
        blast.centre = vni_narrow(
            vni_position_on(&track, vni_leg_during(&track, blows->moment), blows->moment));
    }
    vni_check_alloc(world, VNI_PUSH(vni_allocator_of(world), &blows->blasts, blast));
}

// False if the tick can take no more.
static bool set_off(vn_world *world, vni_blast blast) {
    vni_ref source = vni_ref_of(&world->store, blast.slot);
    const vn_explode explode = *(const vn_explode *)vni_component(source, VNI_EXPLODE);
    float radius = vni_in_range_or_zero(explode.radius);
    float falloff = vni_min(vni_max(explode.falloff, 0), 1);
    vni_keyed_list *victims = &world->blows->victims;
    if (!(radius > 0) ||
        !vni_find_victims(world, source, blast.centre, (vn_vec3){0}, radius, victims))
        return true;
    vni_seam seam = vni_seam_of(&world->globals->bounds);
    for (uint32_t i = 0; i < victims->count; i++) {
        vni_ref ref = vni_ref_of(&world->store, (uint32_t)victims->items[i].value);
        vni_gap gap = vni_gap_to_point(world, &seam, ref, blast.centre);
        if (!(gap.distance < radius)) continue;
        vn_vec3 way = vni_shortest(&seam, blast.centre, gap.point);
        if (gap.distance > 0 && !vni_in_sight(world, source, blast.centre, way, ref)) continue;
        float share = 1 - falloff * vni_max((float)gap.distance, 0) / radius;
        float damage = vni_in_range_or_zero(explode.damage) * share;
        if (!vni_burn(world, (vni_blow){source, ref, damage, gap.point, gap.normal, share}))
            return false;
    }
    return true;
}

void vni_set_off_blasts(vn_world *world) {
    struct vni_blows *blows = world->blows;
    for (uint32_t i = 0; i < blows->blasts.count && set_off(world, blows->blasts.items[i]);) i++;
    blows->blasts.count = 0;
}
