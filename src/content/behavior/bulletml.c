// Each action that is referred to, and each bullet that has actions, becomes an entry of one
// program. A fire never waits, so references to fires and bullets are written out, with their
// parameters in temporaries. Where the format's reference is silent this does as libbulletml does.
#include "content/behavior/bulletml.h"

#include "base/parse.h"
#include "content/behavior/expression.h"
#include "content/content.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_TERMS = 1 << 22 }; // of all expressions, with the references written out

_Static_assert(2 * VNI_MAX_PARAMETERS <= VNI_MAX_TEMPORARIES, "a fire's, and then its bullet's");
_Static_assert((int)VNI_MAX_PARAMETERS < (int)VNI_MAX_LOCALS, "a loop needs a local too");

// A step whose `jump` is to be the entry of an element.
typedef struct entry_use {
    uint32_t step, element;
} entry_use;

typedef struct translator {
    vni_assembler assembler;
    const vni_asset *asset;
    const vni_element *elements;
    const vni_bulletml_key *key;
    const vn_log *log;
    bool failed;

    uint16_t parameter_count; // the highest that the file uses
    uint16_t parameters;      // the slot of $1
    uint16_t loops;           // around the step that is being added, in its task
    VNI_ARRAY(entry_use) uses;
    vni_map entries; // by element, plus one
} translator;

#define EACH_CHILD(child, t, parent)                                                               \
    for (const vni_element *(child) = (parent) + 1; (child) < (t)->elements + (parent)->end;       \
         (child) = (t)->elements + (child)->end)

static const vni_element *child_of(const translator *t, const vni_element *parent,
                                   vni_element_kind kind) {
    EACH_CHILD(child, t, parent) {
        if (child->kind == kind) return child;
    }
    return NULL;
}

static vni_location location_of(const translator *t, const vni_element *e) {
    return (vni_location){t->asset->path, (int)(e->line & INT32_MAX), (int)(e->column & 0xffffff)};
}

static uint32_t emit(translator *t, const vni_element *e, vni_step step) {
    step.location = location_of(t, e);
    return vni_add_step(&t->assembler, step);
}

static void fail(translator *t, vni_location location, const char *error) {
    if (!t->failed) vni_error(t->log, location, "%s", error);
    t->failed = true;
}

static bool resolve(vni_parser *parser, const char *name, vni_term *term) {
    const translator *t = parser->context;
    uint64_t number;
    if (strcmp(name, "$rand") == 0) {
        term->kind = VNI_TERM_RANDOM;
    } else if (strcmp(name, "$rank") == 0) {
        // As it was written, or 10 * $rank frames could be one short.
        *term = (vni_term){t->key->rank < 0 ? VNI_TERM_RANK : VNI_TERM_NUMBER,
                           .number = vni_as_written(t->key->rank)};
    } else if (name[0] == '$' && vni_parse_digits(name + 1, 10, &number) && number >= 1 &&
               number <= VNI_MAX_PARAMETERS) {
        *term = (vni_term){VNI_TERM_LOCAL, (uint16_t)(t->parameters + number - 1)};
    } else {
        snprintf(parser->error, sizeof parser->error,
                 "unknown name '%s'; the choices are $rand, $rank, and $1 to $%d", name,
                 VNI_MAX_PARAMETERS);
        return false;
    }
    return true;
}

static vni_expression constant(translator *t, double number) {
    return vni_expression_of(&t->assembler, (vni_term){VNI_TERM_NUMBER, .number = number});
}

// The element's value, with an operator and a number after it unless that is VNI_TERM_END.
static vni_expression value_with(translator *t, const vni_element *e, vni_term_kind kind,
                                 double number) {
    if (t->assembler.terms.count > MAX_TERMS)
        fail(t, location_of(t, e), "with its references written out, it is too large");
    if (t->failed) return 0;
    vni_expression expression = vni_begin_expression(&t->assembler);
    vni_parser parser = {&t->assembler, e->text, resolve, t};
    if (!vni_parse_expression(&parser)) {
        char error[400];
        vni_location location = location_of(t, e);
        location.column += (int)((parser.at - parser.text) & 0xffffff);
        snprintf(error, sizeof error, "in '%.100s': %s", e->text, parser.error);
        fail(t, location, error);
    }
    if (kind != VNI_TERM_END) {
        vni_add_term(&t->assembler, (vni_term){VNI_TERM_NUMBER, .number = number});
        vni_add_term(&t->assembler, (vni_term){(uint8_t)kind});
    }
    vni_end_expression(&t->assembler);
    return expression;
}

