// The verbs of motion and action. behavior_keys.c lists their keys, which are checked by now.
#include "content/behavior/compiler.h"

#include "base/parse.h"
#include "ecs/field.h"

#include <vernier/event.h>

#include <string.h>

// A step that is being compiled.
typedef struct phrase {
    vni_compiler *c;
    vni_node *step, *value; // the second is the verb's
    const vni_word *verb;
} phrase;

static vni_node *option(const phrase *p, const char *key) { return vni_node_find(p->step, key); }

static vni_expression number(const phrase *p, const char *key) {
    return vni_compile_number(p->c, option(p, key));
}

static vn_name name(const phrase *p, const char *key, const char *refers_to) {
    return vni_name_in(p->c, p->step, key, refers_to);
}

static uint16_t flag(const phrase *p, const char *key, bool fallback, uint16_t bit) {
    return vni_bool_in(p->c, p->step, key, fallback) ? bit : 0;
}

static uint8_t ease(const phrase *p) {
    return vni_choice_of(p->c, option(p, "ease"), vni_find_word(p->verb->options, "ease"));
}

static uint32_t emit(const phrase *p, vni_step step) { return vni_emit(p->c, p->step, step); }

// A step that lasts for its `over`.
static void emit_lasting(const phrase *p, vni_step step) {
    p->c->may_wait |= step.values[VNI_OVER] || step.op == VNI_OP_ORBIT || step.op == VNI_OP_FOLLOW;
    emit(p, step);
}

static void emit_wait(const phrase *p, vni_expression seconds, uint8_t undo) {
    if (!seconds) return;
    emit(p, (vni_step){VNI_OP_WAIT, undo, .values = {seconds}});
    p->c->may_wait = true;
}

static void refuse_both(const phrase *p, const char *one, const char *other) {
    if (option(p, one) && option(p, other))
        vni_scene_error(p->c->binder->scene, option(p, other), "give either '%s' or '%s'", one,
                        other);
}

static void require(const phrase *p, const char *key, const char *needed) {
    if (option(p, key) && !option(p, needed))
        vni_scene_error(p->c->binder->scene, option(p, key), "'%s' needs '%s' beside it", key,
                        needed);
}

static bool is_word(const vni_node *node, const char *word) {
    return strcmp(node->text, word) == 0;
}

static void compile_wait(const phrase *p) { emit_wait(p, number(p, "wait"), 0); }

static vni_expression aim_of(const phrase *p) {
    vni_assembler *assembler = &p->c->assembler;
    vn_name target = is_word(option(p, "aim"), "nearest") ? 0 : name(p, "aim", "entity");
    vni_expression heading = vni_begin_expression(assembler);
    vni_add_term(assembler, (vni_term){VNI_TERM_AIM, .name = target});
    if (option(p, "angle")) {
        vni_add_number_terms(p->c, option(p, "angle"));
        vni_add_term(assembler, (vni_term){VNI_TERM_ADD});
    }
    vni_end_expression(assembler);
    return heading;
}

static void compile_steering(const phrase *p) {
    refuse_both(p, "heading", "aim");
    require(p, "angle", "aim");
    vni_expression over = vni_compile_once(p->c, option(p, "over"), 0);
    vni_expression heading = option(p, "aim") ? aim_of(p) : number(p, "heading");
    vni_expression speed = number(p, "speed"), turn = number(p, "turn");
    if (heading) emit(p, (vni_step){VNI_OP_HEADING, ease(p), .values = {heading, over}});
    if (speed) emit(p, (vni_step){VNI_OP_SPEED, ease(p), .values = {speed, over}});
    if (turn) emit(p, (vni_step){VNI_OP_TURN, ease(p), .values = {turn, over}});
    emit_wait(p, over,
              (uint8_t)((heading ? VNI_UNDO_HEADING : 0) | (speed ? VNI_UNDO_SPEED : 0) |
                        (turn ? VNI_UNDO_TURN : 0)));
}

static void compile_move(const phrase *p) {
    vni_step move = {VNI_OP_MOVE, ease(p), .flags = flag(p, "face", false, VNI_STEP_FACE)};
    move.values[VNI_OVER] = number(p, "over");
    vni_compile_point(p->c, p->value, &move);
    emit_lasting(p, move);
}

