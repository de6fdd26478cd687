// Writes JSON that is valid for any text and in any locale.
#ifndef VNI_JSON_H
#define VNI_JSON_H

#include "base/bytes.h"

#include <vernier/component.h>

typedef struct vni_json {
    vni_writer writer;
    const vn_world *world; // knows the texts of names
    bool comma_due;
    bool line_due;
} vni_json;

// Each value takes the key under which it stands in an object, or NULL.
void vni_json_open(vni_json *json, const char *key, char bracket);
void vni_json_close(vni_json *json, char bracket);
void vni_json_text(vni_json *json, const char *key, const char *text);
void vni_json_name(vni_json *json, const char *key, vn_name name);
void vni_json_whole(vni_json *json, const char *key, uint64_t number);
void vni_json_float(vni_json *json, const char *key, float number);
void vni_json_vector(vni_json *json, const char *key, vn_vec3 vector);
void vni_json_value(vni_json *json, const char *key, const vn_type *type, const void *value);

// Puts the next value on a new line.
static inline void vni_json_break(vni_json *json) { json->line_due = true; }

// The shortest digits that read back as the same float, with a point whatever the locale.
void vni_format_float(float number, char text[32]);

#endif
