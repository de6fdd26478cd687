// Finds the first difference between two saves: in the oldest entity that has one, or else in the
// ledgers, or else in what decides the next handles.
#include "base/exact.h"
#include "content/keys/shadow.h"
#include "ecs/field.h"
#include "replay/save/save_file.h"

#include <stdio.h>
#include <string.h>

enum { TEXT_SIZE = sizeof((vn_difference *)0)->field };

typedef struct comparison {
    vni_save_file files[2];
    vn_difference *found;
} comparison;

static const char *text_of(const vni_save_file *file, vn_name name) {
    for (uint32_t i = 0; name && i < file->text_count; i++) {
        if (vn_name_of(file->texts[i]) == name) return file->texts[i];
    }
    return NULL;
}

// Nine digits tell all floats apart. The point is put back, whatever the locale has for it.
static void print_float(char *text, size_t size, const unsigned char *bytes) {
    snprintf(text, size, "%.9g",
             (double)vni_float_of(vni_canonical_float(bytes, VNI_KEEP_ZERO_SIGN)));
    char *comma = strchr(text, ',');
    if (comma) *comma = '.';
}

static void print_handle(char *text, const char *label, vn_entity entity) {
    snprintf(text, TEXT_SIZE, "%.64s%s#%u.%u", label, label[0] ? " " : "", (uint32_t)entity,
             (uint32_t)(entity >> 32));
}

static void print_item(char *text, const vni_save_file *file, const vni_layout *field,
                       const unsigned char *item) {
    if (field->kind == VN_KIND_VEC3 || field->kind == VN_KIND_ANGLES) {
        char axes[3][24];
        for (size_t i = 0; i < 3; i++) print_float(axes[i], sizeof axes[i], item + 4 * i);
        snprintf(text, TEXT_SIZE, "[%s, %s, %s]", axes[0], axes[1], axes[2]);
        return;
    }
    uint64_t bits = vni_layout_bits(field, item);
    const char *word = NULL;
    if (field->kind == VN_KIND_BOOL) word = bits ? "true" : "false";
    if (field->kind == VN_KIND_ENUM && bits < field->count) word = field->choices[bits];
    if (field->kind == VN_KIND_NAME) word = bits ? text_of(file, (vn_name)bits) : "none";
    if (field->kind == VN_KIND_ENTITY && !bits) word = "none";
    if (word) {
        snprintf(text, TEXT_SIZE, "%s", word);
        return;
    }
    switch (field->kind) {
    case VN_KIND_F32: print_float(text, TEXT_SIZE, item); break;
    case VN_KIND_ENTITY: print_handle(text, "", bits); break;
    case VN_KIND_COLOR:
    case VN_KIND_NAME: snprintf(text, TEXT_SIZE, "0x%08x", (uint32_t)bits); break;
    case VN_KIND_U8:
    case VN_KIND_U32:
    case VN_KIND_U64: snprintf(text, TEXT_SIZE, "%llu", (unsigned long long)bits); break;
    default: snprintf(text, TEXT_SIZE, "%d", (int32_t)bits); break;
    }
}

// Each of the `differ` functions below describes the difference if it returns true.
static bool numbers_differ(comparison *c, const char *field, uint64_t a, uint64_t b) {
    if (a == b) return false;
    snprintf(c->found->field, TEXT_SIZE, "%s", field);
    snprintf(c->found->values[0], TEXT_SIZE, "%llu", (unsigned long long)a);
    snprintf(c->found->values[1], TEXT_SIZE, "%llu", (unsigned long long)b);
    return true;
}

static bool presences_differ(comparison *c, bool a, bool b) {
    if (a == b) return false;
    snprintf(c->found->values[0], TEXT_SIZE, "%s", a ? "present" : "absent");
    snprintf(c->found->values[1], TEXT_SIZE, "%s", b ? "present" : "absent");
    return true;
}

// The path of a field is built on the way out of the structs that hold it.
static bool within(comparison *c, const char *name, bool indexed, uint32_t index) {
    char subscript[16] = "";
    if (indexed) snprintf(subscript, sizeof subscript, "[%u]", index);
    char path[3 * TEXT_SIZE];
    char *inner = c->found->field;
    snprintf(path, sizeof path, "%.95s%s%s%s", name, subscript, inner[0] ? "." : "", inner);
    snprintf(inner, TEXT_SIZE, "%.95s", path);
    return true;
}

