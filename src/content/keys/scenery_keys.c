#include "content/keys/scenery_keys.h"

#include "base/log.h"
#include "content/assets/clip.h"
#include "content/content.h"
#include "content/keys/keys.h"
#include "ecs/field.h"

#define WHITE 0xffffffffu

static const char *const limits_sources[] = {"box", "bounds", "map", NULL};
static VNI_DEFINE_TYPE(vn_camera_limits, "limits", NULL, "A box that a camera never shows beyond.",
                       VN_ENUM(from, .choices = limits_sources,
                               .doc = "Its own corners, the world's bounds, or the map."),
                       VN_VEC3(min, .doc = "Its lower left corner."),
                       VN_VEC3(max,
                               .doc = "Its upper right corner. An axis without a size is free."));

static const char *const mask_shapes[] = {"none", "box", "circle", NULL};
static const vn_camera_mask default_mask = {VN_MASK_BOX};
static VNI_DEFINE_TYPE(
    vn_camera_mask, "mask", &default_mask, "Cuts the world to a playfield.",
    VN_ENUM(shape, .choices = mask_shapes, .doc = "The camera's area, or the circle within it."),
    VN_F32(rounding, .max = 1e9f, .doc = "The radius of the box's corners."),
    VN_VEC3(polygon, .doc = "Corners around the window's centre, in place of the box."),
    VN_COLOR(color, .doc = "What is around it (black), or the tint of the picture there."),
    VN_NAME(sheet, .refers_to = "sheet", .doc = "A picture that covers the window around it."),
    VN_F32(size, .max = 1e9f, .doc = "Repeats that picture at this width."),
    VN_COLOR(edge, .doc = "The colour of a glowing line around it."));

static const char *const projections[] = {"auto", "perspective", "orthographic", NULL};
VNI_DEFINE_TYPE(
    vn_camera, "camera", NULL, "From where the world is seen.",
    VN_ENUM(projection, .choices = projections,
            .doc = "`auto` is perspective if there is a position or a fov."),
    VN_VEC3(position, .doc = "Straight above the target, unless given."),
    VN_VEC3(target, .doc = "What is at the centre of the window."),
    VN_F32(fov, .max = 170, .doc = "Degrees from bottom to top (45)."),
    VN_F32(height, .max = 1e9f, .doc = "World units from bottom to top."),
    VN_F32(area, .max = 1e9f, .doc = "A width and height that any window shows."),
    VN_NAME(follow, .doc = "The name of an entity to stay with."),
    VN_F32(smoothing, .max = 60, .doc = "The seconds that it takes to catch up."),
    VN_F32(lead, .max = 60, .doc = "Seconds of that entity's velocity to look ahead."),
    VN_F32(zoom, .max = 100, .doc = "Magnifies (1)."),
    VN_STRUCT(vn_camera_limits, limits, .doc = "A box that it never shows beyond."),
    VN_BOOL(follow_players, .doc = "Follows all living roots that have a player."),
    VN_F32(margin, .max = 1e9f, .doc = "The room around them (a sixth of what it shows)."),
    VN_F32(min_zoom, .max = 1, .doc = "How far it zooms out to hold them all (0.5)."),
    VN_F32(pixel, .max = 1e6f, .doc = "World units in a pixel of the art; makes it pixel-perfect."),
    VN_STRUCT(vn_camera_mask, mask, .doc = "Cuts the world to a playfield."),
    VN_BOOL(follow_local, .doc = "Online it follows only the local player's roots, if any."));

uint32_t vni_mask_corner_count(const vn_camera_mask *mask) {
    uint32_t count = VNI_COUNT_OF(mask->polygon);
    while (count > 0 && mask->polygon[count - 1].x == 0 && mask->polygon[count - 1].y == 0) count--;
    return count;
}

static void check_camera(const vn_content *content, const void *value, const vn_log *log) {
    (void)content;
    const vn_camera *camera = value;
    const vn_camera_limits *limits = &camera->limits;
    uint32_t corners = vni_mask_corner_count(&camera->mask);
    if (limits->min.x > limits->max.x || limits->min.y > limits->max.y)
        vni_error(log, VNI_NOWHERE, "the camera's limits have a 'min' above their 'max'");
    if (corners == 1 || corners == 2)
        vni_error(log, VNI_NOWHERE,
                  "a mask's 'polygon' needs 3 corners or more, and [0, 0] cannot be the last");
    if (camera->pixel > 0 && (camera->projection == VN_PROJECTION_PERSPECTIVE || camera->fov > 0))
        vni_error(log, VNI_NOWHERE, "a camera with 'pixel' is orthographic, and has no 'fov'");
}

static const vni_light default_light = {{0.45f, -0.6f, -0.66f}, WHITE, 0x484c60ff};
VNI_DEFINE_TYPE(vni_light, "light", &default_light, "What lights the models.",
                VN_VEC3(direction, .doc = "The way that the light travels."),
                VN_COLOR(color, .doc = "Its colour."),
                VN_COLOR(ambient, .doc = "The light that comes from all sides."));

static const vni_background default_background = {.color = 0x05060fff};
VNI_DEFINE_TYPE(vni_background, "background", &default_background, "What lies behind all else.",
                VN_COLOR(color, .doc = "Its colour."),
                VN_COLOR(nebula, .doc = "One or two colours of faint clouds."));