static vni_expression value_of(translator *t, const vni_element *e) {
    return value_with(t, e, VNI_TERM_END, 0);
}

// A horizontal pattern's 0 is to the left.
static vni_expression direction_of(translator *t, const vni_element *e) {
    bool turned = t->asset->pattern.horizontal && e->type == VNI_TYPE_ABSOLUTE;
    return value_with(t, e, turned ? VNI_TERM_SUBTRACT : VNI_TERM_END, 90);
}

// A parameter that is not given is 1.
static void pass_parameters(translator *t, const vni_element *reference, uint16_t first) {
    uint16_t count = 0;
    EACH_CHILD(parameter, t, reference) {
        if (count == VNI_MAX_PARAMETERS) break;
        emit(t, parameter,
             (vni_step){VNI_OP_LET, .slot = (uint16_t)(first + count++),
                        .values = {value_of(t, parameter)}});
    }
    for (; count < t->parameter_count; count++) {
        emit(t, reference,
             (vni_step){VNI_OP_LET, .slot = (uint16_t)(first + count), .values = {constant(t, 1)}});
    }
}

static void use_entry(translator *t, uint32_t step, const vni_element *e) {
    entry_use use = {step, (uint32_t)(e - t->elements)};
    t->assembler.out_of_memory |= !VNI_PUSH(&t->assembler.content->arena.allocator, &t->uses, use);
}

// What a reference names, with its parameters in force; or the element itself.
static const vni_element *follow(translator *t, const vni_element *e, uint16_t temporaries) {
    if (e->kind != VNI_ELEMENT_FIRE_REF && e->kind != VNI_ELEMENT_BULLET_REF) return e;
    pass_parameters(t, e, temporaries);
    t->parameters = temporaries;
    return &t->elements[e->target];
}

static vn_name shot_for(const translator *t, const vni_element *bullet) {
    vn_name label = vn_name_of(bullet->label);
    for (int i = 0; label && i < VNI_MAX_BULLET_LABELS; i++) {
        if (t->key->bullets[i].label == label && t->key->bullets[i].shot)
            return t->key->bullets[i].shot;
    }
    return t->key->shot;
}

// Returns a bit for each of the two that it has.
static unsigned add_speed_and_direction(translator *t, const vni_element *e) {
    const vni_element *speed = child_of(t, e, VNI_ELEMENT_SPEED),
                      *direction = child_of(t, e, VNI_ELEMENT_DIRECTION);
    if (speed)
        emit(t, speed, (vni_step){VNI_OP_SHOT_SPEED, speed->type, .values = {value_of(t, speed)}});
    if (direction)
        emit(t, direction,
             (vni_step){VNI_OP_SHOT_DIRECTION, direction->type,
                        .values = {direction_of(t, direction)}});
    return (speed ? 1u : 0) | (direction ? 2u : 0);
}

static void add_fire(translator *t, const vni_element *fire) {
    fire = follow(t, fire, VNI_MAX_LOCALS);
    unsigned given = add_speed_and_direction(t, fire);
    const vni_element *bullet = child_of(t, fire, VNI_ELEMENT_BULLET);
    if (!bullet)
        bullet = follow(t, child_of(t, fire, VNI_ELEMENT_BULLET_REF),
                        VNI_MAX_LOCALS + VNI_MAX_PARAMETERS);
    given |= add_speed_and_direction(t, bullet);
    if (!(given & 1))
        emit(t, bullet,
             (vni_step){VNI_OP_SHOT_SPEED, VNI_TYPE_ABSOLUTE, .values = {constant(t, 1)}});
    if (!(given & 2)) emit(t, bullet, (vni_step){VNI_OP_SHOT_DIRECTION, VNI_TYPE_AIM});
    bool acts =
        child_of(t, bullet, VNI_ELEMENT_ACTION) || child_of(t, bullet, VNI_ELEMENT_ACTION_REF);
    uint32_t shoot = emit(t, fire,
                          (vni_step){VNI_OP_SHOOT, 0, t->parameters, acts ? VNI_STEP_BLOCK : 0,
                                     .name = shot_for(t, bullet)});
    if (acts) use_entry(t, shoot, bullet);
    t->parameters = 0;
}