static bool values_differ(comparison *c, const vni_layout *layout, const unsigned char *a,
                          const unsigned char *b);

static bool items_differ(comparison *c, const vni_layout *field, const unsigned char *a,
                         const unsigned char *b) {
    if (field->kind == VN_KIND_STRUCT) return values_differ(c, field, a, b);
    bool by_bits = field->kind == field->source->kind && field->kind != VN_KIND_ENUM;
    if (by_bits && memcmp(a, b, field->item_size) == 0) return false;
    print_item(c->found->values[0], &c->files[0], field, a);
    print_item(c->found->values[1], &c->files[1], field->source, b);
    return strcmp(c->found->values[0], c->found->values[1]) != 0;
}

static bool values_differ(comparison *c, const vni_layout *layout, const unsigned char *a,
                          const unsigned char *b) {
    for (const vni_layout *field = layout->fields; field < layout->fields + layout->count;
         field++) {
        const vni_layout *other = field->source;
        if (!other) return presences_differ(c, true, false) && within(c, field->name, false, 0);
        for (uint32_t i = 0; i < field->items || i < other->items; i++) {
            if (presences_differ(c, i < field->items, i < other->items) ||
                items_differ(c, field, a + field->offset + i * field->item_size,
                             b + other->offset + i * other->item_size)) {
                return within(c, field->name, field->items > 1 || other->items > 1, i);
            }
        }
    }
    const vni_layout *second = layout->source;
    for (uint32_t i = 0; second->count > layout->count && i < second->count; i++) {
        if (second->fields[i].source) continue;
        return presences_differ(c, false, true) && within(c, second->fields[i].name, false, 0);
    }
    return false;
}

// The sections of one name in the two saves, either of which may be NULL.
typedef struct section_pair {
    const vni_section *a, *b;
} section_pair;

static bool in_section(comparison *c, section_pair sections) {
    const vni_section *section = sections.a ? sections.a : sections.b;
    bool shadowed = section->kind == VNI_SECTION_BUILTIN &&
                    (vni_find_section(&c->files[0], section->name, VNI_SECTION_GAME) ||
                     vni_find_section(&c->files[1], section->name, VNI_SECTION_GAME));
    vni_name_buffer buffer;
    snprintf(c->found->component, TEXT_SIZE, "%s",
             shadowed ? vni_shadowed_name(section->name, &buffer) : section->name);
    return true;
}

static uint32_t pair_sections(comparison *c, section_pair *pairs) {
    uint32_t count = 0;
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = 0; i < c->files[side].section_count; i++) {
            vni_section *section = &c->files[side].sections[i];
            if (section->count == 0) continue;
            vni_section *other = vni_find_section(&c->files[!side], section->name, section->kind);
            if (other && other->count == 0) other = NULL;
            if (other) vni_layout_match(&section->layout, &other->layout);
            if (side == 0) pairs[count++] = (section_pair){section, other};
            if (side == 1 && !other) pairs[count++] = (section_pair){NULL, section};
        }
    }
    return count;
}

static bool is_ledger(section_pair sections) {
    return (sections.a ? sections.a : sections.b)->kind == VNI_SECTION_LEDGER;
}

static vn_entity handle_of(const vni_save_file *file, uint32_t entity) {
    uint32_t slot = file->entities[entity].slot;
    return (uint64_t)file->slots[slot].generation << 32 | slot;
}

static uint64_t serial_of(const vni_save_file *file, uint32_t entity) {
    if (entity >= file->entity_count) return UINT64_MAX;
    return (uint64_t)file->entities[entity].serial_high << 32 | file->entities[entity].serial_low;
}

static bool in_entity(comparison *c, const vni_save_file *file, uint32_t entity) {
    static const char *const labels[] = {"name", "prefab", "definition"};
    const char *label = NULL;
    for (size_t i = 0; !label && i < VNI_COUNT_OF(labels); i++) {
        const unsigned char *value =
            vni_section_find(vni_find_section(file, labels[i], VNI_SECTION_BUILTIN), entity);
        vn_name name = 0;
        if (value) memcpy(&name, value, sizeof name);
        label = text_of(file, name);
    }
    print_handle(c->found->entity, label ? label : "", handle_of(file, entity));
    return true;
}

