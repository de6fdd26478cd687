// The values within steps: numbers, conditions, names and the paths of fields.
#include "content/behavior/compiler.h"

#include "base/parse.h"
#include "content/behavior/expression.h"
#include "content/scene/suggest.h"

#include <string.h>

enum { BYTES_PER_CHARACTER = 16 }; // for vni_count_expansion

typedef struct source {
    vni_compiler *compiler;
    vni_node *node;
} source;

// A node for one place within an expression, with its own text.
static vni_node place_in(const vni_parser *parser, const char *text) {
    vni_node place = *((const source *)parser->context)->node;
    place.column += (int)(parser->at - parser->text) + (place.kind == VNI_NODE_QUOTED);
    place.text = text;
    return place;
}

static bool resolve(vni_parser *parser, const char *name, vni_term *term) {
    vni_compiler *c = ((source *)parser->context)->compiler;
    for (uint16_t slot = c->local_count; slot-- > 0;) {
        *term = (vni_term){(uint8_t)c->locals[slot].kind, slot};
        if (strcmp(c->locals[slot].name, name) == 0) return true;
    }
    const vni_word *variable = vni_find_word(vni_variables, name);
    uint32_t field = variable ? VNI_MISSING : vni_compile_field(c, name, false);
    if (variable) *term = (vni_term){(uint8_t)(VNI_TERM_RANDOM + (variable - vni_variables))};
    if (field != VNI_MISSING) *term = (vni_term){VNI_TERM_FIELD, (uint16_t)field};
    if (variable || field != VNI_MISSING) return true;
    bool truth;
    if (vni_parse_bool(name, &truth)) {
        *term = (vni_term){VNI_TERM_NUMBER, .number = truth};
        return true;
    }
    vni_node place = place_in(parser, name);
    if (strcmp(name, "i") == 0)
        vni_scene_error(c->binder->scene, &place,
                        "'i' is known only within a 'repeat' or a formation; pass it to a named "
                        "behaviour by 'with'");
    if (strcmp(name, "n") == 0)
        vni_scene_error(c->binder->scene, &place,
                        "'n' is known only within the 'behavior' of a 'fire'");
    vni_report_unknown_field(c, &place, false);
    return false;
}

static void add_operator(vni_compiler *c, vni_term_kind kind) {
    vni_add_term(&c->assembler, (vni_term){(uint8_t)kind});
}

static void add_constant(vni_compiler *c, double number) {
    vni_add_term(&c->assembler, (vni_term){VNI_TERM_NUMBER, .number = number});
}

static void add_text_terms(vni_compiler *c, vni_node *node) {
    bool truth;
    if (!vni_is_text(node) ||
        !vni_count_expansion(c->binder, node, strlen(node->text) * BYTES_PER_CHARACTER)) {
        vni_scene_error(c->binder->scene, node,
                        "expected a number, or an expression such as 2 + rank");
        add_constant(c, 1);
    } else if (node->kind == VNI_NODE_PLAIN && vni_parse_bool(node->text, &truth)) {
        add_constant(c, truth);
    } else {
        vni_parser parser = {&c->assembler, node->text, resolve, &(source){c, node}};
        if (vni_parse_expression(&parser)) return;
        vni_node place = place_in(&parser, node->text);
        if (parser.error[0])
            vni_scene_error(c->binder->scene, &place, "in '%s': %s", node->text, parser.error);
        node->has_error = true;
    }
}

// low + random * (high - low)
void vni_add_number_terms(vni_compiler *c, vni_node *node) {
    vni_node *range = node->count == 1 ? vni_node_find(node, "random") : NULL;
    if (!range || range->kind != VNI_NODE_LIST || range->count != 2) {
        add_text_terms(c, node);
        return;
    }
    add_text_terms(c, range->items[1]);
    add_text_terms(c, range->items[0]);
    add_operator(c, VNI_TERM_SUBTRACT);
    add_operator(c, VNI_TERM_RANDOM);
    add_operator(c, VNI_TERM_MULTIPLY);
    add_text_terms(c, range->items[0]);
    add_operator(c, VNI_TERM_ADD);
}

vni_expression vni_compile_number(vni_compiler *c, vni_node *node) {
    if (!node) return 0;
    vni_expression expression = vni_begin_expression(&c->assembler);
    vni_add_number_terms(c, node);
    vni_end_expression(&c->assembler);
    return expression;
}

