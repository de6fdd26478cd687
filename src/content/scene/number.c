// Numbers, durations and vectors, and {random: [low, high]} in their place.
#include "content/scene/binder.h"

#include "base/parse.h"
#include "content/scene/suggest.h"

#include <math.h>
#include <string.h>

static bool is_vector(vn_kind kind) { return kind == VN_KIND_VEC3 || kind == VN_KIND_ANGLES; }

static bool is_integer(vn_kind kind) {
    return kind == VN_KIND_U8 || kind == VN_KIND_I32 || kind == VN_KIND_U32 || kind == VN_KIND_U64;
}

static bool report_not_a_number(vni_scene *scene, const vn_field *field, vni_node *node) {
    double start;
    const char *end = vni_scan_number(node->text, &start);
    if (end && *end == ',') {
        return vni_scene_error(scene, node,
                               "'%s' must be a number, not '%s'; write decimals with a point, and "
                               "thousands without a separator",
                               field->name, node->text);
    }
    return vni_error_wrong_kind(scene, node, field->name,
                                is_integer(field->kind) ? "a whole number" : "a finite number");
}

bool vni_read_number(vni_binder *binder, const vn_field *field, vni_node *node, double *number) {
    vni_scene *scene = binder->scene;
    if (node->kind != VNI_NODE_PLAIN || !vni_parse_number(node->text, number)) {
        return report_not_a_number(scene, field, node);
    }
    // A table's limits are floats, so 0.1 must not count as less than 0.1f.
    bool rounds = !is_integer(field->kind) && fabs(*number) < 1e30;
    double compared = rounds ? (float)*number : *number;
    vni_field_limits limits = vni_limits_of(field);
    if (compared < limits.low || compared > limits.high) {
        bool low = compared < limits.low;
        double limit = low ? limits.low : limits.high;
        return vni_scene_error(scene, node, "'%s' must be at %s %.*g, not %s", field->name,
                               low ? "least" : "most", limit == floor(limit) ? 20 : 6, limit,
                               node->text);
    }
    return !is_integer(field->kind) || *number == floor(*number) ||
           report_not_a_number(scene, field, node);
}

static bool read_ticks(const vni_bind_target *target, const vn_field *field, vni_node *node,
                       double *ticks) {
    double seconds = 0;
    if (!vni_read_number(target->binder, field, node, &seconds)) return false;
    *ticks = floor(seconds * target->binder->content->rate + 0.5);
    // A zero stands for "none" in all durations but a lifetime.
    if (*ticks < 1) *ticks = seconds > 0 || target->type == vn_builtin("lifetime");
    return *ticks <= 1e9 ||
           vni_scene_error(target->binder->scene, node,
                           "'%s' is longer than the limit of 1000000000 ticks", field->name);
}

static void store(const vni_bind_target *target, vn_kind kind, uint32_t offset,
                  const double value[3]) {
    unsigned char *at = target->bytes + offset;
    if (kind == VN_KIND_U8) {
        *at = (unsigned char)value[0];
    } else if (kind == VN_KIND_F32 || is_vector(kind)) {
        float floats[3] = {(float)value[0], (float)value[1], (float)value[2]};
        memcpy(at, floats, is_vector(kind) ? sizeof floats : sizeof *floats);
    } else {
        uint32_t bits = (uint32_t)(int64_t)value[0];
        memcpy(at, &bits, sizeof bits);
    }
}

static bool expect_vector(vni_binder *binder, const vn_field *field, vni_node *node) {
    if (node->kind == VNI_NODE_LIST && (node->count == 2 || node->count == 3)) return true;
    return vni_error_wrong_kind(binder->scene, node, field->name,
                                field->kind == VN_KIND_ANGLES
                                    ? "a number or a list of 2 or 3 numbers"
                                    : "a list of 2 or 3 numbers");
}

// Reads one item that is not random.
static bool read_fixed(const vni_bind_target *target, const vn_field *field, vni_node *node,
                       double value[3]) {
    vni_binder *binder = target->binder;
    if (field->kind == VN_KIND_DURATION) return read_ticks(target, field, node, value);
    if (!is_vector(field->kind)) return vni_read_number(binder, field, node, value);
    if (field->kind == VN_KIND_ANGLES && node->kind != VNI_NODE_LIST) {
        return vni_read_number(binder, field, node, &value[2]);
    }
    if (!expect_vector(binder, field, node)) return false;
    bool valid = true;
    for (uint32_t axis = 0; axis < node->count; axis++) {
        valid = vni_read_number(binder, field, node->items[axis], &value[axis]) && valid;
    }
    return valid;
}

