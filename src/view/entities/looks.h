// A look is all that the view needs to draw one prefab, with each name resolved.
#ifndef VNI_LOOKS_H
#define VNI_LOOKS_H

#include "content/assets/clip.h"
#include "content/content.h"
#include "view/draw_list/draw_list.h"

typedef struct vni_look {
    const vni_prefab *prefab; // NULL in the look of entities without a prefab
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
    bool unordered;    // it is additive, so the order of drawing does not matter
    float cull_radius; // of its art from its centre
    float extent;      // its longer side, without any halo

    // The roots that this frame shows. A key has the spawn order in its high half, and the slot
    // below.
    VNI_ARRAY(vni_instance) instances;
    VNI_ARRAY(uint64_t) keys;
    bool unsorted, one_by_one;
} vni_look;

// Makes the looks of the view's content; false if memory ran out.
bool vni_looks_make(vni_view *view);
void vni_looks_free(vni_view *view);

// The look of the prefab with that id, or else the one for entities without a prefab.
vni_look *vni_look_for(const vni_view *view, vn_name id);

// Resolves a look's sheet and sizes its sprite. A sprite with no frame to show becomes NULL.
void vni_sprite_prepare(vni_view *view, vni_look *look, float radius);
void vni_sprite_free(vni_look *look);

// Makes the quad of a look's sprite, `seconds` into the animation or frame `clip`, or into its
// default for 0. Returns the texture, or VNI_NO_INDEX if there is nothing to show.
uint32_t vni_sprite_quad(vni_view *view, vni_look *look, vn_name clip, float seconds,
                         vni_quad *quad);

#endif
