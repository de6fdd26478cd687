#include "sim/limits.h"

#include "base/log.h"
#include "sim/world.h"

#include <stdarg.h>
#include <stdio.h>

bool vni_exceed_limit(vn_world *world, const char *format, ...) {
    if (world->past_limit) return false;
    world->past_limit = true;
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    vni_error(&world->log, VNI_NOWHERE, "%s", text);
    return false;
}

const char *vni_prefab_text(const vn_world *world, vn_name id) {
    const char *text = vni_content_text(world->content, id);
    return *text ? text + (*text == '@') : "(no prefab)";
}

const char *vni_prefab_text_of(const vn_world *world, vni_ref ref) {
    vn_name prefab = ref.table->key.prefab;
    return vni_prefab_text(world, prefab ? prefab : vni_lane(ref, VNI_DEFINITION).u);
}
