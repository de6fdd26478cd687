#include "app/input/controls.h"

#include "app/input/devices.h"
#include "base/assert.h"
#include "content/content.h"

#include <string.h>

// More taps than this between two ticks come from a stall, and would only play back late.
enum { MAX_WAITING_PRESSES = 2 };

typedef struct action_state {
    vni_control bound[VNI_MAX_ACTION_CONTROLS];
    float touch;
    uint8_t level; // now
    uint8_t peak;  // of the presses that wait
    uint8_t presses;
    uint8_t sent; // in the last tick
} action_state;

struct vni_controls {
    vn_allocator allocator;
    vni_devices devices;
    action_state actions[VN_MAX_PLAYERS][VN_MAX_ACTIONS];
    int players; // 0 for all who have bindings
    bool pointer_moved, rewind_touched;
    float pointer_x, pointer_y;
    vn_vec3 aim;
};

typedef enum device_kind { KEYBOARD, MOUSE, PAD } device_kind;

static device_kind kind_of(vni_control control) {
    return vni_control_on_pad(control) ? PAD : control >= VNI_MOUSE_LEFT ? MOUSE : KEYBOARD;
}

static int count_bound(const action_state *action) {
    int count = 0;
    while (count < VNI_MAX_ACTION_CONTROLS && action->bound[count]) count++;
    return count;
}

static void add_bound(action_state *action, vni_control control) {
    int count = count_bound(action);
    for (int i = 0; i < count; i++) {
        if (action->bound[i] == control) return;
    }
    if (count < VNI_MAX_ACTION_CONTROLS) action->bound[count] = control;
}

// Removes the controls from `first` to `last`, and returns the first that it found.
static vni_control remove_bound(action_state *action, vni_control first, vni_control last) {
    vni_control found = VNI_CONTROL_NONE;
    int count = count_bound(action), kept = 0;
    for (int i = 0; i < count; i++) {
        vni_control control = action->bound[i];
        action->bound[i] = VNI_CONTROL_NONE;
        if (control < first || control > last)
            action->bound[kept++] = control;
        else if (!found)
            found = control;
    }
    return found;
}

static int player_count(const vni_controls *controls) {
    return controls->players ? controls->players : VN_MAX_PLAYERS;
}

static bool uses(const vni_controls *controls, int player, device_kind kind) {
    for (int i = 0; i < VN_MAX_ACTIONS; i++) {
        const action_state *action = &controls->actions[player][i];
        for (int j = count_bound(action); j-- > 0;) {
            if (kind_of(action->bound[j]) == kind) return true;
        }
    }
    return false;
}

// Lists, from 0, the players to whom the pads are dealt in turn, so that in a game for one every
// pad works. Where it is known who plays, those who have no keys come first.
static int pad_order(const vni_controls *controls, int players[VN_MAX_PLAYERS]) {
    int count = 0;
    for (int round = 0; round < 2; round++) {
        for (int player = 0; player < player_count(controls); player++) {
            bool is_first = controls->players && !uses(controls, player, KEYBOARD);
            if (is_first == (round == 0) && uses(controls, player, PAD)) players[count++] = player;
        }
    }
    return count;
}

static void note_level(action_state *action, float amount) {
    uint8_t level = (uint8_t)(vn_clamp(amount, 0, 1) * 255 + 0.5f);
    if (level && !action->level && action->presses < MAX_WAITING_PRESSES) action->presses++;
    if (action->presses && level > action->peak) action->peak = level;
    action->level = level;
}

static float level_on(const vni_device *device, const action_state *action) {
    float level = 0;
    for (int i = count_bound(action); i-- > 0;) {
        level = fmaxf(level, vni_device_level(device, action->bound[i]));
    }
    return level;
}

static void read_devices(vni_controls *controls) {
    int players[VN_MAX_PLAYERS], count = pad_order(controls, players);
    for (int player = 0; player < VN_MAX_PLAYERS; player++) {
        for (int i = 0; i < VN_MAX_ACTIONS; i++) {
            action_state *action = &controls->actions[player][i];
            float level = fmaxf(action->touch, level_on(&controls->devices.keyboard_mouse, action));
            for (int seat = 0; count > 0 && seat < VNI_MAX_PADS; seat++) {
                if (players[seat % count] != player) continue;
                level = fmaxf(level, level_on(&controls->devices.pads[seat], action));
            }
            note_level(action, level);
        }
    }
}

