#include "content/keys/wall_keys.h"

#include "content/keys/keys.h"
#include "ecs/field.h"

#include <vernier/wall.h>

static const char *const modes[] = {"auto", "slide", "bounce", "die", "pass", NULL};
static const vn_on_wall default_on_wall = {.bounce = 1};

VNI_DEFINE_TYPE(vn_on_wall, "on_wall", &default_on_wall, "How a root meets walls.",
                VN_ENUM(mode, .choices = modes, .doc = "By itself a shot dies and a body slides."),
                VN_F32(bounce, .max = 1, .doc = "How much of the closing speed comes back."));

VNI_DEFINE_TYPE(vni_map_setting, "map", NULL, "A Tiled map: walls, their art, and objects.",
                VN_NAME(file, .refers_to = "map", .doc = "A .tmx or .tmj file."),
                VN_F32(cell, .max = 1e5f, .doc = "A tile's width in units; 0 for a unit a pixel."),
                VN_VEC3(origin, .doc = "Where its lower left corner is."),
                VN_BOOL(centered, .doc = "The origin is its middle instead."));

const vni_key vni_wall_keys[] = {
    {vn_type_of_vn_on_wall, VNI_KEY_COMPONENT},
    {vn_type_of_vni_map_setting, VNI_KEY_SETTING},
    {0},
};
