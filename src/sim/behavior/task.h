// A task is a place in a program, with its loops and arguments. An entity's tasks form trees: one
// for its own program, and one for any steps that it was fired or spawned with. A task that runs
// branches, or calls, waits for its children. All are records of one ledger, and are known by their
// index plus one.
#ifndef VNI_TASK_H
#define VNI_TASK_H

#include "content/behavior/program.h"
#include "sim/kernels/steering_kernels.h"
#include "sim/world.h"

// docs/limits.md states these.
enum { VNI_MAX_TASKS_IN_WORLD = 4000000, VNI_MAX_TASK_DEPTH = 64 };

// In place of a tick at which to wake.
#define VNI_NEVER UINT32_MAX
#define VNI_FAULTED (UINT32_MAX - 1)

enum {
    VNI_TASK_BEGUN = 1 << 0,    // it is in the middle of its step
    VNI_TASK_OWN = 1 << 1,      // the top of the entity's own program
    VNI_TASK_ONE_STEP = 1 << 2, // it ends with its step
    VNI_TASK_HOLDER = 1 << 3,   // it has no program, and only keeps an `undo` for its parent's end
    VNI_TASK_HAS_DIRECTION = 1 << 4,
    VNI_TASK_HAS_SPEED = 1 << 5,
    VNI_TASK_ON_MOUNT = 1 << 6, // the way of its step is relative to a parent
};

typedef union vni_task_local {
    double number;
    struct {
        uint32_t counter;
        uint32_t limit; // or, of an endless one, the tick in which this round began
    } loop;
} vni_task_local;

// What the step that it is in has to remember.
typedef union vni_step_state {
    struct {
        double from, to;
    } tween;
    struct {
        vn_vec3 from, to;
    } move;
    struct {
        float x, y, angle, rate, from, to; // the last two are radii
    } orbit;
    struct {
        vn_vec3 offset;
        float sign; // of x
    } path;
    struct {
        double direction, speed; // of the last shot
        uint32_t clock;          // the tick to which its waits add up
    } pattern;
    float turn; // the rate to which a holder returns
} vni_step_state;

typedef struct vni_task {
    vn_name program;
    uint32_t shape, step; // the first is the program's, as it was when the task entered it
    uint32_t wake;
    uint32_t child, next;  // the second also links the free ones
    uint32_t began, ticks; // of its step; in a holder of a turn, the second orders it: see steer.c
    uint8_t flags, undo;
    vn_name undo_name;  // an action or a part
    uint32_t origin;    // with VNI_TASK_OWN: the vni_origin_of the program in which it began
    float full_defense; // at the top: what `health` is a share of
    union {
        vni_step_state state;
        uint64_t state_bits[3];
    };
    union {
        vni_task_local locals[VNI_MAX_LOCALS];
        uint64_t local_bits[VNI_MAX_LOCALS];
    };
} vni_task;

// The ledgers' one record that belongs to no entity.
typedef struct vni_behavior_globals {
    float rank;
    uint32_t free_task, task_count; // the second counts those in use
} vni_behavior_globals;

typedef struct vni_tasks {
    vni_ledger *ledger;
    vni_behavior_globals *globals;
} vni_tasks;

bool vni_tasks_create(vn_world *world, vni_tasks *tasks); // false if memory ran out

// The pointer lasts until the next new task.
static inline vni_task *vni_task_at(const vni_tasks *tasks, uint32_t task) {
    VNI_ASSERT(task > 0 && task <= tasks->ledger->count);
    return (vni_task *)tasks->ledger->items + (task - 1);
}

// A zeroed task at a step of a program, which may be NULL. Returns 0 if memory ran out, or past the
// limit.
uint32_t vni_new_task(vn_world *world, const vni_behavior_program *program, uint32_t step);

// Frees a task that is in no list, with all below it.
void vni_free_task(vni_tasks *tasks, uint32_t index);

// Frees a list of tasks and all below them, and leaves it empty. With an entity, it first takes
// back what they were doing to that.
void vni_end_tasks(vn_world *world, uint32_t *list, vni_ref undone);

// Whether one in a list, or below it, has that to take back.
bool vni_any_task_undoes(const vni_tasks *tasks, uint32_t first, uint8_t undo, vn_name name);

// Puts a new task at the top of an entity that has the component, to run when that next can.
uint32_t vni_add_top_task(vn_world *world, vni_ref ref, const vni_behavior_program *program,
                          uint32_t step);

// Starts an entity's own program, if it has one. Returns that task, or 0.
uint32_t vni_start_own_program(vn_world *world, vni_ref ref);

// For an entity that has the component.
static inline vni_behavior *vni_behavior_at(vni_ref ref) {
    VNI_ASSERT(vni_table_has(ref.table, VNI_BEHAVIOR));
    return vni_item_at(&ref.table->components[VNI_BEHAVIOR], ref.row);
}

static inline bool vni_is_unstarted(const vni_behavior *behavior) {
    return !behavior->task && !behavior->wake;
}

static inline uint32_t vni_origin_of(const vni_behavior_program *program) {
    return program ? program->name ^ program->shape : 0;
}

#endif
