// One number, flag or word within an entity's data or the game's state, as text to read and edit.
#ifndef VNI_FIELD_EDIT_H
#define VNI_FIELD_EDIT_H

#include <vernier/component.h>

enum { VNI_STATE_INDEX = -1, VNI_CELL_TEXT = 48 };

typedef struct vni_value_cell {
    vn_entity entity;
    int type_index;        // as in sim/reflect.h, or VNI_STATE_INDEX
    const vn_field *field; // no struct; a vector is three cells
    uint32_t offset;       // within the type's value
} vni_value_cell;

// `value` is the whole value of the cell's type.
void vni_cell_format(const vni_value_cell *cell, const vn_world *world, const void *value,
                     char text[VNI_CELL_TEXT]);

// Changes the world. If the text does not suit the field, the log hears why, and nothing changes.
// A flag or a choice takes NULL for its next value.
bool vni_cell_edit(const vni_value_cell *cell, vn_world *world, const char *text,
                   const vn_log *log);

#endif
