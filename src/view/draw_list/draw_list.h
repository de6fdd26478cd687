// A frame as plain data: batches of quads and of models, with the textures and meshes they use.
#ifndef VNI_DRAW_LIST_H
#define VNI_DRAW_LIST_H

#include "content/assets/asset.h"
#include "content/keys/look_keys.h"
#include "view/view.h"

// What fills a quad. All but a picture and a ribbon are drawn from a distance to their edge.
typedef enum vni_figure {
    VNI_FIGURE_PICTURE,
    VNI_FIGURE_GLYPH,
    VNI_FIGURE_CIRCLE,
    VNI_FIGURE_BOX,
    VNI_FIGURE_POLYGON,
    VNI_FIGURE_STAR,
    VNI_FIGURE_DART,
    VNI_FIGURE_FLAME,
    VNI_FIGURE_SPOT,
    VNI_FIGURE_RIBBON,
    VNI_FIGURE_MIXED, // of a batch: several of those that need no texture
    VNI_FIGURES,
} vni_figure;

// Where a quad goes. It is small because a crowd is many of these and one stamp.
typedef struct vni_pose {
    float x, y, z, scale;
    uint16_t heading; // in 65536ths of a turn
    uint16_t flash;   // how white it is, likewise
    vn_color tint;
} vni_pose;

// What a quad looks like, in units that its pose scales.
typedef struct vni_stamp {
    float box[4]; // left, bottom, right, top; two that are swapped mirror it
    union {
        float texels[4]; // left, top, right, bottom
        struct {
            float half_width, half_height;
            float stroke; // half the width of its outline; 0 if it is solid
            float detail; // the radius of a box's corners, or the number of sides
        } form;
        struct {
            float tail_width, head_width, tail_light, head_light;
        } ribbon;
    };
    float glow; // the reach of its halo
    float fill; // the brightness within an outline; for a glyph, how much bolder it is
    float core; // how white its middle is; for a glyph, the distance that its texels span
    float turn; // degrees, added to the heading
    vn_color color;
    uint8_t figure, additive;
    uint8_t rotated;   // its texels are stored turned clockwise
    uint8_t pixelated; // they stay square
} vni_stamp;

typedef struct vni_model_pose {
    vn_vec3 position;
    float scale;
    vn_vec3 rotation;
    vn_color tint;
    uint8_t glow, edges; // in 64ths
    uint8_t flash, unused;
} vni_model_pose;

typedef struct vni_texture {
    uint32_t width, height;
    const uint8_t *pixels; // as in a vni_image, or one byte each for distances
    uint32_t version;      // grows when they change
    bool distances, repeats;
} vni_texture;

typedef struct vni_mould_vertex {
    float position[3], normal[3], uv[2];
    uint8_t color[4];
    uint8_t emissive[3], unlit;
    uint8_t inset[4]; // 0 for each crease that it lies on, else 255
} vni_mould_vertex;

// A model with its materials folded into its vertices, so that it takes as few calls as can be.
// The ranges of its pieces count vertices, and their textures are those of the list.
typedef struct vni_mould {
    vni_mould_vertex *vertices;
    vni_mesh *pieces;
    uint32_t vertex_count, piece_count;
} vni_mould;

// In the order of drawing. The sky and the HUD are in HUD units, and bloom comes before the HUD.
typedef enum vni_stage {
    VNI_STAGE_SKY,
    VNI_STAGE_UNDER,
    VNI_STAGE_MODELS,
    VNI_STAGE_OVER, // hidden by the models that are nearer
    VNI_STAGE_CANVAS,
    VNI_STAGE_HUD,
    VNI_STAGES,
} vni_stage;

typedef struct vni_batch {
    vni_stage stage;
    vni_figure figure;
    uint32_t texture, mould; // or VNI_NO_INDEX
    uint32_t first, count;   // a range of the list's poses and stamps, or of its model poses
    const vni_pose *crowd;   // or else `count` poses that share the stamp `first`
} vni_batch;

typedef struct vni_space {
    float matrix[16]; // to clip space, by columns
    float pixel;      // the size of a pixel where w is 1
    vn_vec3 forward;
} vni_space;

struct vni_draw_list {
    int width, height;
    vn_color background;
    vni_space world, hud;
    int clip[4]; // the pixels that entities may touch: left, bottom, width, height
    vni_light light;
    vni_bloom bloom;

    VNI_ARRAY(vni_batch) batches;
    VNI_ARRAY(vni_pose) poses;
    VNI_ARRAY(vni_stamp) stamps; // one for each pose
    VNI_ARRAY(vni_model_pose) model_poses;

    // These last from frame to frame, and only grow, until the generation changes.
    VNI_ARRAY(vni_texture) textures;
    VNI_ARRAY(vni_mould) moulds;
    uint32_t generation;
};

static inline uint16_t vni_turn_of(float degrees) {
    // Shifted to be positive, so that the cast rounds, and held in range, so that it is defined.
    float turns = degrees * (65536.0f / 360) + (4 * 65536 + 0.5f);
    return (uint16_t)(int32_t)(fabsf(turns) < 2e9f ? turns : 0);
}

static inline vni_pose vni_pose_at(vn_vec3 at, float heading, float scale, vn_color tint) {
    return (vni_pose){at.x, at.y, at.z, scale, vni_turn_of(heading), 0, tint};
}

// Each drops what it has no memory for. A crowd's poses are not copied.
void vni_list_quad(vni_draw_list *list, vni_stage stage, uint32_t texture, vni_pose pose,
                   const vni_stamp *stamp);
void vni_list_crowd(vni_draw_list *list, vni_stage stage, uint32_t texture, const vni_pose *poses,
                    uint32_t count, const vni_stamp *stamp);
void vni_list_models(vni_draw_list *list, vni_stage stage, uint32_t mould,
                     const vni_model_pose *poses, uint32_t count);

// The index of the texture with those pixels, which is added if it is new; or VNI_NO_INDEX.
uint32_t vni_list_texture(vni_draw_list *list, const vni_image *image, bool repeats);

void vni_list_clear(vni_draw_list *list);  // for the next frame
void vni_list_forget(vni_draw_list *list); // its textures and moulds too
void vni_list_free(vni_draw_list *list);

#endif
