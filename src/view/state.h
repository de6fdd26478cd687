// The inside of a view, shared by its files.
#ifndef VNI_VIEW_STATE_H
#define VNI_VIEW_STATE_H

#include "base/exact.h"
#include "sim/events/once.h"
#include "sim/stages/stages.h"
#include "sim/time/time.h"
#include "view/beams/beams.h"
#include "view/camera/camera.h"
#include "view/camera/stage_motion.h"
#include "view/color.h"
#include "view/corrections/correction.h"
#include "view/corrections/glides.h"
#include "view/draw_list/figure.h"
#include "view/draw_list/mesh.h"
#include "view/draw_list/quad.h"
#include "view/effects/burns.h"
#include "view/effects/particles.h"
#include "view/effects/trails.h"
#include "view/entities/looks.h"
#include "view/scenery/backdrop.h"
#include "view/scenery/pictures.h"
#include "view/scenery/stamps.h"
#include "view/scenery/terrain.h"
#include "view/text/glyphs.h"

struct vn_canvas {
    vni_view *view;
    vni_pass pass;
    vn_anchor anchor;
    vn_vec3 origin;
};

// What the view keeps about the entity in a slot.
typedef struct vni_entity_effects {
    uint32_t generation;
    uint32_t hit_tick; // the tick count when its flash began, or 0
    uint32_t last_hit; // and when it was last struck
    uint32_t trail;    // an index plus one, or 0
    uint32_t burn;     // the same
} vni_entity_effects;

typedef struct vni_entity_scratch vni_entity_scratch;

enum { VNI_NEBULA_WIDTH = 256, VNI_NEBULA_HEIGHT = 144 };

struct vni_view {
    vn_log log;
    vni_map warned;
    const vn_world *world;
    // Read from the world at the start of each tick and frame, to keep calls out of the loops.
    const vni_store *store;
    uint32_t tick, age_clock; // the view counts only the ticks in which the world moves
    float dt;
    const vn_content *content; // the meshes, looks and glyphs were made from this

    vni_draw_list list;
    vni_mesh_cache mesh_cache;
    vni_look *looks;      // one for each prefab, then one for bare entities
    uint32_t *look_order; // by layer
    uint32_t look_count;
    vni_map warped_entries;              // see warp.h
    bool has_spawn_effects, has_streams; // in any look; else their loops are skipped
    vni_glyphs glyphs;
    uint8_t *nebula;
    vn_color nebula_colors[2];
    vni_pictures pictures;
    vni_backdrop_art backdrop;
    vni_terrain_art terrain;
    vni_stamps stamps;

    vni_stage_motion stage;
    uint32_t shown_visit; // that which the camera, the scenery and the trails belong to
    vni_frame_desc frame;
    vn_color fade;
    double clock;
    vn_canvas canvas;
    vn_vec3 hud_size;
    vn_vec3 low_inset, high_inset; // left and bottom, right and top; in fractions of the window
    vn_vec3 hud_low, hud_high;     // the corners at which the HUD's anchors are
    vni_camera camera;
    const vni_asset *preview_asset;
    vni_orbit preview_orbit;

    uint32_t shown_tick;  // the tick count up to which effects have been started
    uint32_t shown_count; // the same with the ticks in which the world stood still
    vn_once *once;
    VNI_ARRAY(vni_entity_effects) entity_effects;
    float shake;
    uint32_t shake_tick;
    vni_particles particles;
    vni_trails trails;
    vni_burns burns;

    vni_correction correction;
    vni_glides glides;

    vni_lit_beams beams;
    vni_entity_scratch *entity_scratch;
    VNI_ARRAY(char) text;
    vni_arena worded; // the texts that vn_translate has made in this frame
};

// A setting of the scene, or its defaults.
#define VNI_SETTING(view, Type) ((const Type *)vni_view_setting(view, VN_TYPE(Type)))
const void *vni_view_setting(const vni_view *view, const vn_type *type);

// True only the first time that it is asked about a pair of names.
bool vni_view_first_warning(vni_view *view, vn_name about, vn_name name);

// The number of the tick that has just run. What happens as a world starts counts as its first.
static inline uint32_t vni_last_tick(const vni_view *view) {
    return view->tick ? view->tick - 1 : 0;
}

// The seconds between a tick count and what this frame shows.
static inline float vni_seconds_since(const vni_view *view, uint32_t tick) {
    return ((float)(int32_t)(view->tick - tick) - view->frame.lag) * view->dt;
}

// Starts the particles, flashes, trails and shake of the last tick.
void vni_effects_run(vni_view *view);
// Starts the particles and the shake of an effect, which may be NULL.
void vni_effect_start(vni_view *view, const vni_effect *effect, vni_effect_origin origin);
// Drops the effects of all ticks after a tick count.
void vni_effects_rewind(vni_view *view, uint32_t tick);
// Keeps the ages of all effects, when a correction has changed the tick count from `old_tick`.
void vni_effects_shift(vni_view *view, uint32_t old_tick);
// An entity's record, which is reset if its slot had another entity. NULL if memory ran out.
vni_entity_effects *vni_entity_effects_of(vni_view *view, vn_entity entity);
// How white a recent hit makes the entity in a slot, from 0 to 1.
float vni_flash_of(const vni_view *view, const vni_look *look, uint32_t slot);
// The strength of the camera's shake in this frame.
float vni_shake_now(const vni_view *view);

// Adds all visible entities and their beams to the draw list.
void vni_draw_entities(vni_view *view);
void vni_entity_scratch_free(vni_entity_scratch *scratch);

// Adds the background colour, the nebula and the stars to the draw list.
void vni_draw_sky(vni_view *view);

// Adds the world's map and walls to the draw list.
void vni_draw_walls(vni_view *view);

// Gives the draw list the stage's fade and the camera's mask.
void vni_draw_cover(vni_view *view);

// Adds `preview_asset` to the draw list, framed to fill the window.
void vni_draw_asset_preview(vni_view *view);

#endif