static void compile_orbit(const phrase *p) {
    vni_step orbit = {VNI_OP_ORBIT, ease(p), .flags = flag(p, "face", false, VNI_STEP_FACE)};
    orbit.values[VNI_VALUE] = vni_number_or(p->c, option(p, "rate"), 90);
    orbit.values[VNI_OVER] = number(p, "over");
    orbit.values[VNI_RADIUS_OF_ORBIT] = number(p, "radius");
    if (!vni_is_text(p->value)) {
        vni_compile_point(p->c, p->value, &orbit);
    } else if (is_word(p->value, "shooter")) {
        orbit.flags |= VNI_STEP_SHOOTER;
    } else {
        orbit.name = name(p, "orbit", "entity");
    }
    emit_lasting(p, orbit);
}

static void compile_path(const phrase *p) {
    refuse_both(p, "speed", "over");
    vni_step follow = {VNI_OP_FOLLOW, ease(p), .name = name(p, "path", "paths")};
    follow.flags = flag(p, "face", true, VNI_STEP_FACE);
    follow.flags |= flag(p, "relative", false, VNI_STEP_RELATIVE);
    follow.values[VNI_VALUE] = number(p, "speed");
    follow.values[VNI_OVER] = number(p, "over");
    follow.values[VNI_MIRROR] = number(p, "mirror");
    emit_lasting(p, follow);
}

static void compile_set(const phrase *p) { vni_compile_set(p->c, p->step, ease(p)); }

static bool is_true(const vni_node *node) {
    bool truth;
    return node->kind == VNI_NODE_PLAIN && vni_parse_bool(node->text, &truth) && truth;
}

// The members of a verb's map. `true` is an empty one, and a name alone is its first member.
static phrase members_of(const phrase *p, vn_name *first) {
    phrase inner = {p->c, p->value, .verb = p->verb};
    const char *key = p->verb->members->name;
    vni_check_keys(p->c, p->value, p->verb->members, NULL);
    if (p->value->kind == VNI_NODE_MAP) {
        *first = name(&inner, key, NULL);
    } else if (!is_true(p->value)) {
        *first = vni_intern_name(p->c->binder, p->value, p->verb->name);
    }
    return inner;
}

// What another entity waits for does not make this one wait.
static void compile_block_of(const phrase *p, uint32_t owner, vni_node *steps, bool has_path) {
    bool waited = p->c->may_wait;
    vni_step_in(&p->c->assembler, owner)->flags |= VNI_STEP_BLOCK;
    if (has_path && steps) {
        uint32_t fork = emit(p, (vni_step){VNI_OP_FORK});
        compile_path(p);
        vni_end_block(p->c, p->step, fork);
        fork = emit(p, (vni_step){VNI_OP_FORK});
        vni_compile_steps(p->c, steps);
        vni_end_block(p->c, p->step, fork);
        emit(p, (vni_step){VNI_OP_JOIN});
    } else if (has_path) {
        compile_path(p);
    } else {
        vni_compile_steps(p->c, steps);
    }
    vni_end_block(p->c, p->step, owner);
    p->c->may_wait = waited;
}

// Which parts there are is known only once the scene is bound.
static void note_part(const phrase *p, vni_node *part) {
    if (part && vni_is_text(part)) VNI_APPEND(p->c->binder, &p->c->binder->part_references, part);
}

static void compile_fire(const phrase *p) {
    static const char *const numbers[] = {"count", "arc",   "gap",  "spread",
                                          "speed", "angle", "range"};
    _Static_assert(VNI_COUNT_OF(numbers) == VNI_AIM_RANGE + 1, "a key for each number of a volley");
    vni_step fire = {VNI_OP_FIRE};
    phrase volley = members_of(p, &fire.other);
    if (fire.other) note_part(p, vni_is_text(p->value) ? p->value : option(&volley, "from"));
    fire.name = name(&volley, "shot", "prefab");
    for (size_t i = 0; i < VNI_COUNT_OF(numbers); i++) fire.values[i] = number(&volley, numbers[i]);
    fire.mode = vni_choice_of(p->c, option(&volley, "aim"), vni_find_word(p->verb->members, "aim"));
    fire.flags = flag(&volley, "inherit", false, VNI_STEP_INHERIT) |
                 (option(&volley, "aim") ? VNI_STEP_AIMS : 0);
    vni_node *steps = option(&volley, "behavior");
    if (steps && !vni_add_local(p->c, steps, (vni_local){"n", VNI_TERM_COUNTER}, &fire.slot))
        return;
    uint32_t index = emit(p, fire);
    if (!steps) return;
    compile_block_of(p, index, steps, false);
    p->c->local_count--;
}

