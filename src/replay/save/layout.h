// A layout is a field table as a tree of plain data. A save stores the layout of each type, so that
// its values can be read, matched by name and compared without the C types that they came from.
#ifndef VNI_LAYOUT_H
#define VNI_LAYOUT_H

#include "base/bytes.h"
#include "ecs/field.h"

// A field, or a whole type as a struct of one item.
typedef struct vni_layout {
    const char *name;
    vn_kind kind;
    uint32_t offset, items, item_size;
    uint32_t count; // of a struct's fields, or of an enum's choices
    struct vni_layout *fields;
    const char *const *choices;
    const struct vni_layout *source; // see vni_layout_match
} vni_layout;

// A type as it lies in memory; or, if `packed`, as it lies in a save: without padding, and in
// whole words. False if memory ran out.
bool vni_layout_of(vni_arena *arena, const vn_type *type, bool packed, vni_layout *layout);

void vni_put_layout(vni_writer *writer, const vni_layout *layout);
// Gives a packed layout. False with a reader that has not failed means that memory ran out.
bool vni_take_layout(vni_reader *reader, vni_arena *arena, vni_layout *layout);

// Gives each field of `to`, at any depth, the field of `from` that has its name and a kind that
// can stand for its own. Names are unique, so this is the only matching there is.
void vni_layout_match(vni_layout *to, const vni_layout *from);

// Fills the paired fields of a value, and leaves the others. Floats come out canonical.
void vni_layout_convert(const vni_layout *to, void *to_value, const void *from_value,
                        vni_zero_sign zeroes);

// One item of a field that holds whole numbers, widened without its sign.
uint64_t vni_layout_bits(const vni_layout *field, const void *item);

#endif
