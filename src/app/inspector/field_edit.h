// One number, flag or word within an entity's data or the game's state, as text to read and edit.
#ifndef VNI_FIELD_EDIT_H
#define VNI_FIELD_EDIT_H

#include <vernier/component.h>

enum { VNI_STATE_INDEX = -1, VNI_FIELD_TEXT_SIZE = 48 };

typedef struct vni_field_ref {
    vn_entity entity;
    int type_index;        // as in sim/reflect.h, or VNI_STATE_INDEX
    const vn_field *field; // no struct; a vector is three cells
    uint32_t offset;       // within the type's value
} vni_field_ref;

// `value` is the whole value of the cell's type.
void vni_field_ref_format(const vni_field_ref *field_ref, const vn_world *world, const void *value,
                          char text[VNI_FIELD_TEXT_SIZE]);

// Changes the world. If the text does not suit the field, the log hears why, and nothing changes.
// A flag or a choice takes NULL for its next value.
bool vni_field_ref_edit(const vni_field_ref *field_ref, vn_world *world, const char *text,
                        const vn_log *log);

#endif