static void emit_unless_first(const phrase *p, uint16_t counter, vni_expression seconds) {
    vni_expression later =
        vni_expression_of(&p->c->assembler, (vni_term){VNI_TERM_COUNTER, counter});
    uint32_t test = emit(p, (vni_step){VNI_OP_UNLESS, .values = {later}});
    emit_wait(p, seconds, 0);
    vni_jump_here(&p->c->assembler, test);
}

static void compile_spawn(const phrase *p) {
    static const char *const on_path[] = {"speed", "over", "ease", "mirror", "face", "relative"};
    for (size_t i = 0; i < VNI_COUNT_OF(on_path); i++) require(p, on_path[i], "path");
    require(p, "every", "count");
    vni_compiler *c = p->c;
    vni_step loop = {VNI_OP_LOOP, .values = {number(p, "count")}};
    bool is_loop = option(p, "count") != NULL;
    if (is_loop && !vni_add_local(c, p->step, (vni_local){"i", VNI_TERM_COUNTER}, &loop.slot))
        return;
    uint32_t first = is_loop ? emit(p, loop) : 0;
    if (option(p, "every")) emit_unless_first(p, loop.slot, number(p, "every"));

    vni_step spawn = {VNI_OP_SPAWN, .name = name(p, "spawn", "prefab"),
                      .values = {number(p, "heading")}};
    vni_compile_point(c, option(p, "at"), &spawn);
    uint32_t index = emit(p, spawn);
    if (option(p, "path") || option(p, "behavior"))
        compile_block_of(p, index, option(p, "behavior"), option(p, "path"));
    if (is_loop) {
        emit(p, (vni_step){VNI_OP_NEXT, .slot = loop.slot, .jump = first + 1});
        vni_jump_here(&c->assembler, first);
        c->local_count--;
    }
    if (!vni_bool_in(c, p->step, "wait", false)) return;
    vni_expression gone = vni_begin_expression(&c->assembler);
    vni_add_term(&c->assembler, (vni_term){VNI_TERM_COUNT, .name = spawn.name});
    vni_add_term(&c->assembler, (vni_term){VNI_TERM_NOT});
    vni_end_expression(&c->assembler);
    emit(p, (vni_step){VNI_OP_WATCH, .values = {gone}});
    c->may_wait = true;
}

static void compile_bulletml(const phrase *p) {
    vni_bulletml_key key;
    vni_value_reset(VN_TYPE(vni_bulletml_key), &key);
    vni_bind_value(
        &(vni_bind_target){p->c->binder, VN_TYPE(vni_bulletml_key), (unsigned char *)&key},
        p->value);
    vni_compile_bulletml_call(p->c, p->value, &key);
}

static void compile_swap(const phrase *p) {
    require(p, "swap", "into");
    vn_name part = name(p, "swap", NULL);
    note_part(p, p->value);
    emit(p, (vni_step){VNI_OP_SWAP, .name = name(p, "into", "prefab"), .other = part});
}

// With `over` it is switched off again, by the end of a phase that has only that time.
static void emit_switch(const phrase *p, vni_step step) {
    vni_node *over = option(p, "over");
    uint32_t fork = over ? emit(p, (vni_step){VNI_OP_FORK}) : 0;
    emit(p, step);
    if (!over) return;
    vni_end_block(p->c, p->step, fork);
    emit_lasting(p, (vni_step){VNI_OP_WATCH, .values[VNI_OVER] = vni_compile_number(p->c, over)});
}

static void compile_drive(const phrase *p) {
    vn_name action = name(p, "drive", "action");
    emit_switch(p, (vni_step){VNI_OP_DRIVE, .name = action,
                              .values = {vni_number_or(p->c, option(p, "amount"), 1)}});
}

static void compile_beam(const phrase *p) {
    vn_name part = name(p, "from", NULL);
    note_part(p, option(p, "from"));
    emit_switch(p, (vni_step){VNI_OP_BEAM, .other = part, .values = {number(p, "beam")}});
}

