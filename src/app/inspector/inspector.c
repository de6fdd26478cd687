#include "app/inspector/inspector.h"

#include "base/assert.h"
#include "base/utf8.h"

#include <string.h>

void vni_inspector_select(vni_inspector *inspector, vn_entity entity) {
    inspector->subject = entity;
    inspector->first_row = 0;
    inspector->editing = false;
}

bool vni_inspector_click(vni_inspector *inspector, vni_hotspot hotspot, vn_world *world,
                         const vn_log *log) {
    inspector->editing = false;
    inspector->pick_due = hotspot.kind == VNI_HOTSPOT_NONE;
    if (hotspot.kind != VNI_HOTSPOT_INSPECTOR) return false;
    VNI_ASSERT(hotspot.index < inspector->target_count);
    const vni_inspector_target *target = &inspector->targets[hotspot.index];
    if (target->kind == VNI_TARGET_LINK) vni_inspector_select(inspector, target->field_ref.entity);
    if (target->kind == VNI_TARGET_LAYER)
        inspector->hidden[target->layer] = !inspector->hidden[target->layer];
    if (target->kind != VNI_TARGET_VALUE) return false;
    vn_kind kind = target->field_ref.field->kind;
    if (kind == VN_KIND_BOOL || kind == VN_KIND_ENUM)
        return vni_field_ref_edit(&target->field_ref, world, NULL, log);
    inspector->editing = true;
    inspector->edited = target->field_ref;
    inspector->text[0] = 0;
    return false;
}

bool vni_inspector_type(vni_inspector *inspector, const vni_platform_event *event, vn_world *world,
                        const vn_log *log) {
    size_t length = strlen(inspector->text);
    if (event->kind == VNI_PLATFORM_TEXT && length + strlen(event->text) < VNI_FIELD_TEXT_SIZE)
        memcpy(inspector->text + length, event->text, strlen(event->text) + 1);
    if (event->kind != VNI_PLATFORM_CONTROL || event->level == 0) return false;
    bool entered =
        event->control == VNI_KEYBOARD_ENTER || event->control == VNI_KEYBOARD_KEYPAD_ENTER;
    if (event->control == VNI_KEYBOARD_BACKSPACE) vni_utf8_erase_last(inspector->text);
    if (entered || event->control == VNI_KEYBOARD_ESCAPE) inspector->editing = false;
    return entered && length > 0 &&
           vni_field_ref_edit(&inspector->edited, world, inspector->text, log);
}
