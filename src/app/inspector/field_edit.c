#include "app/inspector/field_edit.h"

#include "base/exact.h"
#include "base/log.h"
#include "base/parse.h"
#include "content/keys/properties.h"
#include "ecs/field.h"
#include "sim/entity/reflect.h"

#include <vernier/collider.h>

#include <stdio.h>
#include <string.h>

static bool is_collider(const vni_field_ref *field_ref) {
    return field_ref->type_index == vni_property_at(VNI_COLLIDER) - vni_properties;
}

bool vni_field_ref_is_polygon(const vni_field_ref *field_ref) {
    return is_collider(field_ref) && field_ref->offset == offsetof(vni_collider_value, polygon);
}

void vni_field_ref_format(const vni_field_ref *field_ref, const vn_world *world, const void *value,
                          char text[VNI_FIELD_TEXT_SIZE]) {
    const void *item = (const char *)value + field_ref->offset;
#define SHOW(...) snprintf(text, VNI_FIELD_TEXT_SIZE, __VA_ARGS__)
    if (vni_field_ref_is_polygon(field_ref)) {
        int corners = (int)vn_collider_of(world, field_ref->entity).corner_count;
        SHOW("%d corners", corners);
        if (corners == 0) SHOW("none");
        return;
    }
    switch (field_ref->field->kind) {
    case VN_KIND_BOOL: SHOW("%s", *(const uint8_t *)item ? "true" : "false"); break;
    case VN_KIND_U8: SHOW("%u", *(const uint8_t *)item); break;
    case VN_KIND_U32: SHOW("%lu", (unsigned long)*(const uint32_t *)item); break;
    case VN_KIND_U64: SHOW("%llu", (unsigned long long)*(const uint64_t *)item); break;
    case VN_KIND_COLOR: SHOW("#%08lx", (unsigned long)*(const vn_color *)item); break;
    case VN_KIND_ENTITY:
        SHOW("entity %lu", (unsigned long)vni_slot_of(*(const vn_entity *)item));
        if (*(const vn_entity *)item == VN_NONE) SHOW("none");
        break;
    case VN_KIND_NAME:
        SHOW("%s", vn_name_text(world, *(const vn_name *)item));
        if (!text[0] && *(const vn_name *)item)
            SHOW("(%08lx)", (unsigned long)*(const vn_name *)item);
        break;
    case VN_KIND_I32:
    case VN_KIND_DURATION:
    case VN_KIND_ENUM: {
        int32_t number = *(const int32_t *)item;
        SHOW("%ld", (long)number);
        if (number >= 0 && number < vni_choice_count(field_ref->field))
            SHOW("%s", field_ref->field->choices[number]);
        break;
    }
    default: SHOW("%.5g", (double)*(const float *)item); break;
    }
#undef SHOW
}

static bool within_limits(const vn_field *field, double number) {
    bool limited = field->min != 0 || field->max != 0;
    return !limited || (number >= field->min && (number <= field->max || field->max < field->min));
}

static const char *skip_blanks(const char *text) { return text + strspn(text, " \t"); }

// Takes a point or a comma for the decimal mark.
static bool parse_float(const vn_field *field, const char *text, float *number) {
    char dotted[VNI_FIELD_TEXT_SIZE + 1];
    snprintf(dotted, sizeof dotted, "%s", skip_blanks(text));
    char *comma = strchr(dotted, ',');
    if (comma) *comma = '.';
    double value;
    if (!vni_parse_number(dotted, &value) || fabs(value) > VNI_HUGE) return false;
    *number = (float)value;
    return within_limits(field, *number);
}

// The # may be left out.
static bool parse_color(const char *text, vn_color *color) {
    char prefixed[VNI_FIELD_TEXT_SIZE + 2];
    snprintf(prefixed, sizeof prefixed, "#%s", text);
    return vni_parse_color(text, color) || vni_parse_color(prefixed, color);
}