static void add_change(translator *t, const vni_element *change, vni_op op, const vni_element *e,
                       vni_expression value) {
    vni_expression term = value_of(t, child_of(t, change, VNI_ELEMENT_TERM));
    emit(t, change, (vni_step){(uint8_t)op, e->type, .values = {value, term}});
}

// The term is drawn once for both axes, which are right and down.
static void add_accel(translator *t, const vni_element *accel) {
    emit(t, accel,
         (vni_step){VNI_OP_LET, .slot = VNI_MAX_LOCALS,
                    .values = {value_of(t, child_of(t, accel, VNI_ELEMENT_TERM))}});
    vni_expression term =
        vni_expression_of(&t->assembler, (vni_term){VNI_TERM_LOCAL, VNI_MAX_LOCALS});
    bool horizontal = t->asset->pattern.horizontal;
    for (uint16_t axis = 0; axis < 2; axis++) {
        const vni_element *e =
            child_of(t, accel, horizontal == axis ? VNI_ELEMENT_HORIZONTAL : VNI_ELEMENT_VERTICAL);
        if (!e) continue;
        vni_expression value =
            value_with(t, e, VNI_TERM_MULTIPLY, axis == 1 && !horizontal ? -1 : 1);
        emit(t, accel, (vni_step){VNI_OP_ACCEL, e->type, axis, .values = {value, term}});
    }
}

static void add_command(translator *t, const vni_element *e);

static void add_repeat(translator *t, const vni_element *repeat) {
    uint16_t slot = (uint16_t)(t->parameter_count + t->loops);
    if (slot == VNI_MAX_LOCALS) { // a task of its own has its locals free
        use_entry(t, emit(t, repeat, (vni_step){VNI_OP_CALL}), repeat);
        return;
    }
    const vni_element *action = child_of(t, repeat, VNI_ELEMENT_ACTION);
    uint32_t loop =
        emit(t, repeat,
             (vni_step){VNI_OP_LOOP, 0, slot, VNI_STEP_ONCE,
                        .values = {value_of(t, child_of(t, repeat, VNI_ELEMENT_TIMES))}});
    t->loops++;
    add_command(t, action ? action : child_of(t, repeat, VNI_ELEMENT_ACTION_REF));
    t->loops--;
    emit(t, repeat, (vni_step){VNI_OP_NEXT, .slot = slot, .jump = loop + 1});
    vni_jump_here(&t->assembler, loop);
}

static void add_command(translator *t, const vni_element *e) {
    const vni_element *direction = child_of(t, e, VNI_ELEMENT_DIRECTION),
                      *speed = child_of(t, e, VNI_ELEMENT_SPEED);
    switch (e->kind) {
    case VNI_ELEMENT_ACTION: EACH_CHILD(child, t, e) add_command(t, child); break;
    case VNI_ELEMENT_ACTION_REF:
        pass_parameters(t, e, VNI_MAX_LOCALS);
        use_entry(t, emit(t, e, (vni_step){VNI_OP_CALL, .slot = VNI_MAX_LOCALS}),
                  &t->elements[e->target]);
        break;
    case VNI_ELEMENT_FIRE:
    case VNI_ELEMENT_FIRE_REF: add_fire(t, e); break;
    case VNI_ELEMENT_REPEAT: add_repeat(t, e); break;
    case VNI_ELEMENT_WAIT: emit(t, e, (vni_step){VNI_OP_FRAMES, .values = {value_of(t, e)}}); break;
    case VNI_ELEMENT_CHANGE_DIRECTION:
        add_change(t, e, VNI_OP_CHANGE_DIRECTION, direction, direction_of(t, direction));
        break;
    case VNI_ELEMENT_CHANGE_SPEED:
        add_change(t, e, VNI_OP_CHANGE_SPEED, speed, value_of(t, speed));
        break;
    case VNI_ELEMENT_ACCEL: add_accel(t, e); break;
    default: emit(t, e, (vni_step){VNI_OP_VANISH}); break;
    }
}

// A bullet does its own actions and then those that it refers to, each from a new frame.
static void add_bullet_actions(translator *t, const vni_element *bullet) {
    static const vni_element_kind kinds[] = {VNI_ELEMENT_ACTION, VNI_ELEMENT_ACTION_REF};
    bool is_first = true;
    for (int i = 0; i < 2; i++) {
        EACH_CHILD(child, t, bullet) {
            if (child->kind != kinds[i]) continue;
            if (!is_first) emit(t, child, (vni_step){VNI_OP_NEXT_ACTION});
            add_command(t, child);
            is_first = false;
        }
    }
}

