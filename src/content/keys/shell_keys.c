#include "content/keys/shell_keys.h"

#include "content/keys/keys.h"
#include "ecs/field.h"

static const vni_shell_style default_style = {.color = 0x40e0ffff};
VNI_DEFINE_TYPE(vni_shell_style, "shell", &default_style, "The title screen and the menus.",
                VN_NAME(title, .doc = "The game's name as players see it."),
                VN_NAME(tagline, .doc = "One line under the title."),
                VN_NAME(hint, .doc = "One line of advice at the foot of the title screen."),
                VN_COLOR(color, .doc = "The colour of the title and the menus."),
                VN_BOOL(bare, .doc = "No title screen and no menus: the escape key quits."));

const vni_shell_style *vni_shell_style_of(const vn_content *content) {
    const vni_shell_style *style = vni_content_record(content, VN_TYPE(vni_shell_style), 0);
    return style ? style : &default_style;
}

const vni_key vni_shell_keys[] = {{vn_type_of_vni_shell_style, VNI_KEY_SETTING}, {0}};
