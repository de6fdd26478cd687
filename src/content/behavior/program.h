// A behaviour or a BulletML pattern, compiled: a list of steps, whose numbers are expressions.
// Programs belong to the content. An entity holds only its places in them: see sim/behavior/task.h.
#ifndef VNI_PROGRAM_H
#define VNI_PROGRAM_H

#include "base/log.h"
#include "base/memory.h"

#include <vernier/content.h>

#include <math.h>

// A task keeps its arguments and the counters of its loops in locals. Temporaries come after those,
// and last only until it next waits.
enum {
    VNI_MAX_ARGUMENTS = 8,
    VNI_MAX_LOCALS = 10,
    VNI_MAX_TEMPORARIES = 20,
    VNI_MAX_OPERANDS = 32
};

// An expression is a run of terms for a stack machine.
typedef enum vni_term_kind {
    VNI_TERM_END,
    VNI_TERM_NUMBER,
    VNI_TERM_LOCAL,   // `index`
    VNI_TERM_COUNTER, // of the loop that has the local `index`
    VNI_TERM_FIELD,   // `index` in the program's fields
    VNI_TERM_RANDOM,
    VNI_TERM_RANK,
    VNI_TERM_PLAYERS,
    VNI_TERM_X,
    VNI_TERM_Y,
    VNI_TERM_HEADING,
    VNI_TERM_SPEED,
    VNI_TERM_AGE,
    VNI_TERM_HEALTH,
    VNI_TERM_AIM,      // at the entity `name`, or for 0 at the nearest enemy
    VNI_TERM_DISTANCE, // to the nearest enemy
    VNI_TERM_COUNT,    // of the prefab `name`
    VNI_TERM_HELD,     // the action `name`
    VNI_TERM_HEARD,    // the signal `name`

    VNI_FIRST_UNARY,
    VNI_TERM_NEGATE = VNI_FIRST_UNARY,
    VNI_TERM_NOT,
    VNI_TERM_SIN,
    VNI_TERM_COS,
    VNI_TERM_ABS,
    VNI_TERM_FLOOR,
    VNI_TERM_SQRT,

    VNI_FIRST_BINARY,
    VNI_TERM_ADD = VNI_FIRST_BINARY,
    VNI_TERM_SUBTRACT,
    VNI_TERM_MULTIPLY,
    VNI_TERM_DIVIDE,
    VNI_TERM_MODULO,
    VNI_TERM_MIN,
    VNI_TERM_MAX,
    VNI_TERM_LESS,
    VNI_TERM_AT_MOST,
    VNI_TERM_GREATER,
    VNI_TERM_AT_LEAST,
    VNI_TERM_EQUAL,
    VNI_TERM_UNEQUAL,
    VNI_TERM_AND,
    VNI_TERM_OR,
} vni_term_kind;

typedef struct vni_term {
    uint8_t kind;
    uint16_t index;
    vn_name name;
    double number;
} vni_term;

typedef uint32_t vni_expression; // the index of its first term, or 0 for none

typedef enum vni_field_owner {
    VNI_OF_ENTITY,
    VNI_OF_STATE,
    VNI_OF_PROFILE,
    VNI_OF_STAGE
} vni_field_owner;

// One number within an entity's property or component, or within what the whole world has.
typedef struct vni_field_path {
    const vn_type *type; // NULL for one of a game that is not there, which reads as 0
    const vn_field *field;
    uint32_t offset;
    vni_field_owner owner;
    bool is_channel; // one byte of a colour
} vni_field_path;

