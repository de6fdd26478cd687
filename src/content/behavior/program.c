#include "content/behavior/program.h"

#include "base/exact.h"
#include "base/hash.h"
#include "content/content.h"

const vni_behavior_program *vni_content_program(const vn_content *content, vn_name name) {
    uint32_t index = vni_map_get(&content->program_by_name, name);
    return index == VNI_MISSING ? NULL : &content->programs.items[index];
}

static const vn_allocator *allocator_of(const vni_assembler *assembler) {
    return &assembler->content->arena.allocator;
}

uint32_t vni_add_step(vni_assembler *assembler, vni_step step) {
    if (!assembler->out_of_memory && VNI_PUSH(allocator_of(assembler), &assembler->steps, step))
        return assembler->steps.count - 1;
    assembler->out_of_memory = true;
    return VNI_MISSING;
}

vni_step *vni_step_in(vni_assembler *assembler, uint32_t index) {
    return index < assembler->steps.count ? &assembler->steps.items[index] : &assembler->spare;
}

vni_expression vni_begin_expression(vni_assembler *assembler) {
    if (assembler->terms.count == 0) vni_end_expression(assembler); // so that none is at 0
    return assembler->terms.count;
}

void vni_add_term(vni_assembler *assembler, vni_term term) {
    if (assembler->out_of_memory) return;
    uint32_t operands = term.kind >= VNI_FIRST_BINARY ? 2 : term.kind >= VNI_FIRST_UNARY;
    vni_term *last = operands ? &assembler->terms.items[assembler->terms.count - 1] : NULL;
    vni_term *first = operands ? last + 1 - operands : NULL;
    if (operands && first->kind == VNI_TERM_NUMBER && last->kind == VNI_TERM_NUMBER) {
        double result = vni_operate((vni_term_kind)term.kind, first->number, last->number);
        first->number = isnan(result) ? INFINITY : result; // processors differ in a NaN's bits
        assembler->terms.count -= operands - 1;
    } else if (!VNI_PUSH(allocator_of(assembler), &assembler->terms, term)) {
        assembler->out_of_memory = true;
    }
}

void vni_end_expression(vni_assembler *assembler) {
    vni_add_term(assembler, (vni_term){VNI_TERM_END});
}

vni_expression vni_expression_of(vni_assembler *assembler, vni_term term) {
    vni_expression expression = vni_begin_expression(assembler);
    vni_add_term(assembler, term);
    vni_end_expression(assembler);
    return expression;
}

static vni_sincos sincos_of(double degrees) {
    return vni_sincos_of(isfinite(degrees) ? (float)fmod(degrees, 360) : 0);
}

double vni_operate(vni_term_kind kind, double a, double b) {
    switch (kind) {
    case VNI_TERM_NEGATE: return -b;
    case VNI_TERM_NOT: return b == 0;
    case VNI_TERM_SIN: return sincos_of(b).sin;
    case VNI_TERM_COS: return sincos_of(b).cos;
    case VNI_TERM_ABS: return fabs(b);
    case VNI_TERM_FLOOR: return floor(b);
    case VNI_TERM_SQRT: return sqrt(b);
    case VNI_TERM_ADD: return a + b;
    case VNI_TERM_SUBTRACT: return a - b;
    case VNI_TERM_MULTIPLY: return a * b;
    case VNI_TERM_DIVIDE: return a / b;
    case VNI_TERM_MODULO: return a - b * floor(a / b);
    case VNI_TERM_MIN: return a < b ? a : b;
    case VNI_TERM_MAX: return a > b ? a : b;
    case VNI_TERM_LESS: return a < b;
    case VNI_TERM_AT_MOST: return a <= b;
    case VNI_TERM_GREATER: return a > b;
    case VNI_TERM_AT_LEAST: return a >= b;
    case VNI_TERM_EQUAL: return a == b;
    case VNI_TERM_UNEQUAL: return a != b;
    case VNI_TERM_AND: return a != 0 && b != 0;
    default: return a != 0 || b != 0;
    }
}

