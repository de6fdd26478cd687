// The quads of a layer's tiles, each worked out once a frame however many cells have it.
#ifndef VNI_STAMPS_H
#define VNI_STAMPS_H

#include "view/draw_list/draw_list.h"

enum { VNI_STAMPS = 4096 };

typedef struct vni_stamp {
    vni_quad quad;
    uint32_t texture;
    float x, y; // from the cell's top left corner
} vni_stamp;

// A cell has one slot, which it may take from another.
typedef struct vni_stamps {
    uint32_t cells[VNI_STAMPS];
    vni_stamp stamps[VNI_STAMPS];
} vni_stamps;

#endif
