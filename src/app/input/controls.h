// Turns the platform's events into one vn_input a tick, by the scene's bindings and the user's.
#ifndef VNI_CONTROLS_H
#define VNI_CONTROLS_H

#include "backend/platform.h"

#include <vernier/content.h>
#include <vernier/input.h>

typedef struct vni_controls vni_controls;

// NULL if memory ran out. Nothing of the content is kept.
vni_controls *vni_controls_create(const vn_content *content, const vn_allocator *allocator);
void vni_controls_free(vni_controls *controls);

// Takes the content's bindings in place of all others: after a reload, or to undo the user's.
// Pads keep their players.
void vni_controls_reset(vni_controls *controls, const vn_content *content);

// Deals the pads and the pointer to so many players; with 0, to all who have bindings for them.
// The others' keys still drive their actions, but are nobody's in a menu.
void vni_controls_set_players(vni_controls *controls, int players);
// Which pad, from 1, is a player's first; 0 for none.
int vni_controls_pad_of(const vni_controls *controls, int player);

// Takes one event. Give it all, in menus too. Returns the control that the event pressed, a stick
// or trigger past half way included, or VNI_CONTROL_NONE. Key repeats do not count, nor does a key
// with Ctrl, Alt or Meta, though it drives its action. Lost focus releases everything.
vni_control vni_controls_feed(vni_controls *controls, const vni_platform_event *event);

// Whether a control is down now, on any device.
bool vni_controls_held(const vni_controls *controls, vni_control control);

// Whether a finger is on the on-screen control that rewinds.
bool vni_controls_rewind_touched(const vni_controls *controls);

// True once after the pointer has moved, with its place in the surface's pixels.
bool vni_controls_pointer_moved(vni_controls *controls, float *x, float *y);
// The first player who has a mouse binding, or else 1.
int vni_controls_pointer_owner(const vni_controls *controls);
// Sets the pointer's point in the world. The game sees it until the next call, however the camera
// moves.
void vni_controls_aim(vni_controls *controls, vn_vec3 point);

// The input for the next tick. Call it once a tick: each tap since the last call is one press.
vn_input vni_controls_tick(vni_controls *controls);

// Forgets taps that no tick has seen, and ignores what is down until it is released. Call it on
// leaving a menu, so that the key which did so does not also fire.
void vni_controls_flush(vni_controls *controls);

// The player whose pad an event is from, or to whose action its key is bound; 0 for nobody.
int vni_controls_owner(const vni_controls *controls, const vni_platform_event *event);

// Whether a control drives an action of a player. Either shift key drives one that has `shift`.
bool vni_controls_drives(const vni_controls *controls, int player, int action, vni_control control);

// Takes back the press that was just fed, and ignores its control until that is released. Unlike a
// flush, it leaves the other controls and the other players alone.
void vni_controls_swallow(vni_controls *controls, const vni_platform_event *event);

// The controls of an action, by its index in the content, ending at VNI_MAX_ACTION_CONTROLS or at
// VNI_CONTROL_NONE. Store them by vni_control_name.
const vni_control *vni_controls_bound(const vni_controls *controls, int player, int action);

// Replaces all of an action's controls.
void vni_controls_bind(vni_controls *controls, int player, int action, const vni_control *bound,
                       int count);

// What a rebinding menu does: `control` replaces the action's controls on its own kind of device
// (keyboard, mouse or pad). An action that it would also drive gets the replaced one in exchange.
void vni_controls_rebind(vni_controls *controls, int player, int action, vni_control control);

// Lays out a touch screen from the first player's bindings in the content, for
// vni_platform_set_touch. Returns how many there are.
int vni_touch_layout(const vn_content *content, vni_touch_control layout[VN_MAX_ACTIONS]);

#endif