vni_controls *vni_controls_create(const vn_content *content, const vn_allocator *allocator) {
    vni_controls *controls = vni_alloc_zeroed(allocator, 1, sizeof *controls);
    if (!controls) return NULL;
    if (allocator) controls->allocator = *allocator;
    vni_controls_reset(controls, content);
    return controls;
}

void vni_controls_free(vni_controls *controls) {
    if (!controls) return;
    vn_allocator allocator = controls->allocator;
    vni_free(&allocator, controls);
}

void vni_controls_reset(vni_controls *controls, const vn_content *content) {
    memset(controls->actions, 0, sizeof controls->actions);
    for (uint32_t i = 0; i < content->binding_count; i++) {
        const vni_control_binding *binding = &content->bindings[i];
        add_bound(&controls->actions[binding->player - 1][binding->action],
                  vni_control_of(binding->control));
    }
    read_devices(controls);
}

void vni_controls_set_players(vni_controls *controls, int players) {
    if (players == controls->players) return;
    controls->players = players;
    read_devices(controls);
}

int vni_controls_pad_of(const vni_controls *controls, int player) {
    int players[VN_MAX_PLAYERS], pad = pad_order(controls, players);
    while (pad > 0 && players[pad - 1] != player - 1) pad--;
    return pad;
}

static void release_touches(vni_controls *controls) {
    for (int i = 0; i < VN_MAX_ACTIONS; i++) controls->actions[0][i].touch = 0;
}

// A modifier can itself be bound, and whoever holds it to fire must still be able to pause.
static bool is_shortcut(const vni_platform_event *event) {
    bool modifier =
        event->control >= VNI_KEYBOARD_LEFT_CTRL && event->control <= VNI_KEYBOARD_RIGHT_ALT;
    return event->shortcut && !modifier && event->control != VNI_KEYBOARD_ESCAPE;
}

vni_control vni_controls_feed(vni_controls *controls, const vni_platform_event *event) {
    if (event->kind == VNI_PLATFORM_POINTER) {
        controls->pointer_moved = true;
        controls->pointer_x = event->x;
        controls->pointer_y = event->y;
        return VNI_CONTROL_NONE;
    }
    if (event->kind == VNI_PLATFORM_TOUCH && event->action >= 0 && event->action < VN_MAX_ACTIONS) {
        controls->actions[0][event->action].touch = event->level;
    }
    if (event->kind == VNI_PLATFORM_REWIND) controls->rewind_touched = event->level > 0;
    if (event->kind == VNI_PLATFORM_FOCUS_LOST) {
        vni_controls_flush(controls);
        controls->rewind_touched = false;
    }
    vni_control pressed = vni_devices_feed(&controls->devices, event);
    read_devices(controls);
    return is_shortcut(event) ? VNI_CONTROL_NONE : pressed;
}

bool vni_controls_rewind_touched(const vni_controls *controls) { return controls->rewind_touched; }

bool vni_controls_held(const vni_controls *controls, vni_control control) {
    bool held = controls->devices.keyboard_mouse.down[control];
    for (int i = 0; i < VNI_MAX_PADS; i++) held |= controls->devices.pads[i].down[control];
    return held;
}

bool vni_controls_pointer_moved(vni_controls *controls, float *x, float *y) {
    bool moved = controls->pointer_moved;
    controls->pointer_moved = false;
    *x = controls->pointer_x;
    *y = controls->pointer_y;
    return moved;
}

int vni_controls_pointer_owner(const vni_controls *controls) {
    for (int player = 0; player < player_count(controls); player++) {
        if (uses(controls, player, MOUSE)) return player + 1;
    }
    return 1;
}

void vni_controls_aim(vni_controls *controls, vn_vec3 point) {
    if (isfinite(point.x) && isfinite(point.y)) controls->aim = point;
}

// The game sees a press only after a tick without the action, so two quick taps need a gap between.
static uint8_t take_level(action_state *action) {
    if (!action->presses) return action->sent = action->level;
    if (action->sent) return action->sent = 0;
    action->sent = action->level ? action->level : action->peak;
    if (--action->presses == 0) action->peak = 0;
    return action->sent;
}

vn_input vni_controls_tick(vni_controls *controls) {
    vn_input input = {0};
    for (int player = 0; player < VN_MAX_PLAYERS; player++) {
        for (int i = 0; i < VN_MAX_ACTIONS; i++) {
            input.players[player].actions[i] = take_level(&controls->actions[player][i]);
        }
    }
    int pointing = vni_controls_pointer_owner(controls) - 1;
    input.players[pointing].pointer_x = controls->aim.x;
    input.players[pointing].pointer_y = controls->aim.y;
    return input;
}

