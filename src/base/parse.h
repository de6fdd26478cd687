// Numbers, booleans and colours from text: the same bits on every machine and in every locale.
//
// strtod cannot promise that: it follows the locale's decimal mark. Nor may the rounding here ever
// change, as the digests in users' replays depend on it.
#ifndef VNI_PARSE_H
#define VNI_PARSE_H

#include <vernier/base.h>

// Reads the digits at the start of `text`, in a base up to 16, and returns where it stopped: at the
// first other character, or at the digit that would overflow. No digits give 0.
const char *vni_scan_digits(const char *text, unsigned base, uint64_t *number);

// Reads the decimal number at the start of `text`, such as -1.5e3, which may overflow to infinity.
// Returns where it ends, or NULL if there is none.
const char *vni_scan_number(const char *text, double *number);

// The parsers return false unless the whole string is one value.
bool vni_parse_digits(const char *text, unsigned base, uint64_t *number);
bool vni_parse_u64(const char *text, uint64_t *number);  // 31 or 0x1f
bool vni_parse_number(const char *text, double *number); // 5, -.5, 1e3 or 0x1f; may be infinite
bool vni_parse_bool(const char *text, bool *value);      // true, yes, on, or their opposites
bool vni_parse_color(const char *text, vn_color *color); // a name, #rgb, #rrggbb or #rrggbbaa

typedef struct vni_named_color {
    const char *name;
    vn_color color;
} vni_named_color;

extern const vni_named_color vni_named_colors[]; // ends in a zeroed one

#endif
