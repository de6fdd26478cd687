#include "content/keys/shadow.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

bool vni_is_shadowed(const vn_types *types, const vn_type *type) {
    if (!types || !type->builtin_) return false;
    for (size_t i = 0; i < VNI_COUNT_OF(types->components) && types->components[i]; i++) {
        const vn_type *own = types->components[i];
        if (!own->builtin_ && own->name && strcmp(own->name, type->name) == 0) return true;
    }
    return false;
}

const char *vni_shadowed_name(const char *name, vni_name_buffer *buffer) {
    snprintf(buffer->text, sizeof buffer->text, "vn_%s", name);
    return buffer->text;
}

const char *vni_distinct_name(const vn_types *types, const vn_type *type, vni_name_buffer *buffer) {
    return vni_is_shadowed(types, type) ? vni_shadowed_name(type->name, buffer) : type->name;
}