static void compile_cue(const phrase *p) {
    vni_binder *binder = p->c->binder;
    bool is_sound = vni_find_symbol(binder, "sounds", p->value->text) != VNI_MISSING;
    vn_name cue = name(p, "cue", is_sound ? "sounds" : "effects");
    emit(p, (vni_step){VNI_OP_CUE, .name = cue});
}

static void compile_animate(const phrase *p) {
    emit(p, (vni_step){VNI_OP_ANIMATE, .name = name(p, "animate", NULL)});
}

static void compile_clear(const phrase *p) {
    vni_step clear = {VNI_OP_CLEAR};
    phrase members = members_of(p, &clear.other);
    refuse_both(&members, "team", "prefab");
    if (option(&members, "prefab")) {
        clear.other = name(&members, "prefab", "prefab");
        clear.flags = VNI_STEP_BY_PREFAB;
    }
    clear.name = name(&members, "into", "prefab");
    clear.values[VNI_VALUE] = number(&members, "within");
    emit(p, clear);
}

static void compile_signal(const phrase *p) {
    vni_step signal = {VNI_OP_SIGNAL, .flags = flag(p, "local", false, VNI_STEP_LOCAL)};
    signal.name = name(p, "signal", NULL);
    signal.values[VNI_VALUE] = number(p, "amount");
    emit(p, signal);
}

static void compile_die(const phrase *p) {
    bool is_damage = !is_true(p->value) && vni_choice_of(p->c, p->value, p->verb);
    emit(p, (vni_step){VNI_OP_DIE, is_damage ? VN_DEATH_DAMAGE : VN_DEATH_DESTROYED});
    p->c->may_wait = true; // it leaves a loop as well
}

static void compile_say(const phrase *p) { vni_compile_say(p->c, p->step, p->verb); }
static void compile_menu(const phrase *p) { vni_compile_menu(p->c, p->step, p->verb); }

static void compile_stage(const phrase *p) {
    emit(p, (vni_step){VNI_OP_STAGE, .name = name(p, "stage", "stages")});
}

static void compile_music(const phrase *p) {
    bool is_silence = vni_is_text(p->value) && is_word(p->value, "none");
    vni_step music = {VNI_OP_MUSIC, .name = is_silence ? 0 : name(p, "music", "sounds")};
    music.values[VNI_OVER] = vni_number_or(p->c, option(p, "fade"), 1);
    emit(p, music);
}

static void compile_hit_stop(const phrase *p) {
    emit(p, (vni_step){VNI_OP_HIT_STOP, .values = {number(p, "hit_stop")}});
}

static void compile_slow_motion(const phrase *p) {
    vni_expression speed = number(p, "slow_motion");
    emit(p, (vni_step){VNI_OP_SLOW, .values = {speed, number(p, "over")}});
}

static const struct {
    const char *verb;
    void (*compile)(const phrase *p);
} compilers[] = {
    {"wait", compile_wait},         {"speed", compile_steering},
    {"turn", compile_steering},     {"heading", compile_steering},
    {"aim", compile_steering},      {"move", compile_move},
    {"orbit", compile_orbit},       {"path", compile_path},
    {"set", compile_set},           {"fire", compile_fire},
    {"spawn", compile_spawn},       {"bulletml", compile_bulletml},
    {"swap", compile_swap},         {"drive", compile_drive},
    {"beam", compile_beam},         {"cue", compile_cue},
    {"animate", compile_animate},   {"clear", compile_clear},
    {"signal", compile_signal},     {"die", compile_die},
    {"say", compile_say},           {"menu", compile_menu},
    {"stage", compile_stage},       {"music", compile_music},
    {"hit_stop", compile_hit_stop}, {"slow_motion", compile_slow_motion},
};

void vni_compile_action(vni_compiler *c, vni_node *step, const vni_word *verb) {
    size_t at = 0;
    while (at + 1 < VNI_COUNT_OF(compilers) && strcmp(compilers[at].verb, verb->name) != 0) at++;
    VNI_ASSERT(strcmp(compilers[at].verb, verb->name) == 0);
    compilers[at].compile(&(phrase){c, step, vni_node_find(step, verb->name), verb});
}
