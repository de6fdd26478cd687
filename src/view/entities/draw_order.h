// The order in which overlapping art is drawn. It must not follow the order of rows, which changes
// when others die, when a table is sorted by place, and in a rewind.
#ifndef VNI_DRAW_ORDER_H
#define VNI_DRAW_ORDER_H

#include "base/sort.h"

typedef struct vni_draw_order {
    VNI_ARRAY(uint32_t) places, starts;
    VNI_ARRAY(struct vni_key_word) words;
    vni_keyed_list sparse;
} vni_draw_order;

// Where each of `count` items goes in a stable sort by its key. NULL if they are in order already,
// or if memory ran out. The result lasts until the next call.
const uint32_t *vni_draw_order_of(vni_draw_order *order, const uint32_t *keys, uint32_t count);

void vni_draw_order_free(vni_draw_order *order);

#endif
