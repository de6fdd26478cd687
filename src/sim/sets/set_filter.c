#include "base/log.h"
#include "ecs/field.h"
#include "sim/sets/set.h"
#include "sim/world.h"

#include <string.h>

static bool is_vector(vn_kind kind) { return kind == VN_KIND_VEC3 || kind == VN_KIND_ANGLES; }

static vn_name name_in(const vn_entity_set *set, const vn_type *type) {
    return vn_name_of(vni_set_type_name(set, type, &(vni_name_buffer){0}));
}

static bool aim_at(vni_set_test *test, const vn_field *field) {
    const vni_set_terms *terms = &test->terms;
    uint32_t size = is_vector(field->kind) ? sizeof(float) : vni_field_item_size(field);
    test->kind = is_vector(field->kind) ? VN_KIND_F32 : field->kind;
    test->offset = field->offset + (uint32_t)terms->item * size;
    return field->kind != VN_KIND_STRUCT && (uint32_t)terms->item < field->size / size &&
           (uint32_t)terms->is <= VN_AT_LEAST;
}

vni_set_test vni_set_test_of(const vn_entity_set *set, const vni_set_terms *terms) {
    vni_set_test test = {.terms = *terms};
    for (int column = 1; terms->type && column < set->column_count; column++) {
        const vn_type *type = set->next_columns[column].type;
        if (name_in(set, type) != terms->type) continue;
        for (uint32_t i = 0; i < type->field_count; i++) {
            const vn_field *field = &type->fields[i];
            if (vn_name_of(field->name) == terms->field && aim_at(&test, field))
                test.column = column;
        }
    }
    return test;
}

bool vni_set_take_filter(vni_set_terms *terms, const vn_entity_set *set,
                         const vn_field_filter *filter) {
    const vn_type *type = filter->type;
    vni_set_terms wanted = {.only = terms->only};
    if (type) {
        const char *field = filter->field       ? filter->field
                            : type->field_count ? type->fields[0].name
                                                : "";
        wanted = (vni_set_terms){terms->only,       filter->entity,      name_in(set, type),
                                 vn_name_of(field), (int32_t)filter->is, filter->item};
        vni_set_test test = vni_set_test_of(set, &wanted);
        if (!test.column || test.column != vni_set_column(set, type)) {
            vni_error(&set->world->log, VNI_NOWHERE,
                      "cannot filter on item %d of %s.%s: a filter names a field of one of the "
                      "set's types, and no nested struct",
                      filter->item, type->name, field);
            return false;
        }
        if (test.kind != VN_KIND_ENTITY) memcpy(&wanted.value, &filter->value, sizeof wanted.value);
    }
    *terms = wanted;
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

bool vni_set_test_passes(const vni_set_test *test, const void *value) {
    const void *item = (const unsigned char *)value + test->offset;
    double a;
    double b;
    if (test->kind == VN_KIND_ENTITY) {
        // A double cannot hold a handle, but it can hold how two of them compare.
        a = *(const vn_entity *)item > test->terms.value;
        b = *(const vn_entity *)item < test->terms.value;
    } else {
        a = number_at(item, test->kind);
        memcpy(&b, &test->terms.value, sizeof b);
        if (test->kind == VN_KIND_F32) b = (float)b; // so that 0.1 equals 0.1f
    }
    switch (test->terms.is) {
    case VN_EQUAL: return a == b;
    case VN_NOT_EQUAL: return a != b;
    case VN_LESS: return a < b;
    case VN_AT_MOST: return a <= b;
    case VN_GREATER: return a > b;
    default: return a >= b;
    }
}
