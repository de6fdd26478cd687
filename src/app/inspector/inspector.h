// The inspector: pick an entity, see and edit all its data, and see what the art hides.
#ifndef VNI_INSPECTOR_H
#define VNI_INSPECTOR_H

#include "app/inspector/field_edit.h"
#include "app/ui/playback.h"
#include "backend/platform.h"

enum { VNI_SHOW_COLLIDERS, VNI_SHOW_VELOCITIES, VNI_SHOW_THRUST, VNI_SHOW_HIERARCHY, VNI_LAYERS };

// What a click on the panel means.
typedef struct vni_inspector_target {
    enum { VNI_TARGET_VALUE, VNI_TARGET_LINK, VNI_TARGET_LAYER } kind;
    vni_field_ref field_ref; // a link has only the entity
    int layer;
} vni_inspector_target;

// A zeroed inspector is closed.
typedef struct vni_inspector {
    bool open;
    bool hidden[VNI_LAYERS];
    vn_entity subject; // VN_NONE for the game's state
    bool pick_due;     // only a frame knows where things are shown, so a click waits for one
    int first_row;

    vni_inspector_target targets[200];
    int target_count;

    bool editing;
    vni_field_ref edited;
    char text[VNI_FIELD_TEXT_SIZE];
} vni_inspector;

// Handles a click on a hotspot, or on the world. Returns whether it changed the world.
bool vni_inspector_click(vni_inspector *inspector, vni_hotspot hotspot, vn_world *world,
                         const vn_log *log);
// Handles a key or text while a value is being edited. Returns whether it changed the world.
bool vni_inspector_type(vni_inspector *inspector, const vni_platform_event *event, vn_world *world,
                        const vn_log *log);

void vni_inspector_select(vni_inspector *inspector, vn_entity entity);

// Draws colliders, velocities and the like over the world, and resolves a pending pick.
void vni_inspector_draw_gizmos(vni_inspector *inspector, const vni_ui *ui, const vn_world *world);
void vni_inspector_draw_panel(vni_inspector *inspector, vni_ui *ui, const vn_world *world,
                              const vni_playback *playback);

#endif
