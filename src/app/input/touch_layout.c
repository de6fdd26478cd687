// A touch screen shows the pad that the scene describes: an action on a stick stays on that stick,
// and one on a button gets a button. Without pad bindings, the arrow keys and WASD make the stick.
#include "app/input/controls.h"

#include "content/keys/hud_keys.h"

typedef struct touch_choice {
    int weight; // the binding with the most decides
    vni_control stick;
} touch_choice;

static touch_choice choice_for(vni_control control) {
    static const vni_control directions[4][3] = {
        {VNI_PAD_LEFT, VNI_KEYBOARD_LEFT, VNI_KEYBOARD_LETTER('a')},
        {VNI_PAD_RIGHT, VNI_KEYBOARD_RIGHT, VNI_KEYBOARD_LETTER('d')},
        {VNI_PAD_UP, VNI_KEYBOARD_UP, VNI_KEYBOARD_LETTER('w')},
        {VNI_PAD_DOWN, VNI_KEYBOARD_DOWN, VNI_KEYBOARD_LETTER('s')},
    };
    if (control >= VNI_PAD_LEFT_STICK_LEFT) return (touch_choice){5, control};
    for (int i = 0; i < 4; i++) {
        vni_control stick = (vni_control)(VNI_PAD_LEFT_STICK_LEFT + i);
        if (control == directions[i][0]) return (touch_choice){4, stick};
        if (control == directions[i][1] || control == directions[i][2])
            return (touch_choice){2, stick};
    }
    return (touch_choice){vni_control_on_pad(control) ? 3 : 1, VNI_CONTROL_NONE};
}

// Of those that the scene's `hud` lists, or else of all; -1 after the last.
static int nth_action(const vn_content *content, int n) {
    const vni_hud_layout *hud = vni_content_record(content, VN_TYPE(vni_hud_layout), 0);
    if (n >= (int)content->action_count) return -1;
    return hud && hud->touch[0] ? vni_content_action(content, hud->touch[n]) : n;
}

int vni_touch_layout(const vn_content *content, vni_touch_control layout[VN_MAX_ACTIONS]) {
    touch_choice best[VN_MAX_ACTIONS] = {0};
    for (uint32_t i = 0; i < content->binding_count; i++) {
        const vni_control_binding *binding = &content->bindings[i];
        touch_choice place = choice_for(vni_control_of(binding->control));
        if (binding->player == 1 && place.weight > best[binding->action].weight) {
            best[binding->action] = place;
        }
    }
    int count = 0;
    bool taken[VNI_CONTROL_COUNT] = {0};
    for (int n = 0, action; (action = nth_action(content, n)) >= 0; n++) {
        if (!best[action].weight) continue;
        // Where WASD moves and the arrows shoot, the later action gets the other stick.
        vni_control stick = best[action].stick;
        if (stick && taken[stick] && stick < VNI_PAD_RIGHT_STICK_LEFT) {
            stick += VNI_PAD_RIGHT_STICK_LEFT - VNI_PAD_LEFT_STICK_LEFT;
        }
        if (taken[stick]) stick = VNI_CONTROL_NONE;
        taken[stick] = true;
        const char *label = vni_content_text(content, content->actions[action]);
        layout[count++] = (vni_touch_control){label, action, stick};
    }
    return count;
}