// Each names the members of a step that it uses. A *block* is the steps from the next one up to an
// END, which another task runs while this one goes on at `jump`.
typedef enum vni_op {
    VNI_OP_END,
    VNI_OP_LET,    // the local or temporary `slot` = value
    VNI_OP_JUMP,   // to `jump`
    VNI_OP_UNLESS, // value: jumps if it is 0
    VNI_OP_LOOP,   // value times, or for ever; counts in `slot`, and ends at `jump`
    VNI_OP_NEXT,   // of the loop in `slot`, whose first step is `jump`
    VNI_OP_WAIT,   // value in seconds; `mode` has the VNI_UNDO bits of the easing that it waits for
    VNI_OP_FORK,   // a block
    VNI_OP_JOIN,   // waits for the blocks
    VNI_OP_WATCH,  // runs the blocks until value is true, or for the time in VNI_OVER
    VNI_OP_CALL,   // the program `name`, or for 0 this one at `jump`; its arguments start at `slot`

    // These take VNI_OVER, and `mode` is a vni_ease. The first three do not wait.
    VNI_OP_SPEED,
    VNI_OP_TURN,
    VNI_OP_HEADING,
    VNI_OP_SET,    // the field `slot`, or with VNI_STEP_RANK the world's rank
    VNI_OP_MOVE,   // to VNI_X and VNI_Y
    VNI_OP_ORBIT,  // the entity `name`, or VNI_X and VNI_Y; at value degrees a second
    VNI_OP_FOLLOW, // the path `name`; value is a speed

    VNI_OP_FIRE,  // the shot `name`, from the part `other`; `mode` is a vn_aim; `slot` counts the
                  // shots
    VNI_OP_SPAWN, // the prefab `name`, at VNI_X and VNI_Y; value is a heading
    VNI_OP_SWAP,  // the part `other` for the prefab `name`
    VNI_OP_DRIVE, // the action `name`, by value
    VNI_OP_BEAM,  // those of the part `other`, on or off by value
    VNI_OP_CUE,
    VNI_OP_ANIMATE,
    VNI_OP_CLEAR,  // the team `other`, into the prefab `name`, within value
    VNI_OP_SIGNAL, // `name`, with value
    VNI_OP_DIE,    // `mode` is the cause

    VNI_OP_STAGE,    // enters `name`
    VNI_OP_MUSIC,    // the sound `name`, with a crossfade of VNI_OVER
    VNI_OP_HIT_STOP, // value in seconds
    VNI_OP_SLOW,     // value is the speed, for VNI_OVER
    // See menu_verbs.c. It has `slot` items, of which it offers value; `mode` is its anchor;
    // VNI_OVER is its funds, or a caption's time.
    VNI_OP_MENU,
    VNI_OP_ITEM, // enabled by value, at the price in VNI_OVER; its steps are at `jump`
    VNI_OP_TEXT, // `name`, which no digest counts

    // BulletML's own, in its units. `mode` is a vni_element_type, and VNI_OVER a number of frames.
    VNI_OP_FRAMES,
    VNI_OP_NEXT_ACTION,
    VNI_OP_SETTLE, // as that, and then waits for its changes
    VNI_OP_SHOT_DIRECTION,
    VNI_OP_SHOT_SPEED,
    VNI_OP_SHOOT, // the prefab `name`, which runs this program from `jump` with the locals from
                  // `slot`
    VNI_OP_CHANGE_DIRECTION,
    VNI_OP_CHANGE_SPEED,
    VNI_OP_ACCEL, // along the axis `slot`
    VNI_OP_VANISH,
} vni_op;

enum { VNI_STEPS_AN_ITEM = 4 }; // a MENU or an ITEM, with its TEXTs

// The places of a step's expressions.
enum {
    VNI_VALUE,
    VNI_OVER,
    VNI_X,
    VNI_Y,
    VNI_RADIUS_OF_ORBIT,
    VNI_MIRROR,
    VNI_STEP_EXPRESSIONS = 7
};
enum { VNI_SHOTS, VNI_ARC, VNI_GAP, VNI_SPREAD, VNI_SHOT_SPEED, VNI_ANGLE, VNI_AIM_RANGE };

typedef enum vni_ease { VNI_EASE_LINEAR, VNI_EASE_IN, VNI_EASE_OUT, VNI_EASE_IN_OUT } vni_ease;

