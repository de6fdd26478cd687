// Builds one document's tree from a stream of events, within the limits of document.h.
// It finds repeated keys and carries out YAML's merge key.
#ifndef VNI_BUILDER_H
#define VNI_BUILDER_H

#include "content/scene/document.h"

typedef struct vni_builder {
    vni_scene *scene;
    uint16_t document;
    int line, column; // of the next event; the reader keeps them up to date
    uint32_t depth;
    struct {
        vni_node *node;
        uint32_t first; // of its items in `pending`
    } open[VNI_MAX_NESTING];
    VNI_ARRAY(vni_node *) pending;
} vni_builder;

// Each gives NULL once the scene has stopped.
vni_node *vni_build_scalar(vni_builder *builder, vni_node_kind kind, const char *text,
                           size_t length);
vni_node *vni_build_open(vni_builder *builder, vni_node_kind kind);
vni_node *vni_build_close(vni_builder *builder);
vni_node *vni_build_alias(vni_builder *builder, vni_node *node);

// An empty node at the location of the next event, to report an error at.
vni_node vni_builder_location(const vni_builder *builder);

// Stops the scene for being past VNI_MAX_NODES, and returns false.
bool vni_abort_too_large(const vni_builder *builder);

// Frees the builder. If `is_complete`, its tree becomes the document's root.
void vni_builder_finish(vni_builder *builder, bool is_complete);

#endif