void vni_controls_flush(vni_controls *controls) {
    vni_devices_ignore_held(&controls->devices);
    release_touches(controls);
    for (int player = 0; player < VN_MAX_PLAYERS; player++) {
        for (int i = 0; i < VN_MAX_ACTIONS; i++) {
            action_state *action = &controls->actions[player][i];
            action->level = action->peak = action->presses = 0;
        }
    }
}

static vni_control either_side(vni_control control) {
    bool is_modifier = control >= VNI_KEYBOARD_LEFT_CTRL && control <= VNI_KEYBOARD_RIGHT_ALT;
    return is_modifier ? (vni_control)(VNI_KEYBOARD_CTRL + control % 4) : control;
}

bool vni_controls_drives(const vni_controls *controls, int player, int action,
                         vni_control control) {
    const action_state *state = &controls->actions[player - 1][action];
    for (int i = count_bound(state); i-- > 0;) {
        if (state->bound[i] == control || state->bound[i] == either_side(control)) return true;
    }
    return false;
}

// -1 for the keyboard and the mouse, and for a pad that is not plugged in.
static int seat_of(const vni_controls *controls, const vni_platform_event *event) {
    for (int seat = 0; vni_control_on_pad(event->control) && seat < VNI_MAX_PADS; seat++) {
        const vni_device *pad = &controls->devices.pads[seat];
        if (pad->plugged && pad->id == event->device) return seat;
    }
    return -1;
}

int vni_controls_owner(const vni_controls *controls, const vni_platform_event *event) {
    if (vni_control_on_pad(event->control)) {
        int players[VN_MAX_PLAYERS], count = pad_order(controls, players);
        int seat = seat_of(controls, event);
        return count && seat >= 0 ? players[seat % count] + 1 : 0;
    }
    for (int player = 1; player <= player_count(controls); player++) {
        for (int i = 0; i < VN_MAX_ACTIONS; i++) {
            if (vni_controls_drives(controls, player, i, event->control)) return player;
        }
    }
    return 0;
}

void vni_controls_swallow(vni_controls *controls, const vni_platform_event *event) {
    int seat = seat_of(controls, event), player = vni_controls_owner(controls, event);
    if (!player) return;
    vni_device *device =
        seat < 0 ? &controls->devices.keyboard_mouse : &controls->devices.pads[seat];
    device->ignored[event->control] = device->ignored[either_side(event->control)] = true;
    for (int i = 0; i < VN_MAX_ACTIONS; i++) {
        action_state *action = &controls->actions[player - 1][i];
        if (vni_controls_drives(controls, player, i, event->control))
            action->peak = action->presses = 0;
    }
    read_devices(controls);
}

static bool is_action(int player, int action) {
    return player >= 1 && player <= VN_MAX_PLAYERS && action >= 0 && action < VN_MAX_ACTIONS;
}

const vni_control *vni_controls_bound(const vni_controls *controls, int player, int action) {
    VNI_ASSERT(is_action(player, action));
    return controls->actions[player - 1][action].bound;
}

void vni_controls_bind(vni_controls *controls, int player, int action, const vni_control *bound,
                       int count) {
    VNI_ASSERT(is_action(player, action));
    action_state fresh = {0};
    for (int i = 0; i < count; i++) add_bound(&fresh, bound[i]);
    controls->actions[player - 1][action] = fresh;
    read_devices(controls);
}

void vni_controls_rebind(vni_controls *controls, int player, int action, vni_control control) {
    VNI_ASSERT(is_action(player, action));
    static const vni_control firsts[] = {VNI_KEYBOARD_A, VNI_MOUSE_LEFT, VNI_PAD_A,
                                         VNI_CONTROL_COUNT};
    device_kind kind = kind_of(control);
    action_state *own = &controls->actions[player - 1][action];
    vni_control replaced = remove_bound(own, firsts[kind], (vni_control)(firsts[kind + 1] - 1));
    for (int other = 0; other < VN_MAX_PLAYERS; other++) {
        if (kind == PAD && other != player - 1) continue; // each has a pad of their own
        for (int i = 0; i < VN_MAX_ACTIONS; i++) {
            action_state *rival = &controls->actions[other][i];
            if (remove_bound(rival, control, control)) add_bound(rival, replaced);
        }
    }
    add_bound(own, control);
    vni_controls_flush(controls);
}