// A step's flags.
enum {
    VNI_STEP_BLOCK = 1 << 0,    // what it fires or spawns runs its block
    VNI_STEP_TAIL = 1 << 1,     // nothing is left to do after the call
    VNI_STEP_ONCE = 1 << 2,     // the loop runs at least once
    VNI_STEP_FACE = 1 << 3,     // the heading follows the way
    VNI_STEP_RELATIVE = 1 << 4, // the path starts where the entity is
    VNI_STEP_AIMS = 1 << 5,     // `mode` replaces the weapon's aim
    VNI_STEP_INHERIT = 1 << 6,
    VNI_STEP_LOCAL = 1 << 7, // the signal is for its own hierarchy
    VNI_STEP_RANK = 1 << 8,
    VNI_STEP_SHOOTER = 1 << 9,    // it orbits the entity that fired it
    VNI_STEP_FIRST = 1 << 10,     // the first block that ends ends the others
    VNI_STEP_BY_PREFAB = 1 << 11, // it clears all of the prefab `other`
    VNI_STEP_LIVE = 1 << 12,      // these four are as in vernier/menu.h
    VNI_STEP_CARDS = 1 << 13,
    VNI_STEP_FUNDS = 1 << 14,
    VNI_STEP_BACK = 1 << 15,
};

// What must be taken back if a task is ended in the middle of its step.
enum {
    VNI_UNDO_SPEED = 1 << 0,
    VNI_UNDO_TURN = 1 << 1,
    VNI_UNDO_HEADING = 1 << 2,
    VNI_UNDO_VELOCITY = 1 << 3,
    VNI_UNDO_DRIVE = 1 << 4,
    VNI_UNDO_BEAM = 1 << 5,
    VNI_UNDO_ACCEL = 1 << 6,
};

typedef struct vni_step {
    uint8_t op, mode;
    uint16_t slot, flags;
    uint32_t jump;
    vn_name name, other;
    vni_expression values[VNI_STEP_EXPRESSIONS];
    vni_location location;
} vni_step;

typedef struct vni_behavior_program {
    vn_name name;
    const vni_step *steps; // the last is an END
    const vni_term *terms;
    const vni_field_path *fields;
    uint32_t step_count;

    uint32_t argument_count;
    double defaults[VNI_MAX_LOCALS];
    double unit; // in BulletML, the speed of a pixel a frame

    // Two programs of one shape differ only in numbers and names, so a task can go on in the other.
    uint32_t shape;
    uint64_t digest;
} vni_behavior_program;

const vni_behavior_program *vni_content_program(const vn_content *content, vn_name name); // or NULL

// A program while it is being compiled. Once memory has run out, all calls do nothing.
typedef struct vni_assembler {
    vn_content *content;
    VNI_ARRAY(vni_step) steps;
    VNI_ARRAY(vni_term) terms;
    VNI_ARRAY(vni_field_path) fields;
    vni_step spare; // stands in for a step for which there was no room
    bool out_of_memory;
} vni_assembler;

uint32_t vni_add_step(vni_assembler *assembler, vni_step step); // returns its index
vni_step *vni_step_in(vni_assembler *assembler, uint32_t index);

// Lets a step jump to the next that will be added.
static inline void vni_jump_here(vni_assembler *assembler, uint32_t index) {
    vni_step_in(assembler, index)->jump = assembler->steps.count;
}

// The terms between these two calls are an expression. Operators on plain numbers are folded.
vni_expression vni_begin_expression(vni_assembler *assembler);
void vni_add_term(vni_assembler *assembler, vni_term term);
void vni_end_expression(vni_assembler *assembler);

vni_expression vni_expression_of(vni_assembler *assembler, vni_term term);

// Gives the content the program, completed with its steps, and frees the assembler. False if memory
// ran out.
bool vni_add_program(vni_assembler *assembler, vni_behavior_program program);

// The decimal of six places that a float is nearest to, so that 10 * 0.7f is not just below 7.
static inline double vni_as_written(float number) { return floor(number * 1e6 + 0.5) / 1e6; }

// The result of an operator. A unary one takes `b`.
double vni_operate(vni_term_kind kind, double a, double b);

#endif
