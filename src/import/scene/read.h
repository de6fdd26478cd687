// The text of one scene file into the tree of its document.
#ifndef VNI_READ_H
#define VNI_READ_H

#include "content/scene/builder.h"

typedef struct vni_utf8_span {
    const char *at; // UTF-8 without a byte order mark
    size_t size;
} vni_utf8_span;

// Takes UTF-8 or UTF-16, with or without a byte order mark. False after an error.
bool vni_decode_text(vni_builder *builder, const void *bytes, size_t size, vni_utf8_span *text);

// Moves the builder's line and column from byte `from` of the text on to byte `to`.
void vni_advance_location(vni_builder *builder, vni_utf8_span text, size_t from, size_t to);

// Each is true if the builder has got a complete tree. Text that is no JSON gets no error from
// vni_read_json, and adds nothing, since it may still be YAML.
bool vni_read_json(vni_builder *builder, vni_utf8_span text);
bool vni_read_yaml(vni_builder *builder, vni_utf8_span text);

#endif
