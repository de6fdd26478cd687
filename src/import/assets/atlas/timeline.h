// Aseprite numbers its tags and slices by the timeline, however little of that it exports. This
// finds where on the timeline each frame of the sheet was.
#ifndef VNI_ATLAS_TIMELINE_H
#define VNI_ATLAS_TIMELINE_H

#include "import/assets/atlas/atlas.h"

typedef struct vni_tag {
    const vni_tree *node;
    const char *name;
    uint32_t from, to;
    uint32_t sprite;
} vni_tag;

// One sheet may hold several of Aseprite's files.
typedef struct vni_timeline_sprite {
    uint32_t first, last; // the numbers that its frames span
    uint32_t track_count;
} vni_timeline_sprite;

// The frames of one sprite, or with split layers those of one of its layers.
typedef struct vni_timeline_track {
    uint32_t sprite;
    const char *layer; // such as " (body)", or ""
} vni_timeline_track;

typedef struct vni_timeline_place {
    uint32_t track, number;
} vni_timeline_place;

typedef struct vni_sprite_timeline {
    vni_atlas *a;
    VNI_ARRAY(vni_tag) tags;
    VNI_ARRAY(vni_timeline_sprite) sprites;
    VNI_ARRAY(vni_timeline_track) tracks;
    vni_timeline_place *places; // of each frame
    uint32_t frame_count;       // without the extra ones
    bool tags_fit;              // none reaches past that count
} vni_sprite_timeline;

bool vni_read_timeline(vni_sprite_timeline *t, const vni_tree *meta);

// The frame with that number in a track, or in any track of a sprite; or VNI_MISSING.
uint32_t vni_frame_of_track(const vni_sprite_timeline *t, uint32_t track, uint32_t number);
uint32_t vni_frame_of_sprite(const vni_sprite_timeline *t, uint32_t sprite, uint32_t number);

bool vni_read_slices(const vni_sprite_timeline *t, const vni_tree *meta);

#endif
