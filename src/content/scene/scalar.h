// Numbers, truth values and colours from their text: the same bits on any machine, in any locale.
#ifndef VNI_SCALAR_H
#define VNI_SCALAR_H

#include <vernier/base.h>

// Reads the decimal number at the start of a text. Returns where it ends, or NULL if there is none.
const char *vni_scan_number(const char *text, double *number);

// Each is false unless all of the text is of that kind.
bool vni_parse_number(const char *text, double *number); // 5, -.5, 1e3, 0x1f; may be infinite
bool vni_parse_u64(const char *text, uint64_t *number);  // digits alone, or 0x and hex digits
bool vni_parse_bool(const char *text, bool *truth);
bool vni_parse_color(const char *text, vn_color *color);

typedef struct vni_named_color {
    const char *name;
    vn_color color;
} vni_named_color;

extern const vni_named_color vni_named_colors[]; // ends in a zeroed one

#endif
