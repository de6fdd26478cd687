// What a correction has moved is drawn where it was, and glides from there to where it is.
#ifndef VNI_GLIDES_H
#define VNI_GLIDES_H

#include "view/corrections/changes.h"
#include "view/draw_list/draw_list.h"

#define VNI_GLIDE_SECONDS 0.1f

typedef struct vni_glide {
    vni_pose offset; // from where it is to where it is shown
    float seconds;   // that are left
} vni_glide;

typedef struct vni_entity_glide {
    vn_entity entity;
    vni_glide glide;
    bool is_part; // then the offset is that of its mount
} vni_entity_glide;

enum { VNI_PAGE_MARKS = 1024 };

typedef struct vni_glides {
    VNI_ARRAY(vni_entity_glide) all;
    VNI_ARRAY(uint32_t) of_slot;     // an index plus one, or 0
    vni_glide scroll, focus;         // of the stage and of the camera
    bool page_marks[VNI_PAGE_MARKS]; // each is shared by some pages
} vni_glides;

// The longest way that is glided. A longer one was a jump.
float vni_longest_glide(const vni_view *view);

// Adds to a glide's offset and starts it anew, or ends it if that is too far.
void vni_glide_add(const vni_view *view, vni_glide *glide, vni_pose offset);

// Moves the glides to their entities' new handles, and adds what has changed.
void vni_glides_correct(vni_view *view, const vni_changes *changes);

// Lets some seconds pass, and drops the glides that are over or whose entities are gone.
void vni_glides_advance(vni_view *view, float seconds);

void vni_glides_clear(vni_glides *glides);
void vni_glides_free(vni_glides *glides);

static inline uint32_t vni_page_mark(const vni_table *table, uint32_t page) {
    return (table->id * 97u + page) % VNI_PAGE_MARKS;
}

// These two are good from vni_glides_advance until the next tick.
static inline bool vni_page_may_glide(const vni_glides *glides, const vni_table *table,
                                      uint32_t page) {
    return glides->all.count && glides->page_marks[vni_page_mark(table, page)];
}

// The offset of the entity in a slot, or NULL. Any cell of the slot lane may be given.
static inline const vni_pose *vni_glide_in_slot(const vni_glides *glides, uint32_t slot) {
    uint32_t link = slot < glides->of_slot.count ? glides->of_slot.items[slot] : 0;
    return link ? &glides->all.items[link - 1].glide.offset : NULL;
}

// A root's pose or a part's mount, with the entity's own offset added.
vni_pose vni_with_glide(const vni_view *view, vni_ref ref, vni_pose pose);

// An entity's pose after the last tick, with its own offset and those of all above it.
vni_pose vni_glided_pose(const vni_view *view, vni_ref ref);

// How far that pose is from the entity's position.
vn_vec3 vni_glided_by(const vni_view *view, vni_ref ref);

#endif
