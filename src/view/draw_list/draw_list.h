// A frame as plain data: batches of quads and of models, with the textures and meshes they use.
#ifndef VNI_DRAW_LIST_H
#define VNI_DRAW_LIST_H

#include "base/polygon.h"
#include "content/assets/asset.h"
#include "content/keys/look_keys.h"
#include "content/keys/scenery_keys.h"
#include "view/view.h"

// What fills a quad. All but a texture, a ribbon and a strip are signed distance fields.
typedef enum vni_quad_kind {
    VNI_QUAD_TEXTURE,
    VNI_QUAD_GLYPH,
    VNI_QUAD_CIRCLE,
    VNI_QUAD_BOX,
    VNI_QUAD_POLYGON,
    VNI_QUAD_STAR,
    VNI_QUAD_DART,
    VNI_QUAD_FLAME,
    VNI_QUAD_SPOT,
    VNI_QUAD_RIBBON,
    VNI_QUAD_FIGURE, // any polygon, segment or point, from the list's `corners`
    VNI_QUAD_BEAM,   // a straight stretch of light, which can be joined to others
    VNI_QUAD_STRIP,  // the same with a picture that repeats along it
    VNI_QUAD_TILED,  // a whole texture that repeats; its `texels` count repeats
    VNI_QUAD_MIXED,  // only for a batch: it mixes kinds that need no texture
    VNI_QUAD_ANY,    // only for a batch from the palette: it mixes textures, or them and shapes
    VNI_QUAD_KINDS,
} vni_quad_kind;

// Where a quad is drawn. It is small, because a look sends one of these for each entity.
typedef struct vni_instance {
    float x, y, z, scale;
    uint16_t heading; // in 65536ths of a turn
    uint16_t flash;   // how far it is mixed with white, in 65535ths
    vn_color tint;
} vni_instance;

// In place of a joint: the beam ends here, in a cap.
#define VNI_OPEN_END 4.0f

// What a quad looks like, in units that its instance scales.
//
// A tiled quad's `glow` and `fill` are 1 if it repeats along x and y.
//
// A beam's `fill` is the depth of its caps, as a share of its half width. A strip's `core` is its
// length, `glow` and `fill` are the slopes of its tail and head, and the bottom and top of its
// `box` count repeats of the picture.
typedef struct vni_quad {
    float box[4]; // left, bottom, right, top; two that are swapped mirror it
    union {
        float texels[4]; // left, top, right, bottom
        struct {
            float half_width, half_height;
            float stroke; // half the width of its outline; 0 if it is solid
            float detail; // the radius of a box's corners, the number of sides, or a figure's index
        } sdf;
        struct {
            float tail_width, head_width, tail_light, head_light;
        } ribbon;
        struct {
            float half_width, length;
            float tail_joint, head_joint; // the slant of each end in radians, or VNI_OPEN_END
        } beam;
    };
    float glow;  // the width of its halo
    float fill;  // the brightness within an outline; for a glyph, how much bolder it is
    float core;  // how white its middle is; for a glyph, the distance that its texels span
    float angle; // degrees, added to the heading
    vn_color color;
    uint8_t kind, additive;
    uint8_t rotated;   // its texels are stored turned clockwise
    uint8_t pixelated; // they stay square
} vni_quad;

// The palette holds the quads that many entities share, such as each frame of an animation. The
// renderer keeps a copy, so that an instance needs two more bytes to have a quad of its own.
typedef struct vni_palette_entry {
    vni_quad quad;
    uint32_t texture; // or VNI_NO_INDEX
    uint64_t batch;   // the number of the last batch that used it
} vni_palette_entry;

enum { VNI_MAX_PALETTE = 0xfffe, VNI_NO_ENTRY = 0xffff, VNI_BATCH_TEXTURES = 4 };

// Where a mesh is drawn, and how it is lit.
typedef struct vni_model_instance {
    vn_vec3 position;
    float scale;
    vn_vec3 rotation;
    vn_color tint;
    uint8_t glow, edges; // in 64ths
    uint8_t flash, unused;
} vni_model_instance;

typedef struct vni_texture {
    uint32_t width, height;
    const uint8_t *pixels; // RGBA, or with `distances` one byte a texel
    uint32_t version;      // grows when they change
    bool distances, repeats;
    vni_sampler sampler; // of one that repeats, which is not padded
} vni_texture;

typedef struct vni_baked_vertex {
    float position[3], normal[3], uv[2];
    uint8_t color[4];
    uint8_t emissive[3], unlit;
    uint8_t inset[4]; // 0 for each crease that it lies on, else 255
} vni_baked_vertex;

// A model with its materials baked into its vertices, so that it takes few draw calls. Its
// submeshes' ranges count vertices, and their textures index the draw list's.
typedef struct vni_baked_mesh {
    vni_baked_vertex *vertices;
    vni_mesh *submeshes;
    uint32_t vertex_count, submesh_count;
} vni_baked_mesh;

