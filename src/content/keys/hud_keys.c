#include "content/keys/hud_keys.h"

#include "base/log.h"
#include "content/keys/keys.h"
#include "ecs/field.h"

static const vni_hud_layout default_layout = {.upright = 400};
VNI_DEFINE_TYPE(vni_hud_layout, "hud", &default_layout,
                "Fits the HUD to phones. Its anchors keep clear of notches.",
                VN_F32(upright, .min = 200, .max = 1280,
                       .doc = "The width of its box in a window that is higher than wide."),
                VN_NAME(touch, .refers_to = "action",
                        .doc = "The actions that get an on-screen control (all that are bound)."));

static bool is_bound(const vn_content *content, vn_name action) {
    for (uint32_t i = 0; i < content->binding_count; i++) {
        const vni_control_binding *binding = &content->bindings[i];
        if (binding->player == 1 && content->actions[binding->action] == action) return true;
    }
    return false;
}

static void check_touch(const vn_content *content, const void *value, const vn_log *log) {
    const vni_hud_layout *hud = value;
    for (int i = 0; i < VN_MAX_ACTIONS && hud->touch[i]; i++) {
        if (!is_bound(content, hud->touch[i]))
            vni_error(log, VNI_NOWHERE, "`touch` names '%s', for which player 1 has no `controls`",
                      vni_content_text(content, hud->touch[i]));
    }
}

const vni_key vni_hud_keys[] = {{vn_type_of_vni_hud_layout, VNI_KEY_SETTING, .check = check_touch},
                                {0}};
