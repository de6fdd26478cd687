// Turns a world, which it only reads, into a draw list. It knows nothing of GL or of windows.
//
//     after each tick:  vni_view_tick(view, world);
//     for each frame:   vn_canvas *canvas = vni_view_begin(view, world, &frame);
//                       ...the game and the app draw on the canvas...
//                       vni_renderer_draw(renderer, vni_view_end(view), false);
//
// Particles run on the world's time, so a pause freezes them. The view notices restores, loads, and
// a change of world or content by itself.
#ifndef VNI_VIEW_H
#define VNI_VIEW_H

#include <vernier/content.h>
#include <vernier/draw.h>

typedef struct vni_view vni_view;
typedef struct vni_draw_list vni_draw_list;

enum { VNI_ACTION_LABEL_SIZE = 128 };

// Zero is a good default for each member but the size.
typedef struct vni_frame_desc {
    int width, height;   // of the framebuffer, in pixels
    float lag;           // how much of the last tick is not shown yet: 1 - accumulator / dt
    float elapsed;       // seconds on the wall clock since the last frame
    float follow_offset; // a camera that follows shows its subject this many HUD units lower
    bool no_bloom;
    bool reduced_flashing; // softens flashes, and stops shake and flicker
    vn_name language;      // one of the scene's `languages`
    int player;            // the local one of an online game, from 1; 0 offline and for a spectator

    // Writes what the players call an action's controls. Without it, texts show the action's name.
    void (*label_action)(const void *user, int action, char label[VNI_ACTION_LABEL_SIZE]);
    const void *user;
} vni_frame_desc;

// NULL if memory ran out. The log, which may be NULL, gets one warning for each missing frame,
// prefab, font or cue.
vni_view *vni_view_create(const vn_log *log);
void vni_view_free(vni_view *view);

// Drops all that the view derived from the content. Call it whenever content is replaced.
void vni_view_reload(vni_view *view);

// Starts the effects of the tick that has just run. Those that it has shown before are skipped, so
// it may be called for ticks that run again. A screenshot needs it only for the last few seconds.
// Call it before a world's first tick too, for the cues and the spawns of its start.
void vni_view_tick(vni_view *view, const vn_world *world);

// Call these around a rollback that corrects input: before the restore, and once the world is at
// the same tick again, with no frame between. What has moved then glides to its place, and effects
// that are new in the ticks between start from their beginning.
void vni_view_before_correction(vni_view *view, const vn_world *world);
void vni_view_after_correction(vni_view *view, const vn_world *world);

// What a notch or the system's bars cover at each side, as fractions of the window.
void vni_view_set_insets(vni_view *view, float left, float right, float top, float bottom);

// Starts a frame. The world must not change until vni_view_end.
vn_canvas *vni_view_begin(vni_view *view, const vn_world *world, const vni_frame_desc *frame);

// Takes back all that has been drawn on the HUD in this frame.
void vni_view_drop_hud(vni_view *view);

// Ends a frame. The list lasts until the next call on the view. If memory ran out, it has gaps.
const vni_draw_list *vni_view_end(vni_view *view);

// The point under a place in the window, on the plane of the last frame's camera target. `x` and
// `y` are fractions of the window from its top left.
vn_vec3 vni_view_world_point(const vni_view *view, float x, float y);
// The point on the HUD, from its centre, under a place given in fractions of the window.
vn_vec3 vni_view_hud_point(const vni_view *view, float x, float y);

// The camera of an asset preview. Zero shows all of the asset, and a model from a good angle.
typedef struct vni_orbit {
    float yaw, pitch; // degrees, for a model
    float zoom;       // each 1 doubles the size
    float x, y;       // pans, in window heights
} vni_orbit;

// Shows a model, atlas or map of the world's content in this frame, framed and lit, in place of
// the world's entities. Call it between vni_view_begin and vni_view_end.
struct vni_asset;
void vni_view_preview_asset(vni_view *view, const struct vni_asset *asset, vni_orbit orbit);

// What the last frame held.
typedef struct vni_view_counts {
    uint32_t quads, models, particles, batches;
} vni_view_counts;
vni_view_counts vni_view_count(const vni_view *view);

#endif