bool vni_is_random(const vni_node *node) { return vni_node_find(node, "random") != NULL; }

// The list of low and high in {random: ...}, or NULL after an error.
static vni_node *random_range(const vni_bind_target *target, const vn_field *field,
                              vni_node *node) {
    vni_scene *scene = target->binder->scene;
    if (!target->def) {
        vni_scene_error(
            scene, node,
            "'%s' cannot be a map here: only an entity's properties and components can be "
            "random",
            field->name);
        return NULL;
    }
    for (uint32_t i = 0; i < node->count; i++) {
        vni_suggestion suggestion = {vni_node_key(node, i)};
        if (strcmp(suggestion.node->text, "random") == 0) continue;
        vni_suggest(&suggestion, "random");
        if (suggestion.best || vni_is_random(node)) {
            vni_error_unknown(scene, &suggestion, "key");
            return NULL;
        }
    }
    vni_node *range = vni_node_find(node, "random");
    if (range && range->kind == VNI_NODE_LIST && range->count == 2) return range;
    if (range) {
        vni_error_wrong_kind(scene, range, "random", "a list of two: [low, high]");
    } else {
        vni_error_wrong_kind(scene, node, field->name,
                             is_vector(field->kind) ? "a list such as [x, y]" : "a number");
    }
    return NULL;
}

static void bind_random(const vni_bind_target *target, const vn_field *field, uint32_t offset,
                        vni_node *node) {
    vni_node *ends = random_range(target, field, node);
    if (!ends) return;
    double low[3] = {0}, high[3] = {0};
    bool valid = read_fixed(target, field, ends->items[0], low);
    if (!read_fixed(target, field, ends->items[1], high) || !valid) return;
    vni_random_range range = {target->type, offset, field->kind};
    for (int axis = 0; axis < 3; axis++) {
        const char *error = low[axis] > high[axis] ? "its low is above its high; swap them"
                            : high[axis] > 1e9     ? "its high is above 1000000000"
                                                   : NULL;
        if (error) {
            vni_scene_error(target->binder->scene, ends, "the range of '%s' is wrong: %s",
                            field->name, error);
            return;
        }
        range.low[axis] = (float)low[axis];
        range.high[axis] = (float)high[axis];
    }
    store(target, field->kind, offset, low);
    VNI_APPEND(target->binder, &target->def->random_ranges, range);
}

static void bind_number(const vni_bind_target *target, const vn_field *field, uint32_t offset,
                        vni_node *node) {
    double value[3] = {0};
    if (node->kind == VNI_NODE_MAP) {
        bind_random(target, field, offset, node);
    } else if (read_fixed(target, field, node, value)) {
        store(target, field->kind, offset, value);
    }
}

void vni_bind_numeric(const vni_bind_target *target, const vn_field *field, uint32_t offset,
                      vni_node *node) {
    if (!is_vector(field->kind) || node->kind != VNI_NODE_LIST) {
        bind_number(target, field, offset, node);
    } else if (expect_vector(target->binder, field, node)) {
        // Axis by axis, since each may be random by itself.
        vn_field axis = *field;
        axis.kind = VN_KIND_F32;
        memset(target->bytes + offset, 0, sizeof(vn_vec3));
        for (uint32_t i = 0; i < node->count; i++) {
            bind_number(target, &axis, offset + 4 * i, node->items[i]);
        }
    }
}

void vni_drop_random_ranges(const vni_bind_target *target, uint32_t offset, uint32_t size) {
    if (!target->def) return;
    vni_random_range *random_ranges = target->def->random_ranges.items;
    uint32_t count = target->def->random_ranges.count, kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (random_ranges[i].type != target->type || random_ranges[i].offset - offset >= size) {
            random_ranges[kept++] = random_ranges[i];
        }
    }
    target->def->random_ranges.count = kept;
    target->binder->expanded += count;
}
