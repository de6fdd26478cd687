// Whole programs: the scene's `behaviors`, each entity's own, and BulletML with its settings.
#include "content/behavior/compiler.h"

#include "base/hash.h"
#include "content/behavior/bulletml.h"
#include "content/scene/suggest.h"
#include "ecs/field.h"

#include <stdio.h>
#include <string.h>

#define COMPILED "what an entity's program was compiled from"
#define PARTS "a part's name"

enum { MAX_WARNINGS = 20 };

const char *vni_kept_path(vni_binder *binder, uint16_t document) {
    const char *path = binder->scene->documents[document].path;
    if (!binder->kept_paths[document] && path)
        binder->kept_paths[document] = vni_content_copy(binder, path, strlen(path) + 1, 1);
    return binder->kept_paths[document];
}

// The last file that has a behaviour replaces it whole.
static vni_node *find_named(const vni_binder *binder, const char *name) {
    uint32_t index = vni_find_symbol(binder, VNI_BEHAVIORS, name);
    return index == VNI_MISSING ? NULL : binder->behaviors.items[2 * index + 1];
}

static vni_node *arguments_of(const vni_node *behavior) {
    vni_node *arguments = vni_node_find(behavior, "args");
    return arguments && arguments->kind == VNI_NODE_MAP && arguments->count <= VNI_MAX_ARGUMENTS
               ? arguments
               : NULL;
}

static double default_of(vni_binder *binder, vni_node *arguments, uint32_t index) {
    double number = 0;
    vn_field field = {vni_node_key(arguments, index)->text, VN_KIND_F32};
    return vni_read_number(binder, &field, vni_node_value(arguments, index), &number) ? number : 0;
}

static void report_unknown_behavior(vni_binder *binder, vni_node *name) {
    if (vni_find_word(vni_verbs, name->text)) {
        vni_scene_error(binder->scene, name, "'%s' needs a value, as in {%s: ...}", name->text,
                        name->text);
        return;
    }
    vni_suggestion suggestion = {name};
    for (uint32_t i = 0; !name->has_error && i < binder->behaviors.count; i += 2) {
        vni_suggest(&suggestion, binder->behaviors.items[i]->text);
    }
    vni_error_unknown(binder->scene, &suggestion, "behaviour");
}

static void check_arguments(vni_binder *binder, vni_node *given, vni_node *declared) {
    if (!vni_expect_map(binder, given, "with")) return;
    for (uint32_t i = 0; i < given->count; i++) {
        vni_suggestion suggestion = {vni_node_key(given, i)};
        if (vni_node_find(declared, suggestion.node->text)) continue;
        for (uint32_t at = 0; declared && at < declared->count; at++)
            vni_suggest(&suggestion, vni_node_key(declared, at)->text);
        vni_error_unknown(binder->scene, &suggestion, "argument");
    }
}

void vni_compile_call(vni_compiler *c, vni_node *name, vni_node *arguments) {
    vni_node *behavior = find_named(c->binder, name->text);
    c->may_wait = true; // or else the limit on a tick's steps will find out
    if (!behavior) {
        report_unknown_behavior(c->binder, name);
        return;
    }
    vni_node *declared = arguments_of(behavior);
    check_arguments(c->binder, arguments, declared);
    for (uint32_t i = 0; declared && i < declared->count; i++) {
        vni_node *given = vni_node_find(arguments, vni_node_key(declared, i)->text);
        vni_expression value = vni_number_or(c, given, default_of(c->binder, declared, i));
        vni_emit(c, name,
                 (vni_step){VNI_OP_LET, .slot = (uint16_t)(VNI_MAX_LOCALS + i), .values = {value}});
    }
    vni_emit(c, name,
             (vni_step){VNI_OP_CALL, .slot = VNI_MAX_LOCALS, .name = vn_name_of(name->text)});
}

// A program's name is that of a text, so that two cannot share one unseen.
static vn_name name_program(vni_binder *binder, vni_node *node, const char *head,
                            const char *tail) {
    size_t size = strlen(head) + strlen(tail) + 1;
    char *text = vni_scene_alloc(binder->scene, size, 1);
    if (!text) return 0;
    snprintf(text, size, "%s%s", head, tail);
    vni_node named = *node;
    named.text = text;
    named.kind = VNI_NODE_QUOTED;
    return vni_intern_name(binder, &named, "behavior");
}