// A call whose return leads straight to an END needs no task of its own.
static void mark_tail_calls(vni_assembler *assembler) {
    vni_step *steps = assembler->steps.items;
    for (uint32_t i = 0; i + 1 < assembler->steps.count; i++) {
        if (steps[i].op != VNI_OP_CALL) continue;
        const vni_step *next = &steps[i + 1];
        while (next->op == VNI_OP_JUMP && &steps[next->jump] > next) next = &steps[next->jump];
        if (next->op == VNI_OP_END) steps[i].flags |= VNI_STEP_TAIL;
    }
}

static uint64_t hash_number(uint64_t hash, double number) {
    number += 0.0;
    return vni_hash_bytes(hash, &number, sizeof number);
}

static uint64_t hash_field(uint64_t hash, const vni_field_path *path) {
    hash = vni_hash_text(hash, path->type ? path->type->name : "");
    return vni_hash_text(vni_hash_word(hash, path->field ? path->offset - path->field->offset : 0),
                         path->field ? path->field->name : "");
}

static uint64_t hash_expression(uint64_t hash, const vni_behavior_program *program,
                                vni_expression expression) {
    if (!expression) return vni_hash_word(hash, 0);
    for (const vni_term *term = &program->terms[expression]; term->kind != VNI_TERM_END; term++) {
        hash = hash_number(vni_hash_word(hash, (uint64_t)term->name << 32 |
                                                   (uint32_t)term->index << 8 | term->kind),
                           term->number);
        if (term->kind == VNI_TERM_FIELD) hash = hash_field(hash, &program->fields[term->index]);
    }
    return hash;
}

// A call's name and arguments belong to the shape, since the task that it began would never see
// them change. Neither hash counts where the steps stand in their files.
static void hash_program(vni_behavior_program *program) {
    uint64_t shape = vni_hash_word(1, program->argument_count);
    uint64_t digest = hash_number(vni_hash_word(1, program->name), program->unit);
    for (uint32_t i = 0; i < program->argument_count; i++)
        shape = hash_number(shape, program->defaults[i]);
    bool in_call = false;
    for (const vni_step *step = program->steps + program->step_count; step-- > program->steps;) {
        bool sets_field = step->op == VNI_OP_SET && !(step->flags & VNI_STEP_RANK);
        in_call = step->op == VNI_OP_CALL || (in_call && step->op == VNI_OP_LET);
        shape = vni_hash_word(shape, (uint64_t)step->jump << 32 | step->op);
        shape = sets_field ? hash_field(shape, &program->fields[step->slot])
                           : vni_hash_word(shape, step->slot);
        if (in_call)
            shape =
                hash_expression(vni_hash_word(shape, step->name), program, step->values[VNI_VALUE]);
        if (step->op == VNI_OP_TEXT) continue;
        digest = vni_hash_word(digest, (uint64_t)step->name << 32 | step->other);
        digest = vni_hash_word(digest, (uint32_t)step->flags << 8 | step->mode);
        for (int i = 0; i < VNI_STEP_EXPRESSIONS; i++)
            digest = hash_expression(digest, program, step->values[i]);
    }
    program->shape = (uint32_t)shape;
    program->digest = vni_hash_word(digest, shape);
}

static const void *keep(vni_assembler *assembler, const void *items, size_t size) {
    const void *copy = vni_arena_copy(&assembler->content->arena, size ? items : "", size);
    assembler->out_of_memory |= !copy;
    return copy;
}

bool vni_add_program(vni_assembler *assembler, vni_behavior_program program) {
    vn_content *content = assembler->content;
    const vn_allocator *allocator = allocator_of(assembler);
    if (!assembler->out_of_memory) mark_tail_calls(assembler);
    program.step_count = assembler->steps.count;
    program.steps = keep(assembler, assembler->steps.items, program.step_count * sizeof(vni_step));
    program.terms =
        keep(assembler, assembler->terms.items, assembler->terms.count * sizeof(vni_term));
    program.fields =
        keep(assembler, assembler->fields.items, assembler->fields.count * sizeof(vni_field_path));
    if (!assembler->out_of_memory) hash_program(&program);
    vni_free(allocator, assembler->steps.items);
    vni_free(allocator, assembler->terms.items);
    vni_free(allocator, assembler->fields.items);
    content->programs_digest += program.digest;
    return !assembler->out_of_memory && VNI_PUSH(allocator, &content->programs, program) &&
           vni_map_put(&content->program_by_name, allocator, program.name,
                       content->programs.count - 1);
}