vni_expression vni_number_or(vni_compiler *c, vni_node *node, double fallback) {
    if (node) return vni_compile_number(c, node);
    return vni_expression_of(&c->assembler, (vni_term){VNI_TERM_NUMBER, .number = fallback});
}

void vni_compile_point(vni_compiler *c, vni_node *node, vni_step *step) {
    if (!node) return;
    if (node->kind != VNI_NODE_LIST || node->count != 2) {
        vni_scene_error(c->binder->scene, node, "expected a point such as [0, 30] or [x + 5, y]");
        return;
    }
    step->values[VNI_X] = vni_compile_number(c, node->items[0]);
    step->values[VNI_Y] = vni_compile_number(c, node->items[1]);
}

vni_expression vni_compile_once(vni_compiler *c, vni_node *node, uint16_t temporary) {
    if (!node) return 0;
    uint16_t slot = (uint16_t)(VNI_MAX_LOCALS + temporary);
    vni_emit(c, node,
             (vni_step){VNI_OP_LET, .slot = slot, .values = {vni_compile_number(c, node)}});
    return vni_expression_of(&c->assembler, (vni_term){VNI_TERM_LOCAL, slot});
}

// False if the key is not one that has terms.
static bool add_test(vni_compiler *c, vni_node *condition, const char *key, vni_node *value) {
    if (strcmp(key, "none") == 0) {
        vni_add_term(&c->assembler,
                     (vni_term){VNI_TERM_COUNT, .name = vni_name_in(c, condition, key, "prefab")});
        add_operator(c, VNI_TERM_NOT);
    } else if (strcmp(key, "signal") == 0) {
        vni_add_term(&c->assembler,
                     (vni_term){VNI_TERM_HEARD, .name = vni_name_in(c, condition, key, NULL)});
    } else if (strcmp(key, "action") == 0) {
        vni_add_term(&c->assembler,
                     (vni_term){VNI_TERM_HELD, .name = vni_name_in(c, condition, key, "action")});
    } else if (strcmp(key, "when") == 0) {
        vni_add_number_terms(c, value);
    } else {
        return false;
    }
    return true;
}

vni_expression vni_compile_condition(vni_compiler *c, vni_node *node, bool has_time) {
    if (node->kind != VNI_NODE_MAP || node->count == 0) return vni_compile_number(c, node);
    vni_check_keys(c, node, vni_common_options->members, NULL);
    vni_node *after = vni_node_find(node, "after");
    if (after && !has_time)
        vni_scene_error(c->binder->scene, after, "'after' is for 'until'; test 'age' instead");
    if (after && node->count == 1) return 0;
    vni_expression expression = vni_begin_expression(&c->assembler);
    for (uint32_t i = 0, tests = 0; i < node->count; i++) {
        bool added = add_test(c, node, vni_node_key(node, i)->text, vni_node_value(node, i));
        if (added && tests++ > 0) add_operator(c, VNI_TERM_OR);
    }
    vni_end_expression(&c->assembler);
    return expression;
}

vn_name vni_name_in(vni_compiler *c, vni_node *map, const char *key, const char *refers_to) {
    vni_node *node = vni_node_find(map, key);
    return node ? vni_bind_name(c->binder, &(vn_field){key, VN_KIND_NAME, .refers_to = refers_to},
                                node)
                : 0;
}

bool vni_bool_in(vni_compiler *c, vni_node *map, const char *key, bool fallback) {
    vni_node *node = vni_node_find(map, key);
    if (node && (node->kind != VNI_NODE_PLAIN || !vni_parse_bool(node->text, &fallback)))
        vni_error_wrong_kind(c->binder->scene, node, key, "true or false");
    return fallback;
}

uint8_t vni_choice_of(vni_compiler *c, vni_node *node, const vni_word *word) {
    if (!node) return 0;
    if (!vni_is_text(node))
        return vni_error_wrong_kind(c->binder->scene, node, word->name, "a word");
    vni_suggestion suggestion = {node};
    for (uint8_t i = 0; word->choices[i]; i++) {
        if (strcmp(word->choices[i], node->text) == 0) return i;
        vni_suggest(&suggestion, word->choices[i]);
    }
    return vni_error_unknown(c->binder->scene, &suggestion, word->name);
}
