// A set's filter: checking it, storing it, and testing a value against it.
#include "base/log.h"
#include "ecs/field.h"
#include "sim/sets/set.h"
#include "sim/world.h"

#include <string.h>

static bool is_vector(vn_kind kind) { return kind == VN_KIND_VEC3 || kind == VN_KIND_ANGLES; }

static vn_name name_in(const vn_entity_set *set, const vn_type *type) {
    return vn_name_of(vni_set_type_name(set, type, &(vni_name_buffer){0}));
}

static bool select_field(vni_set_predicate *predicate, const vn_field *field) {
    const vni_set_condition *condition = &predicate->condition;
    uint32_t size = is_vector(field->kind) ? sizeof(float) : vni_field_item_size(field);
    predicate->kind = is_vector(field->kind) ? VN_KIND_F32 : field->kind;
    predicate->offset = field->offset + (uint32_t)condition->item * size;
    return field->kind != VN_KIND_STRUCT && (uint32_t)condition->item < field->size / size &&
           (uint32_t)condition->is <= VN_AT_LEAST;
}

vni_set_predicate vni_set_predicate_of(const vn_entity_set *set,
                                       const vni_set_condition *condition) {
    vni_set_predicate predicate = {.condition = *condition};
    for (int column = 1; condition->type && column < set->column_count; column++) {
        const vn_type *type = set->types[column];
        if (name_in(set, type) != condition->type) continue;
        for (uint32_t i = 0; i < type->field_count; i++) {
            const vn_field *field = &type->fields[i];
            if (vn_name_of(field->name) == condition->field && select_field(&predicate, field))
                predicate.column = column;
        }
    }
    return predicate;
}

bool vni_set_store_filter(vni_set_condition *condition, const vn_entity_set *set,
                          const vn_field_filter *filter) {
    const vn_type *type = filter->type;
    vni_set_condition wanted = {.only = condition->only};
    if (type) {
        const char *field = filter->field       ? filter->field
                            : type->field_count ? type->fields[0].name
                                                : "";
        wanted = (vni_set_condition){condition->only,   filter->entity,      name_in(set, type),
                                     vn_name_of(field), (int32_t)filter->is, filter->item};
        vni_set_predicate predicate = vni_set_predicate_of(set, &wanted);
        if (!predicate.column || predicate.column != vni_set_column(set, type)) {
            vni_error(&set->world->log, VNI_NOWHERE,
                      "cannot filter on item %d of %s.%s: a filter names a field of one of the "
                      "set's types, and no nested struct",
                      filter->item, type->name, field);
            return false;
        }
        if (predicate.kind != VN_KIND_ENTITY)
            memcpy(&wanted.value, &filter->value, sizeof wanted.value);
    }
    *condition = wanted;
    return true;
}

static double number_at(const void *item, vn_kind kind) {
    switch (kind) {
    case VN_KIND_BOOL: return *(const bool *)item;
    case VN_KIND_U8: return *(const uint8_t *)item;
    case VN_KIND_F32: return *(const float *)item;
    case VN_KIND_U64: return (double)*(const uint64_t *)item;
    case VN_KIND_I32:
    case VN_KIND_DURATION:
    case VN_KIND_ENUM: return *(const int32_t *)item;
    default: return *(const uint32_t *)item;
    }
}

bool vni_set_predicate_holds(const vni_set_predicate *predicate, const void *value) {
    VNI_ASSERT(predicate->column != 0);
    const void *item = (const unsigned char *)value + predicate->offset;
    double a;
    double b;
    if (predicate->kind == VN_KIND_ENTITY) {
        // A double cannot hold a handle, but it can hold how two of them compare.
        a = *(const vn_entity *)item > predicate->condition.value;
        b = *(const vn_entity *)item < predicate->condition.value;
    } else {
        a = number_at(item, predicate->kind);
        memcpy(&b, &predicate->condition.value, sizeof b);
        if (predicate->kind == VN_KIND_F32) b = (float)b; // so that 0.1 equals 0.1f
    }
    switch (predicate->condition.is) {
    case VN_EQUAL: return a == b;
    case VN_NOT_EQUAL: return a != b;
    case VN_LESS: return a < b;
    case VN_AT_MOST: return a <= b;
    case VN_GREATER: return a > b;
    default: return a >= b;
    }
}