static void finish(vni_compiler *c, vni_node *node, vni_behavior_program program) {
    vni_emit(c, node, (vni_step){VNI_OP_END});
    vni_scene_check_alloc(c->binder->scene, vni_add_program(&c->assembler, program));
}

typedef struct reporter {
    vni_scene *scene;
    vni_node *node;
} reporter;

static void report_at_node(void *user, const vn_message *message) {
    const reporter *self = user;
    char line[1024];
    vni_message_format(message, line, sizeof line);
    vni_scene_error(self->scene, self->node, "cannot play the pattern: %s", line);
}

void vni_compile_bulletml_call(vni_compiler *c, vni_node *node, const vni_bulletml_key *key) {
    enum { BYTES_PER_ELEMENT = 256 };
    vni_binder *binder = c->binder;
    const vni_asset *asset = vni_bound_asset(binder, VNI_ASSET_PATTERN, key->file);
    c->may_wait = true;
    if (!asset || !key->shot) {
        if (binder->scene->result == VN_OK)
            vni_scene_error(binder->scene, node, "'bulletml' needs a 'file' and a 'shot'");
        return;
    }
    char settings[24];
    uint64_t hash = vni_value_hash(1, VN_TYPE(vni_bulletml_key), key, VNI_DROP_ZERO_SIGN);
    snprintf(settings, sizeof settings, "#%08x%08x", (unsigned)(hash >> 32),
             (unsigned)(hash & UINT32_MAX));
    vn_name name = name_program(binder, node, asset->path, settings);
    if (!name) return;
    if (!vni_content_program(binder->content, name) &&
        vni_count_expansion(binder, node,
                            (uint64_t)asset->pattern.element_count * BYTES_PER_ELEMENT)) {
        vn_log log = {report_at_node, &(reporter){binder->scene, node}};
        vn_result result = vni_compile_bulletml(binder->content, name, asset, key, &log);
        vni_scene_check_alloc(binder->scene, result != VN_ERROR_MEMORY);
    }
    vni_emit(c, node, (vni_step){VNI_OP_CALL, .slot = VNI_MAX_LOCALS, .name = name});
}

void vni_declare_behaviors(vni_binder *binder, vni_node *library) {
    for (uint32_t i = 0; library && library->kind == VNI_NODE_MAP && i < library->count; i++) {
        vni_node *name = vni_node_key(library, i), *behavior = vni_node_value(library, i);
        uint32_t index = vni_find_symbol(binder, VNI_BEHAVIORS, name->text);
        if (index != VNI_MISSING) {
            binder->behaviors.items[2 * index + 1] = behavior;
        } else if (vni_define_symbol(binder, VNI_BEHAVIORS, name->text,
                                     binder->behaviors.count / 2) &&
                   vni_scene_check_alloc(binder->scene,
                                         VNI_RESERVE(binder->allocator, &binder->behaviors,
                                                     binder->behaviors.count + 2))) {
            binder->behaviors.items[binder->behaviors.count++] = name;
            binder->behaviors.items[binder->behaviors.count++] = behavior;
        }
    }
}

static void compile_named(vni_binder *binder, vni_node *name, vni_node *behavior) {
    static const vni_word members[] = {{"steps"}, {"args"}, {0}};
    vni_compiler c = {binder, {binder->content}};
    vni_behavior_program program = {vn_name_of(name->text)};
    if (!program.name) return; // an empty name, which has its error already
    vni_node *steps = vni_node_find(behavior, "steps"), *arguments = arguments_of(behavior);
    if (steps || vni_node_find(behavior, "args")) vni_check_keys(&c, behavior, members, NULL);
    if (!arguments && vni_node_find(behavior, "args")) {
        vni_scene_error(binder->scene, vni_node_find(behavior, "args"),
                        "'args' must be a map of at most %d names, each with its default",
                        VNI_MAX_ARGUMENTS);
    }
    if (!steps && arguments)
        vni_scene_error(binder->scene, behavior, "this behaviour has 'args', but no 'steps'");
    for (uint32_t i = 0; arguments && i < arguments->count; i++) {
        c.locals[c.local_count++] = (vni_local){vni_node_key(arguments, i)->text, VNI_TERM_LOCAL};
        program.defaults[program.argument_count++] = default_of(binder, arguments, i);
    }
    if (steps || !vni_node_find(behavior, "args")) vni_compile_steps(&c, steps ? steps : behavior);
    finish(&c, behavior, program);
}