static const vni_starfield default_starfield = {300, 0xcfe0ffff, 1, 0.3f};
VNI_DEFINE_TYPE(vni_starfield, "starfield", &default_starfield, "Far stars, at many depths.",
                VN_I32(count, .max = 20000, .doc = "How many are in the window."),
                VN_COLOR(color, .doc = "Their colour."),
                VN_F32(size, .max = 20, .doc = "A factor on their size."),
                VN_F32(parallax, .max = 1, .doc = "How fast the nearest pass; the world is 1."),
                VN_VEC3(drift, .doc = "Units a second at which the camera seems to fly."));

static const char *const repeats[] = {"both", "x", "y", "none", NULL};
static const vni_backdrop_layer default_layer = {.parallax = 1, .tint = WHITE};
static VNI_DEFINE_TYPE(
    vni_backdrop_layer, "layer", &default_layer, "A picture that scrolls and repeats.",
    VN_NAME(sheet, .refers_to = "sheet", .doc = "An image or an atlas file."),
    VN_NAME(frame, .doc = "The name of a frame, or its number from 0."),
    VN_NAME(animation, .doc = "An animation, the start of frames' names, or a range such as 2-5."),
    VN_F32(fps, .max = 1000, .doc = "Frames a second, in place of the sheet's own (12)."),
    VN_I32(grid, .max = 256, .doc = "Cuts an image into columns and rows."),
    VN_F32(size, .max = 1e6f, .doc = "Width and height; one number keeps the proportions."),
    VN_VEC3(offset, .doc = "Where its centre starts, for a camera at the origin."),
    VN_VEC3(scroll, .doc = "Units a second at which it moves by itself."),
    VN_F32(parallax, .max = 10, .doc = "0 stays in the window, and 1 in the world."),
    VN_ENUM(repeat, .choices = repeats, .doc = "The axes along which it repeats."),
    VN_COLOR(tint, .doc = "Multiplies its colours."),
    VN_BOOL(additive, .doc = "Adds light, and covers nothing."),
    VN_BOOL(pixelated, .doc = "Keeps pixels square when it is enlarged."),
    VN_BOOL(front, .doc = "Covers the entities and particles."));

VNI_DEFINE_TYPE(vni_backdrop, "backdrop", NULL, "Layers of scenery, from back to front.",
                VN_STRUCT(vni_backdrop_layer, layers, .doc = "One layer, or a list of them."));

static void check_layer(const vn_content *content, const vni_backdrop_layer *layer, int number,
                        const vn_log *log) {
    if (!layer->sheet)
        vni_error(log, VNI_NOWHERE, "layer %d of the backdrop needs a 'sheet'", number);
    const vni_asset *asset = vni_content_asset(content, VNI_ASSET_SHEET, layer->sheet);
    const vni_sprite sprite = vni_layer_sprite(layer);
    const vn_name names[] = {layer->frame, layer->animation};
    for (size_t i = 0; asset && i < VNI_COUNT_OF(names); i++) {
        const char *text = vni_content_text(content, names[i]);
        if (names[i] && !vni_clip_exists(&asset->sheet, &sprite, text)) {
            vni_error(log, VNI_NOWHERE,
                      "layer %d of the backdrop: %s has no frame or animation '%s'", number,
                      asset->path, text);
        }
    }
}

static void check_backdrop(const vn_content *content, const void *value, const vn_log *log) {
    const vni_backdrop_layer *layers = ((const vni_backdrop *)value)->layers, unused = {0};
    for (int i = 0; i < VNI_MAX_BACKDROP_LAYERS; i++) {
        if (!vni_value_equal(VN_TYPE(vni_backdrop_layer), &layers[i], &unused))
            check_layer(content, &layers[i], i + 1, log);
    }
}

static const vni_bloom default_bloom = {1, 0.35f};
VNI_DEFINE_TYPE(vni_bloom, "bloom", &default_bloom, "Makes bright things spill light.",
                VN_F32(strength, .max = 4, .doc = "0 for none."),
                VN_F32(threshold, .max = 0.99f, .doc = "The brightness at which it starts."));

static const vni_wall_look default_wall_look = {0x3f8cffff, 0x0a1028ff, 0.05f, 0.35f};
VNI_DEFINE_TYPE(vni_wall_look, "wall_look", &default_wall_look, "How walls that no map draws look.",
                VN_COLOR(edge, .doc = "The colour of their glowing edges."),
                VN_COLOR(fill, .doc = "The colour within."),
                VN_F32(width, .max = 1, .doc = "The width of an edge, in cells."),
                VN_F32(glow, .max = 1, .doc = "The reach of its halo, in cells."),
                VN_NAME(tiles, .refers_to = "sheet",
                        .doc = "An image with rows of 16 corner tiles, in place of all that."));

const vni_key vni_scenery_keys[] = {
    {vn_type_of_vn_camera, VNI_KEY_SETTING, .check = check_camera, .in_stages = true},
    {vn_type_of_vni_light, VNI_KEY_SETTING, .in_stages = true},
    {vn_type_of_vni_background, VNI_KEY_SETTING, .in_stages = true},
    {vn_type_of_vni_starfield, VNI_KEY_SETTING, .in_stages = true},
    {vn_type_of_vni_backdrop, VNI_KEY_SETTING, .check = check_backdrop, .in_stages = true},
    {vn_type_of_vni_bloom, VNI_KEY_SETTING, .in_stages = true},
    {vn_type_of_vni_wall_look, VNI_KEY_SETTING, .in_stages = true},
    {0},
};