// Each entry may use further ones.
static void add_entries(translator *t) {
    const vn_allocator *allocator = &t->assembler.content->arena.allocator;
    for (uint32_t i = 0; i < t->uses.count && !t->failed && !t->assembler.out_of_memory; i++) {
        entry_use use = t->uses.items[i];
        const vni_element *e = &t->elements[use.element];
        uint32_t entry = vni_map_get(&t->entries, use.element + 1u);
        if (entry == VNI_MISSING) {
            entry = t->assembler.steps.count;
            t->assembler.out_of_memory |=
                !vni_map_put(&t->entries, allocator, use.element + 1u, entry);
            (e->kind == VNI_ELEMENT_BULLET ? add_bullet_actions : add_command)(t, e);
            emit(t, e, (vni_step){VNI_OP_END});
        }
        vni_step_in(&t->assembler, use.step)->jump = entry;
    }
}

// The top actions run side by side, each as if a reference without parameters named it. In
// libbulletml a pattern is over when any of them is.
static void add_top_actions(translator *t) {
    const vni_element *end = t->elements + t->asset->pattern.element_count;
    uint32_t count = 0;
    for (const vni_element *e = t->elements; e < end; e++) count += vni_is_top_action(e);
    for (const vni_element *e = t->elements; e < end; e++) {
        if (!vni_is_top_action(e)) continue;
        uint32_t fork = count > 1 ? emit(t, e, (vni_step){VNI_OP_FORK}) : 0;
        for (uint16_t slot = 0; slot < t->parameter_count; slot++) {
            emit(t, e, (vni_step){VNI_OP_LET, .slot = slot, .values = {constant(t, 1)}});
        }
        use_entry(t, emit(t, e, (vni_step){VNI_OP_CALL}), e);
        emit(t, e, (vni_step){VNI_OP_SETTLE});
        emit(t, e, (vni_step){VNI_OP_END});
        if (count > 1) vni_jump_here(&t->assembler, fork);
    }
    emit(t, t->elements, (vni_step){VNI_OP_JOIN, .flags = VNI_STEP_FIRST});
    emit(t, t->elements, (vni_step){VNI_OP_END});
}

static uint16_t count_parameters(const vni_pattern *pattern) {
    uint16_t count = 0;
    for (uint32_t i = 0; i < pattern->element_count; i++) {
        for (const char *at = pattern->elements[i].text; (at = strchr(at, '$')); at++) {
            uint64_t number;
            vni_scan_digits(at + 1, 10, &number);
            if (number <= VNI_MAX_PARAMETERS && number > count) count = (uint16_t)number;
        }
    }
    return count;
}

static void check_labels(translator *t) {
    const vni_pattern *pattern = &t->asset->pattern;
    for (int i = 0; i < VNI_MAX_BULLET_LABELS; i++) {
        vn_name label = t->key->bullets[i].label;
        uint32_t at = 0;
        while (label && at < pattern->element_count &&
               !(t->elements[at].kind == VNI_ELEMENT_BULLET &&
                 vn_name_of(t->elements[at].label) == label))
            at++;
        if (at < pattern->element_count) continue;
        char error[400];
        snprintf(error, sizeof error, "no bullet has the label '%.200s'",
                 vni_content_text(t->assembler.content, label));
        fail(t, VNI_IN_FILE(t->asset->path), error);
    }
}

vn_result vni_compile_bulletml(vn_content *content, vn_name name, const vni_asset *asset,
                               const vni_bulletml_key *key, const vn_log *log) {
    translator t = {{content}, asset, asset->pattern.elements,
                    key,       log,   .parameter_count = count_parameters(&asset->pattern)};
    check_labels(&t);
    add_top_actions(&t);
    add_entries(&t);
    vni_free(&content->arena.allocator, t.uses.items);
    vni_map_free(&t.entries, &content->arena.allocator);
    vni_behavior_program program = {name, .argument_count = t.parameter_count,
                                    .unit = (double)key->scale * content->rate};
    if (!vni_add_program(&t.assembler, program)) return VN_ERROR_MEMORY;
    return t.failed ? VN_ERROR_DATA : VN_OK;
}