// Only a warning, since a game may attach parts of its own.
static void check_part_references(vni_binder *binder) {
    const vni_pending_prefab *prefabs = binder->prefabs.items;
    for (uint32_t i = 0; binder->part_references.count && i < binder->prefabs.count; i++) {
        const char *part = vni_content_text(binder->content, prefabs[i].prefab.part);
        if (vni_find_symbol(binder, PARTS, part) == VNI_MISSING)
            vni_define_symbol(binder, PARTS, part, i);
    }
    for (uint32_t i = 0, warnings = 0; i < binder->part_references.count && warnings < MAX_WARNINGS;
         i++) {
        vni_suggestion suggestion = {binder->part_references.items[i]};
        const char *name = suggestion.node->text;
        if (vni_find_symbol(binder, PARTS, name) != VNI_MISSING) continue;
        bool is_prefab = vni_find_symbol(binder, VNI_PREFABS, name) != VNI_MISSING;
        for (uint32_t at = 0; at < binder->prefabs.count; at++) {
            if (prefabs[at].prefab.part)
                vni_suggest(&suggestion,
                            vni_content_text(binder->content, prefabs[at].prefab.part));
        }
        char hint[256] = "";
        if (suggestion.best) snprintf(hint, sizeof hint, "; did you mean '%s'?", suggestion.best);
        if (is_prefab)
            snprintf(hint, sizeof hint, "; to fire that prefab, write {fire: {shot: %s}}", name);
        vni_scene_warning(binder->scene, suggestion.node, "nothing in the scene has a part '%s'%s",
                          name, hint);
        vni_define_symbol(binder, PARTS, name, 0);
        warnings++;
    }
}

void vni_compile_named_behaviors(vni_binder *binder) {
    for (uint32_t i = 0; i + 1 < binder->behaviors.count && !binder->scene->stopped; i += 2) {
        compile_named(binder, binder->behaviors.items[i], binder->behaviors.items[i + 1]);
    }
    if (binder->scene->result == VN_OK) check_part_references(binder);
}

static vn_name compile_own(vni_binder *binder, vni_node *steps, const vni_bulletml_key *pattern,
                           vni_node *node, const char *id) {
    vni_compiler c = {binder, {binder->content}};
    bool both = steps && pattern;
    uint32_t fork = both ? vni_emit(&c, node, (vni_step){VNI_OP_FORK}) : 0;
    if (steps) vni_compile_steps(&c, steps);
    if (both) vni_end_block(&c, node, fork);
    if (both) fork = vni_emit(&c, node, (vni_step){VNI_OP_FORK});
    if (pattern) vni_compile_bulletml_call(&c, node, pattern);
    if (both) vni_end_block(&c, node, fork);
    if (both) vni_emit(&c, node, (vni_step){VNI_OP_JOIN});
    vn_name name = name_program(binder, node, id, " (its behaviour)");
    finish(&c, node, (vni_behavior_program){name ? name : 1});
    return name;
}

static const vn_type *behavior_type(const vni_binder *binder) {
    const vni_key *key;
    for (int i = 0; (key = binder->content->key_at(i)) && !vni_is_behavior_type(key->type());) i++;
    return key ? key->type() : NULL;
}

// All that inherit the same steps and pattern share one program, named after the first.
void vni_compile_own_behavior(vni_binder *binder, vni_prefab_def *def, vni_node *node,
                              const char *id) {
    const vni_value *value = vni_def_value(def, VN_TYPE(vni_bulletml_key));
    const vni_bulletml_key *pattern = value ? value->bytes : NULL;
    bool is_unfinished = pattern && (!pattern->file || !pattern->shot) && !strchr(id, '@');
    if (is_unfinished) pattern = NULL; // a prefab may leave the rest to those that inherit from it
    if (!def->behavior && !pattern) return;
    char source[64];
    snprintf(source, sizeof source, "%p %p", (void *)def->behavior, (const void *)pattern);
    vn_name name = vni_find_symbol(binder, COMPILED, source);
    if (name == VNI_MISSING) {
        name = compile_own(binder, def->behavior, pattern, node, id);
        const char *kept = vni_scene_copy(binder->scene, source, strlen(source));
        if (kept) vni_define_symbol(binder, COMPILED, kept, name);
    }
    const vn_type *type = behavior_type(binder);
    unsigned char *bytes = type ? vni_def_write(binder, def, type) : NULL;
    if (bytes) memcpy(bytes, &name, sizeof name);
}
