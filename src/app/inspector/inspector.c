#include "app/inspector/inspector.h"

#include "base/utf8.h"

#include <string.h>

void vni_inspector_select(vni_inspector *inspector, vn_entity entity) {
    inspector->subject = entity;
    inspector->first_row = 0;
    inspector->editing = false;
}

bool vni_inspector_click(vni_inspector *inspector, vni_spot spot, vn_world *world,
                         const vn_log *log) {
    inspector->editing = false;
    inspector->pick_due = spot.kind == VNI_SPOT_NONE;
    if (spot.kind != VNI_SPOT_CELL) return false;
    const vni_target *target = &inspector->targets[spot.index];
    if (target->kind == VNI_TARGET_LINK) vni_inspector_select(inspector, target->cell.entity);
    if (target->kind == VNI_TARGET_LAYER)
        inspector->hidden[target->layer] = !inspector->hidden[target->layer];
    if (target->kind != VNI_TARGET_VALUE) return false;
    vn_kind kind = target->cell.field->kind;
    if (kind == VN_KIND_BOOL || kind == VN_KIND_ENUM)
        return vni_cell_edit(&target->cell, world, NULL, log);
    inspector->editing = true;
    inspector->edited = target->cell;
    inspector->text[0] = 0;
    return false;
}

static void erase_character(char *text) {
    size_t length = strlen(text);
    while (length > 0 && vni_utf8_is_continuation(text[--length])) continue;
    text[length] = 0;
}

bool vni_inspector_type(vni_inspector *inspector, const vni_signal *signal, vn_world *world,
                        const vn_log *log) {
    size_t length = strlen(inspector->text);
    if (signal->kind == VNI_SIGNAL_TEXT && length + strlen(signal->text) < VNI_CELL_TEXT)
        memcpy(inspector->text + length, signal->text, strlen(signal->text) + 1);
    if (signal->kind != VNI_SIGNAL_CONTROL || signal->level == 0) return false;
    bool entered =
        signal->control == VNI_KEYBOARD_ENTER || signal->control == VNI_KEYBOARD_KEYPAD_ENTER;
    if (signal->control == VNI_KEYBOARD_BACKSPACE) erase_character(inspector->text);
    if (entered || signal->control == VNI_KEYBOARD_ESCAPE) inspector->editing = false;
    return entered && length > 0 && vni_cell_edit(&inspector->edited, world, inspector->text, log);
}
