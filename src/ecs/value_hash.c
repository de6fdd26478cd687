// The hash of a value, which users' replays hold and which must therefore never change.
//
// A game's fields count by their place, as do those that the engine had in version 1. Every other
// field counts by its name, and only where it differs from its default: adding one changes no hash.
#include "base/assert.h"
#include "base/hash.h"
#include "ecs/field.h"

static uint64_t field_hash(uint64_t hash, const vn_field *field, const unsigned char *value,
                           vni_zero_sign zeroes) {
    const unsigned char *bytes = value + field->offset;
    if (field->kind == VN_KIND_STRUCT) {
        const vn_type *nested = field->nested();
        for (uint32_t at = 0; at < field->size; at += nested->size) {
            hash = vni_value_hash(hash, nested, bytes + at, zeroes);
        }
    } else if (vni_holds_floats(field->kind)) {
        for (uint32_t at = 0; at < field->size; at += sizeof(float)) {
            hash = vni_hash_word(hash, vni_canonical_float(bytes + at, zeroes));
        }
    } else {
        hash = vni_hash_bytes(hash, bytes, field->size);
    }
    return hash;
}

static uint32_t fields_by_place(const vn_type *type) {
    uint32_t count = type->field_count;
    while (type->builtin_ && count > 0 && !type->fields[count - 1].last_by_place_) count--;
    return count;
}

// The sum over the fields from `first` on, which is 0 while all have their defaults.
static uint64_t hash_by_name(const vn_type *type, uint32_t first, const void *value,
                             vni_zero_sign zeroes) {
    static const unsigned char blank[VNI_MAX_BUILTIN_SIZE];
    VNI_ASSERT(first == type->field_count || type->size <= sizeof blank);
    const unsigned char *defaults = type->defaults ? type->defaults : blank;
    uint64_t sum = 0;
    for (uint32_t i = first; i < type->field_count; i++) {
        const vn_field *field = &type->fields[i];
        if (!memcmp((const char *)value + field->offset, defaults + field->offset, field->size)) {
            continue;
        }
        uint64_t salt = vni_hash_text(1, field->name);
        sum += field_hash(salt, field, value, zeroes) - field_hash(salt, field, defaults, zeroes);
    }
    return sum;
}

uint64_t vni_value_hash(uint64_t hash, const vn_type *type, const void *value,
                        vni_zero_sign zeroes) {
    uint32_t by_place = fields_by_place(type);
    for (uint32_t i = 0; i < by_place; i++)
        hash = field_hash(hash, &type->fields[i], value, zeroes);
    if (!type->builtin_) return hash;
    // A value always moves the hash on, or an array's default items would lose their places.
    uint64_t by_name = hash_by_name(type, by_place, value, zeroes);
    return by_name || by_place == 0 ? vni_hash_word(hash + 1, by_name) : hash;
}

bool vni_value_is_unhashed(const vn_type *type, const void *value, vni_zero_sign zeroes) {
    return type->builtin_ && fields_by_place(type) == 0 && !hash_by_name(type, 0, value, zeroes);
}