// The render passes, in order. The sky and the HUD are in HUD units. Bloom and then the cover come
// before the HUD.
typedef enum vni_pass {
    VNI_PASS_SKY,
    VNI_PASS_BACKDROP,
    VNI_PASS_UNDER,
    VNI_PASS_MODELS,
    VNI_PASS_OVER,  // hidden by the models that are nearer
    VNI_PASS_FRONT, // the backdrop's layers that cover the entities
    VNI_PASS_CANVAS,
    VNI_PASS_HUD,
    VNI_PASSES,
} vni_pass;

// One draw call's worth of quads, or all instances of one mesh.
typedef struct vni_batch {
    vni_pass pass;
    vni_quad_kind kind;
    uint32_t texture, mesh; // or VNI_NO_INDEX
    uint32_t first, count;  // a range of the list's instances and quads, or of its model instances
    const vni_instance *borrowed; // if set, `count` instances that all use the quad `first`
    const uint16_t *entries;      // or if this is set too, each its own from the palette
    uint32_t textures[VNI_BATCH_TEXTURES], texture_count; // those of the entries
} vni_batch;

typedef struct vni_view_transform {
    float matrix[16]; // to clip space, by columns
    float pixel;      // the size of a pixel where w is 1
    vn_vec3 forward;
    bool snaps; // quads lie on whole pixels, and all texels stay square
} vni_view_transform;

// What hides the world: the fade between stages, and all that is around a masked playfield. Its
// lengths are in pixels.
typedef struct vni_cover {
    vn_color fade;
    bool masks;
    int box[4];       // around the playfield: left, bottom, width, height
    vni_quad outline; // a box or a figure
    float center[2];  // of the outline
    vn_color color, edge;
    uint32_t texture; // one that repeats, or VNI_NO_INDEX
    float picture_size[2];
} vni_cover;

struct vni_draw_list {
    int width, height;
    vn_color background;
    vni_view_transform world, hud;
    int scissor[4]; // the pixels that entities may touch: left, bottom, width, height
    vni_light light;
    vni_bloom bloom;
    vni_cover cover;

    VNI_ARRAY(vni_batch) batches;
    VNI_ARRAY(vni_instance) instances;
    VNI_ARRAY(vni_quad) quads; // one for each instance
    VNI_ARRAY(vni_model_instance) model_instances;
    // Each figure is a pair that holds its count and its radius, and then its corners.
    VNI_ARRAY(vni_corner) corners;
    uint32_t lasting_corners; // so many stay from frame to frame, for the palette

    // These last from frame to frame, and only grow, until the generation changes.
    VNI_ARRAY(vni_texture) textures;
    VNI_ARRAY(vni_baked_mesh) meshes;
    VNI_ARRAY(vni_palette_entry) palette;
    uint32_t generation;
    uint64_t palette_batches; // how many have been made
};

// From degrees to the 65536ths of a turn that an instance holds.
static inline uint16_t vni_pack_angle(float degrees) {
    // Shifted to be positive, so that the cast rounds, and held in range, so that it is defined.
    float turns = degrees * (65536.0f / 360) + (4 * 65536 + 0.5f);
    return (uint16_t)(int32_t)(fabsf(turns) < 2e9f ? turns : 0);
}

static inline vni_instance vni_instance_at(vn_vec3 at, float heading, float scale, vn_color tint) {
    return (vni_instance){at.x, at.y, at.z, scale, vni_pack_angle(heading), 0, tint};
}

// Adds one quad, to the last batch if it fits there. Drops it if memory runs out.
void vni_push_quad(vni_draw_list *list, vni_pass pass, uint32_t texture, vni_instance instance,
                   const vni_quad *quad);
// Adds many instances of one quad as a batch. They are not copied, so they must outlast the frame.
void vni_push_instances(vni_draw_list *list, vni_pass pass, uint32_t texture,
                        const vni_instance *instances, uint32_t count, const vni_quad *quad);
// The same for instances that each have an entry of the palette, in as few batches as can be.
void vni_push_from_palette(vni_draw_list *list, vni_pass pass, const vni_instance *instances,
                           const uint16_t *entries, uint32_t count);
// Adds copies of a mesh's instances as a batch. Drops them if memory runs out.
void vni_push_models(vni_draw_list *list, vni_pass pass, uint32_t mesh,
                     const vni_model_instance *instances, uint32_t count);

// The index of the texture with those pixels, which is added if it is new; or VNI_NO_INDEX.
uint32_t vni_texture_index(vni_draw_list *list, const vni_image *image, bool repeats);
// The same for a texture of a model.
uint32_t vni_sampled_texture_index(vni_draw_list *list, const vni_image *image,
                                   vni_sampler sampler);

// Returns the new entry, or VNI_NO_ENTRY if there is no room.
uint16_t vni_palette_add(vni_draw_list *list, uint32_t texture, const vni_quad *quad);

// Empties the list for the next frame, and keeps its textures, meshes and palette.
void vni_draw_list_clear(vni_draw_list *list);
// Empties the list, drops all of those, and starts a new generation.
void vni_draw_list_reset(vni_draw_list *list);
void vni_draw_list_free(vni_draw_list *list);

#endif
