#include "app/inspector/field_edit.h"

#include "base/exact.h"
#include "base/log.h"
#include "sim/entity/reflect.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

static int choice_count(const vn_field *field) {
    int count = 0;
    while (field->choices && field->choices[count]) count++;
    return count;
}

void vni_cell_format(const vni_value_cell *cell, const vn_world *world, const void *value,
                     char text[VNI_CELL_TEXT]) {
    const void *item = (const char *)value + cell->offset;
#define SHOW(...) snprintf(text, VNI_CELL_TEXT, __VA_ARGS__)
    switch (cell->field->kind) {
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
        if (number >= 0 && number < choice_count(cell->field))
            SHOW("%s", cell->field->choices[number]);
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

// Takes a point or a comma for the decimal mark, in any locale.
static bool parse_float(const vn_field *field, const char *text, float *number) {
    char local[VNI_CELL_TEXT + 8];
    size_t whole = strcspn(text, ".,");
    snprintf(local, sizeof local, "%.*s%s%s", (int)whole, text,
             text[whole] ? localeconv()->decimal_point : "", text[whole] ? text + whole + 1 : "");
    char *end = NULL;
    *number = strtof(local, &end);
    return end != local && !*end && fabsf(*number) <= VNI_HUGE && within_limits(field, *number);
}

static bool parse_whole(const vn_field *field, const char *text, void *item) {
    bool hex = field->kind == VN_KIND_COLOR;
    const char *digits = text + (hex && text[0] == '#');
    char *end = NULL;
    errno = 0;
    long long number = strtoll(digits, &end, hex ? 16 : 10);
    if (end == digits || *end || errno) return false;
    // A duration's limits are in seconds, and it is shown in ticks.
    if (field->kind != VN_KIND_DURATION && !within_limits(field, (double)number)) return false;
    switch (field->kind) {
    case VN_KIND_U8: return (*(uint8_t *)item = (uint8_t)number) == number;
    case VN_KIND_U32: return (*(uint32_t *)item = (uint32_t)number) == number;
    case VN_KIND_U64: *(uint64_t *)item = (uint64_t)number; return number >= 0;
    case VN_KIND_COLOR:
        *(vn_color *)item = end - digits == 6 ? (vn_color)number << 8 | 0xff : (vn_color)number;
        return number >= 0 && (end - digits == 6 || end - digits == 8);
    default: return (*(int32_t *)item = (int32_t)number) == number;
    }
}

static bool parse(const vn_field *field, const vn_world *world, const char *text, void *item) {
    switch (field->kind) {
    case VN_KIND_BOOL: *(uint8_t *)item = !*(uint8_t *)item; return true;
    case VN_KIND_ENUM: {
        int32_t *choice = item;
        *choice = *choice >= 0 && *choice < choice_count(field) - 1 ? *choice + 1 : 0;
        return true;
    }
    case VN_KIND_NAME:
        *(vn_name *)item = vn_name_of(text);
        return !field->refers_to || !text[0] || vn_name_text(world, vn_name_of(text))[0];
    case VN_KIND_F32:
    case VN_KIND_VEC3:
    case VN_KIND_ANGLES: return parse_float(field, text, item);
    case VN_KIND_ENTITY:
    case VN_KIND_STRUCT: return false;
    default: return parse_whole(field, text, item);
    }
}

static vn_result edit_copy(const vni_value_cell *cell, vn_world *world, const char *text,
                           char *value, size_t size) {
    bool of_state = cell->type_index == VNI_STATE_INDEX;
    vni_ref ref = vni_living(vni_store_of(world), cell->entity);
    if (of_state) {
        memcpy(value, vni_game_state(world), size);
    } else if (ref.table) {
        vni_read(ref, cell->type_index, value);
    } else {
        return VN_ERROR_DEAD;
    }
    if (!parse(cell->field, world, text, value + cell->offset)) return VN_ERROR_ARGUMENT;
    if (!of_state) return vni_assign(world, cell->entity, cell->type_index, value);
    memcpy(vni_game_state(world), value, size);
    return VN_OK;
}

bool vni_cell_edit(const vni_value_cell *cell, vn_world *world, const char *text,
                   const vn_log *log) {
    const vn_type *type = cell->type_index == VNI_STATE_INDEX
                              ? vni_content_of(world)->types.state
                              : vni_type_at(world, cell->type_index);
    char *value = vni_alloc_zeroed(NULL, 1, type->size);
    vn_result result =
        value ? edit_copy(cell, world, text ? text : "", value, type->size) : VN_ERROR_MEMORY;
    vni_free(NULL, value);
    if (result != VN_OK)
        vni_error(log, VNI_NOWHERE, "%s cannot be '%s': %s", cell->field->name,
                  text ? text : "that",
                  result == VN_ERROR_ARGUMENT ? "it is out of range, or no value of that kind"
                                              : vn_result_text(result));
    return result == VN_OK;
}
