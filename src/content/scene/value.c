// Binds a node to a struct, by its field table.
#include "content/scene/binder.h"

#include "base/parse.h"
#include "content/scene/suggest.h"
#include "ecs/field.h"

#include <string.h>

static void bind_struct(const vni_bind_target *target, const vn_type *type, uint32_t offset,
                        const char *key, vni_node *node);

static void bind_bool(const vni_bind_target *target, const vn_field *field, uint32_t offset,
                      vni_node *node) {
    bool truth = false;
    if (node->kind != VNI_NODE_PLAIN || !vni_parse_bool(node->text, &truth)) {
        vni_error_wrong_kind(target->binder->scene, node, field->name, "true or false");
    }
    target->bytes[offset] = truth;
}

static uint64_t read_u64(vni_binder *binder, const vn_field *field, vni_node *node) {
    double number;
    uint64_t exact;
    if (!vni_read_number(binder, field, node, &number)) return 0;
    if (vni_parse_u64(node->text, &exact)) return exact;
    if (number < 0x1p64) return (uint64_t)number;
    return vni_error_wrong_kind(binder->scene, node, field->name, "less than 2 to the power of 64");
}

static uint32_t read_choice(vni_binder *binder, const vn_field *field, vni_node *node) {
    for (uint32_t i = 0; vni_is_text(node) && field->choices[i]; i++) {
        if (strcmp(field->choices[i], node->text) == 0) return i;
    }
    if (!vni_is_text(node)) return vni_error_wrong_kind(binder->scene, node, field->name, "a word");
    vni_suggestion suggestion = {node};
    for (uint32_t i = 0; field->choices[i]; i++) vni_suggest(&suggestion, field->choices[i]);
    return vni_error_unknown(binder->scene, &suggestion, field->name);
}

static vn_color read_color(vni_binder *binder, const vn_field *field, vni_node *node) {
    vn_color color;
    if (vni_parse_color(node->text, &color)) return color;
    return vni_error_wrong_kind(binder->scene, node, field->name,
                                "a colour such as red, or \"#ff8000\" with its quotes");
}

static void bind_item(const vni_bind_target *target, const vn_field *field, uint32_t offset,
                      vni_node *node) {
    vni_binder *binder = target->binder;
    uint64_t bits;
    switch (field->kind) {
    case VN_KIND_STRUCT: bind_struct(target, field->nested(), offset, field->name, node); return;
    case VN_KIND_BOOL: bind_bool(target, field, offset, node); return;
    case VN_KIND_U64: bits = read_u64(binder, field, node); break;
    case VN_KIND_ENUM: bits = read_choice(binder, field, node); break;
    case VN_KIND_COLOR: bits = read_color(binder, field, node); break;
    case VN_KIND_NAME: bits = vni_bind_name(binder, field, node); break;
    default: vni_bind_numeric(target, field, offset, node); return;
    }
    memcpy(target->bytes + offset, &bits, vni_field_item_size(field)); // its low bytes come first
}

// In an array of vectors, [1, 2] is one item.
static bool lists_items(const vn_field *field, const vni_node *node) {
    if (node->kind != VNI_NODE_LIST) return false;
    return field->kind != VN_KIND_VEC3 || node->count == 0 || node->items[0]->kind >= VNI_NODE_LIST;
}

static void bind_array(const vni_bind_target *target, const vn_field *field, uint32_t offset,
                       vni_node *node) {
    bool is_list = lists_items(field, node);
    uint32_t count = is_list ? node->count : 1, item_size = vni_field_item_size(field);
    if (count > vni_field_items(field)) {
        vni_scene_error(target->binder->scene, node, "'%s' has %u items, but takes at most %u",
                        field->name, (unsigned)count, (unsigned)vni_field_items(field));
        return;
    }
    memset(target->bytes + offset, 0, field->size);
    for (uint32_t i = 0; i < count; i++, offset += item_size) {
        if (field->kind == VN_KIND_STRUCT) vni_value_reset(field->nested(), target->bytes + offset);
        bind_item(target, field, offset, is_list ? node->items[i] : node);
    }
}

static bool is_zero(const unsigned char *bytes, size_t size) {
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

// `start` is where the struct of `type` that holds the field begins.
static void bind_field(const vni_bind_target *target, const vn_type *type, uint32_t start,
                       const vn_field *field, vni_node *node) {
    uint32_t offset = start + field->offset;
    VNI_ASSERT(offset + field->size <= target->type->size);
    unsigned char *bytes = target->bytes + offset;
    bool is_array = vni_field_items(field) > 1;
    if (field->kind == VN_KIND_STRUCT && !is_array && !vni_is_explicit_null(node)) {
        if (is_zero(bytes, field->size)) vni_value_reset(field->nested(), bytes);
        bind_item(target, field, offset, node);
        return;
    }
    vni_drop_random_ranges(target, offset, field->size);
    if (!vni_is_explicit_null(node)) {
        (is_array ? bind_array : bind_item)(target, field, offset, node);
    } else if (type->defaults) {
        memcpy(bytes, (const unsigned char *)type->defaults + field->offset, field->size);
    } else {
        memset(bytes, 0, field->size);
    }
}

static void report_unknown_field(vni_scene *scene, const vn_type *type, vni_node *key) {
    if (vni_type_field(type, key->text)) {
        vni_scene_error(scene, key,
                        "'%s' of '%s' is state of the running game; a scene cannot set it",
                        key->text, type->name);
        return;
    }
    vni_suggestion suggestion = {key};
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (vni_is_settable(&type->fields[i])) vni_suggest(&suggestion, type->fields[i].name);
    }
    vni_error_unknown(scene, &suggestion, "key");
}

static void bind_struct(const vni_bind_target *target, const vn_type *type, uint32_t offset,
                        const char *key, vni_node *node) {
    vni_scene *scene = target->binder->scene;
    const vn_field *first = vni_shorthand_field(type);
    bool first_is_random = first && vni_can_be_random(first->kind) && vni_is_random(node) &&
                           !vni_type_field(type, "random");
    if (vni_is_single_value(type) || first_is_random) {
        bind_field(target, type, offset, type->fields, node);
    } else if (node->kind == VNI_NODE_MAP) {
        for (uint32_t i = 0; i < node->count && !scene->stopped; i++) {
            const vn_field *field = vni_type_field(type, vni_node_key(node, i)->text);
            if (field && vni_is_settable(field)) {
                bind_field(target, type, offset, field, vni_node_value(node, i));
            } else {
                report_unknown_field(scene, type, vni_node_key(node, i));
            }
        }
    } else if (vni_is_switch(target->binder, target->type, first, node, true)) {
        return;
    } else if (first && node->kind != VNI_NODE_NULL) {
        bind_field(target, type, offset, first, node);
    } else {
        vni_error_wrong_kind(scene, node, key, "a map; {} takes the defaults");
    }
}

void vni_bind_value(const vni_bind_target *target, vni_node *node) {
    bind_struct(target, target->type, 0, target->type->name, node);
}

void vni_bind_field(const vni_bind_target *target, const vn_field *field, vni_node *node) {
    bind_field(target, target->type, 0, field, node);
}