static bool parse_whole(const vn_field *field, const char *text, void *item) {
    text = skip_blanks(text);
    bool negative = text[0] == '-';
    uint64_t magnitude;
    if (!vni_parse_digits(text + (negative || text[0] == '+'), 10, &magnitude)) return false;
    double number = negative ? -(double)magnitude : (double)magnitude;
    // A duration's limits are in seconds, and it is shown in ticks.
    if (field->kind != VN_KIND_DURATION && !within_limits(field, number)) return false;
    uint64_t bits = negative ? 0 - magnitude : magnitude;
    switch (field->kind) {
    case VN_KIND_U8: return (*(uint8_t *)item = (uint8_t)bits) == number;
    case VN_KIND_U32: return (*(uint32_t *)item = (uint32_t)bits) == number;
    case VN_KIND_U64: *(uint64_t *)item = bits; return number >= 0;
    default: return (*(int32_t *)item = (int32_t)bits) == number;
    }
}

static bool parse(const vn_field *field, const vn_world *world, const char *text, void *item) {
    switch (field->kind) {
    case VN_KIND_BOOL: *(uint8_t *)item = !*(uint8_t *)item; return true;
    case VN_KIND_ENUM: {
        int32_t *choice = item;
        *choice = *choice >= 0 && *choice < vni_choice_count(field) - 1 ? *choice + 1 : 0;
        return true;
    }
    case VN_KIND_NAME:
        *(vn_name *)item = vn_name_of(text);
        return !field->refers_to || !text[0] || vn_name_text(world, vn_name_of(text))[0];
    case VN_KIND_F32:
    case VN_KIND_VEC3:
    case VN_KIND_ANGLES: return parse_float(field, text, item);
    case VN_KIND_COLOR: return parse_color(text, item);
    case VN_KIND_ENTITY:
    case VN_KIND_STRUCT: return false;
    default: return parse_whole(field, text, item);
    }
}

// A collider has one figure, so that of the edited size replaces any other. A box starts square.
static void keep_edited_figure(vni_collider_value *collider, uint32_t offset) {
    float size = *(const float *)((const char *)collider + offset);
    if (offset == offsetof(vni_collider_value, capsule)) {
        if (size > 0) *collider = (vni_collider_value){.capsule = size};
    } else if (size == 0) {
        collider->box[0] = collider->box[1] = 0;
    } else if (collider->box[0] == 0 || collider->box[1] == 0) {
        *collider = (vni_collider_value){.box = {size, size}};
    }
}

static vn_result edit_copy(const vni_field_ref *field_ref, vn_world *world, const char *text,
                           char *value, size_t size) {
    bool of_state = field_ref->type_index == VNI_STATE_INDEX;
    vni_ref ref = vni_living(vni_store_of(world), field_ref->entity);
    if (of_state) {
        memcpy(value, vni_game_state(world), size);
    } else if (ref.table) {
        vni_read(ref, field_ref->type_index, value);
    } else {
        return VN_ERROR_DEAD;
    }
    if (vni_field_ref_is_polygon(field_ref) ||
        !parse(field_ref->field, world, text, value + field_ref->offset))
        return VN_ERROR_ARGUMENT;
    if (is_collider(field_ref)) keep_edited_figure((void *)value, field_ref->offset);
    if (!of_state) return vni_assign(world, field_ref->entity, field_ref->type_index, value);
    memcpy(vni_game_state(world), value, size);
    return VN_OK;
}

bool vni_field_ref_edit(const vni_field_ref *field_ref, vn_world *world, const char *text,
                        const vn_log *log) {
    const vn_type *type = field_ref->type_index == VNI_STATE_INDEX
                              ? vni_content_of(world)->types.state
                              : vni_type_at(world, field_ref->type_index);
    char *value = vni_alloc_zeroed(NULL, 1, type->size);
    vn_result result =
        value ? edit_copy(field_ref, world, text ? text : "", value, type->size) : VN_ERROR_MEMORY;
    vni_free(NULL, value);
    if (result != VN_OK)
        vni_error(log, VNI_NOWHERE, "%s cannot be '%s': %s", field_ref->field->name,
                  text ? text : "that",
                  result == VN_ERROR_ARGUMENT ? "it is out of range, or no value of that kind"
                                              : vn_result_text(result));
    return result == VN_OK;
}
