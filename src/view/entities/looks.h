// A prefab's styles, with all that they name looked up.
#ifndef VNI_LOOKS_H
#define VNI_LOOKS_H

#include "content/assets/clip.h"
#include "content/content.h"
#include "view/draw_list/draw_list.h"

typedef struct vni_look {
    const vni_prefab *prefab; // NULL for that of bare entities
    const vni_sprite *sprite;
    const vni_model_style *model;
    const vni_trail *trail;
    const vni_effect *on_death, *on_spawn, *on_fire, *on_hit, *on_wall, *on_thrust, *always;
    float flash;
    int32_t show, layer;

    const vni_sheet *sheet;
    float sprite_size[2]; // of one of its pixels
    VNI_ARRAY(vni_clip) clips;
    bool animated;

    uint32_t mesh;
    float model_factor;

    vni_quad shape_quad; // or the outline of a body without art
    bool has_shape, has_art;
    bool by_radius;    // the shape is made for radius 1, and each body's radius scales it
    bool unordered;    // it only adds light, so the order of drawing makes no difference
    float cull_radius; // of its art from its centre
    float extent;      // its longer side, without any halo

    // The roots that this frame shows. A key is a place in the spawn order above a slot.
    VNI_ARRAY(vni_instance) instances;
    VNI_ARRAY(uint64_t) keys;
    bool unsorted, one_by_one;
} vni_look;

// Makes the looks of the view's content; false if memory ran out.
bool vni_looks_make(vni_view *view);
void vni_looks_free(vni_view *view);

// That of bare entities if no prefab has the id.
vni_look *vni_look_for(const vni_view *view, vn_name id);

// sprites.c
void vni_sprite_prepare(vni_view *view, vni_look *look, float radius);
void vni_sprite_free(vni_look *look);

// The quad that a look's sprite shows `seconds` into an animation or frame, which is 0 for its
// own. Returns its texture, or VNI_NO_INDEX if there is nothing to show.
uint32_t vni_sprite_quad(vni_view *view, vni_look *look, vn_name clip, float seconds,
                         vni_quad *quad);

#endif
