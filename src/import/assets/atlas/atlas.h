// An atlas while it is read, and what the readers of its formats share.
#ifndef VNI_ATLAS_H
#define VNI_ATLAS_H

#include "base/map.h"
#include "import/assets/tree/tree.h"

enum { VNI_MAX_ATLAS_FRAMES = 65536, VNI_MAX_ATLAS_STEPS = 1 << 20, VNI_MAX_ATLAS_PAGES = 256 };

typedef struct vni_atlas {
    vni_importer *im;
    VNI_ARRAY(vni_image) images;
    VNI_ARRAY(vni_frame) frames;
    VNI_ARRAY(const vni_tree *) nodes; // of each frame
    VNI_ARRAY(vni_animation) animations;
    uint32_t extra_count; // as in vni_sheet
    uint32_t step_count;
    vni_map table; // for all look-ups, whose keys are kept apart by their topics
} vni_atlas;

typedef enum vni_atlas_topic {
    VNI_FRAME_BY_NAME,
    VNI_USES_OF_NAME,
    VNI_PIVOT_BY_STEM,
    VNI_LIST_BY_NAME,
    VNI_TAG_BY_NAME,
    VNI_SPRITE_BY_TITLE,
    VNI_TRACK_BY_NAME,
    VNI_FRAME_OF_TRACK,
    VNI_FRAME_OF_SPRITE,
    VNI_BLANK_BY_DURATION,
} vni_atlas_topic;

// A key for the table, of a number and a text. Either may be nothing.
uint64_t vni_atlas_key(vni_atlas_topic topic, uint64_t number, const char *text, size_t length);
bool vni_atlas_put(vni_atlas *a, uint64_t key, uint32_t value);

bool vni_atlas_add_frame(vni_atlas *a, const vni_tree *node, const char *name, vni_frame frame);
uint32_t vni_atlas_find_frame(const vni_atlas *a, const char *name); // or VNI_MISSING

// False past the limit.
bool vni_atlas_count_steps(vni_atlas *a, const vni_tree *node, uint32_t steps);

// Returns the frame list, for the caller to fill in. A repeated name gets "#2" and so on.
uint32_t *vni_atlas_add_animation(vni_atlas *a, const vni_tree *node, const char *name,
                                  uint32_t steps, uint32_t repeat);

// Loads the image of the frames from `first_frame` on. `about` holds its size and scale.
bool vni_atlas_add_page(vni_atlas *a, const vni_tree *about, const char *path,
                        uint32_t first_frame);

// Warns once, however many frames have a member that is one of `names`.
void vni_atlas_warn_of(const vni_atlas *a, const char *names, const char *consequence);

static inline uint32_t vni_stored_width(const vni_frame *f) {
    return f->rotated ? f->height : f->width;
}
static inline uint32_t vni_stored_height(const vni_frame *f) {
    return f->rotated ? f->width : f->height;
}

bool vni_read_starling(vni_atlas *a, const vni_tree *root);
bool vni_read_texture_packer(vni_atlas *a, const vni_tree *root);

// Moves all frames to new pages, if any has a polygon mesh.
bool vni_cut_out_meshes(vni_atlas *a);

// Reads what Aseprite adds to TexturePacker's format: tags and slices.
bool vni_read_aseprite(vni_atlas *a, const vni_tree *meta);

#endif