static bool components_differ(comparison *c, const section_pair *pairs, uint32_t count,
                              uint32_t entity) {
    for (uint32_t i = 0; i < count; i++) {
        if (is_ledger(pairs[i])) continue;
        const unsigned char *a = vni_section_find(pairs[i].a, entity);
        const unsigned char *b = vni_section_find(pairs[i].b, entity);
        if (a && b ? values_differ(c, &pairs[i].a->layout, a, b) : presences_differ(c, a, b)) {
            return in_section(c, pairs[i]);
        }
    }
    return false;
}

static bool entities_differ(comparison *c, const section_pair *pairs, uint32_t count) {
    const vni_save_file *a = &c->files[0];
    const vni_save_file *b = &c->files[1];
    for (uint32_t i = 0; i < a->entity_count || i < b->entity_count; i++) {
        bool in_a = i < a->entity_count && serial_of(a, i) <= serial_of(b, i);
        bool in_b = i < b->entity_count && serial_of(b, i) <= serial_of(a, i);
        if (presences_differ(c, in_a, in_b)) return in_entity(c, in_a ? a : b, i);
        if (components_differ(c, pairs, count, i) ||
            numbers_differ(c, "handle", handle_of(a, i), handle_of(b, i))) {
            return in_entity(c, a, i);
        }
    }
    return false;
}

static bool records_differ(comparison *c, section_pair ledgers) {
    uint32_t count_a = ledgers.a ? ledgers.a->count : 0;
    uint32_t count_b = ledgers.b ? ledgers.b->count : 0;
    for (uint32_t i = 0; i < count_a && i < count_b; i++) {
        if (values_differ(c, &ledgers.a->layout, vni_section_value(ledgers.a, i),
                          vni_section_value(ledgers.b, i))) {
            return count_a == 1 || within(c, "", true, i);
        }
    }
    return numbers_differ(c, "count", count_a, count_b);
}

static bool ledgers_differ(comparison *c, const section_pair *pairs, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (is_ledger(pairs[i]) && records_differ(c, pairs[i])) return in_section(c, pairs[i]);
    }
    return false;
}

static bool slots_differ(comparison *c) {
    const vni_save_file *a = &c->files[0];
    const vni_save_file *b = &c->files[1];
    bool differ = numbers_differ(c, "spawned", a->next_serial, b->next_serial) ||
                  numbers_differ(c, "count", a->slot_count, b->slot_count) ||
                  numbers_differ(c, "first_free", a->first_free, b->first_free);
    for (uint32_t i = 0; !differ && i < a->slot_count; i++) {
        differ = (numbers_differ(c, "generation", a->slots[i].generation, b->slots[i].generation) ||
                  numbers_differ(c, "next_free", a->slots[i].next_free, b->slots[i].next_free)) &&
                 within(c, "", true, i);
    }
    if (differ) snprintf(c->found->component, TEXT_SIZE, "slots");
    return differ;
}

static void describe(vn_difference *found) {
    char line[sizeof found->text];
    snprintf(line, sizeof line, "tick %u, entity %s%s%s%s%s: %s against %s", found->tick,
             found->entity, found->component[0] ? ", component " : "", found->component,
             found->field[0] ? ", field " : "", found->field, found->values[0], found->values[1]);
    memcpy(found->text, line, strlen(line) + 1);
}

static vn_result compare(comparison *c, const vn_log *log) {
    vni_save_file *files = c->files;
    section_pair *pairs = vni_arena_alloc(
        &files[0].arena, files[0].section_count + files[1].section_count, sizeof *pairs);
    if (!pairs) return vni_out_of_memory(log, NULL);
    uint32_t count = pair_sections(c, pairs);
    *c->found = (vn_difference){.found = true, .tick = files[0].tick, .entity = "world"};
    if (entities_differ(c, pairs, count) || ledgers_differ(c, pairs, count) || slots_differ(c) ||
        numbers_differ(c, "rules", files[0].rules, files[1].rules)) {
        describe(c->found);
    } else {
        *c->found = (vn_difference){0};
    }
    return VN_OK;
}

vn_result vn_diff(const vn_bytes *a, const vn_bytes *b, vn_difference *difference,
                  const vn_log *log) {
    *difference = (vn_difference){0};
    comparison c = {.found = difference};
    vn_result result = vni_save_file_read(&c.files[0], a, &a->allocator, log);
    if (result == VN_OK) result = vni_save_file_read(&c.files[1], b, &b->allocator, log);
    if (result == VN_OK) result = compare(&c, log);
    vni_arena_free(&c.files[0].arena);
    vni_arena_free(&c.files[1].arena);
    return result;
}
