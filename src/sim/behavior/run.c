// Runs an entity's tasks, and the steps that say what happens when.
#include "sim/behavior/run.h"

#include "base/hash.h"
#include "sim/entity/death.h"
#include "sim/entity/deferred.h"
#include "sim/limits.h"

#include <stdarg.h>
#include <stdio.h>

bool vni_fault(vni_run *run, const char *format, ...) {
    struct vni_behaviors *behaviors = run->world->behaviors;
    if (run->turn.stopped) return false;
    run->turn.stopped = true;
    behaviors->fault_count++;
    // A whole volley can stop at one step.
    uint64_t place =
        vni_hash_word(run->program->digest, (uint64_t)(run->step - run->program->steps));
    uint64_t *known = &behaviors->known_faults[place % VNI_KNOWN_FAULTS];
    if (*known == place) return false;
    *known = place;
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    vni_error(&run->world->log, run->step->location, "the behaviour of '%s' stops in tick %u: %s",
              vni_prefab_text_of(run->world, run->ref), (unsigned)run->tick, cause);
    return false;
}

uint32_t vni_ticks_in(const vni_run *run, double seconds) {
    double ticks = seconds * run->world->content->rate + 0.5;
    return ticks >= VNI_MAX_STEP_TICKS ? VNI_MAX_STEP_TICKS
           : ticks >= 1                ? (uint32_t)ticks
                                       : seconds > 0;
}

void vni_begin_timing(vni_run *run, uint32_t ticks) {
    vni_running_task(run)->began = run->tick;
    vni_running_task(run)->ticks = ticks;
}

float vni_progress(const vni_run *run, uint32_t more) {
    const vni_task *task = vni_running_task(run);
    uint32_t passed = run->tick - task->began + more;
    if (passed >= task->ticks) return 1;
    return 1 - vni_way_left(run->step->mode, (float)(task->ticks - passed) / (float)task->ticks);
}

// The list of a task's children, or for 0 the entity's own.
static uint32_t *list_of(const vni_run *run, uint32_t parent) {
    return parent ? &vni_task_at(run->tasks, parent)->child : &run->behavior->task;
}

// Puts a new task first among the children of another. NULL stops the run.
static vni_task *add_child(vni_run *run, uint32_t parent, const vni_behavior_program *program,
                           uint32_t step) {
    uint32_t index = vni_new_task(run->world, program, step);
    run->turn.stopped |= !index;
    if (!index) return NULL;
    vni_task *child = vni_task_at(run->tasks, index);
    child->next = *list_of(run, parent);
    *list_of(run, parent) = index;
    return child;
}

vni_task *vni_hold(vni_run *run, uint8_t undo, vn_name name) {
    if (!run->turn.watcher) return NULL;
    for (uint32_t at = *list_of(run, run->turn.watcher); at;
         at = vni_task_at(run->tasks, at)->next) {
        vni_task *task = vni_task_at(run->tasks, at);
        if (task->flags & VNI_TASK_HOLDER && task->undo == undo && task->undo_name == name)
            return task;
        run->turn.steps_left--;
    }
    vni_task *holder = add_child(run, run->turn.watcher, NULL, 0);
    if (!holder) return NULL;
    holder->flags = VNI_TASK_HOLDER;
    holder->wake = VNI_NEVER;
    holder->undo = undo;
    holder->undo_name = name;
    return holder;
}

static bool run_task(vni_run *run, uint32_t index);

static void remove_task(vni_run *run, uint32_t parent, uint32_t before, uint32_t index) {
    uint32_t *link = before ? &vni_task_at(run->tasks, before)->next : list_of(run, parent);
    while (*link != index)
        link = &vni_task_at(run->tasks, *link)->next; // past any that it has added
    *link = vni_task_at(run->tasks, index)->next;
    vni_free_task(run->tasks, index);
}

static void enter_top_task(vni_run *run, uint32_t index) {
    run->turn.top = index;
    vni_note_defense(run);
}

// Runs the children that are due, removes those that end, and returns when the next of them wakes.
static uint32_t run_children(vni_run *run, uint32_t parent, bool is_call) {
    uint32_t wake = VNI_NEVER, before = 0;
    if (++run->turn.depth > VNI_MAX_TASK_DEPTH)
        vni_fault(run, "its calls and branches are nested deeper than the limit of %d",
                  VNI_MAX_TASK_DEPTH);
    for (uint32_t at = *list_of(run, parent), next; at && !run->turn.stopped; at = next) {
        bool is_due = vni_task_at(run->tasks, at)->wake <= run->tick;
        if (is_due && !parent) enter_top_task(run, at);
        if (is_due && !is_call)
            run->turn.has_acted = !(vni_task_at(run->tasks, at)->flags & VNI_TASK_BEGUN);
        bool ended = is_due && run_task(run, at);
        const vni_task *task = vni_task_at(run->tasks, at);
        next = task->next;
        if (ended && is_call) vni_pass_pattern(vni_task_at(run->tasks, parent), task);
        if (ended) {
            remove_task(run, parent, before, at);
        } else {
            wake = task->wake < wake ? task->wake : wake;
            before = at;
        }
    }
    run->turn.depth--;
    run->task = parent;
    return wake;
}

// Each branch was put first.
static void order_branches(vni_run *run) {
    uint32_t ordered = 0;
    for (uint32_t *list = list_of(run, run->task); *list;) {
        uint32_t first = *list;
        *list = vni_task_at(run->tasks, first)->next;
        vni_task_at(run->tasks, first)->next = ordered;
        ordered = first;
    }
    *list_of(run, run->task) = ordered;
}

static bool wait_for_children(vni_run *run, bool is_call) {
    uint32_t wake = run_children(run, run->task, is_call);
    vni_running_task(run)->wake = wake;
    return !vni_running_task(run)->child;
}

static uint32_t count_children(const vni_run *run) {
    uint32_t count = 0;
    for (uint32_t at = *list_of(run, run->task); at; at = vni_task_at(run->tasks, at)->next)
        count++;
    return count;
}

static bool step_join(vni_run *run) {
    if (run->begins) order_branches(run);
    uint32_t racing = run->step->flags & VNI_STEP_FIRST ? count_children(run) : 0;
    bool is_done = wait_for_children(run, false);
    if (!racing || count_children(run) == racing) return is_done;
    vni_end_tasks(run->world, list_of(run, run->task), run->ref);
    return true;
}

// The condition comes first, so that a phase which is over already begins nothing.
static bool step_watch(vni_run *run) {
    vni_expression condition = run->step->values[VNI_VALUE];
    if (run->begins) {
        order_branches(run);
        vni_begin_timing(run, vni_step_has(run, VNI_OVER) ? vni_ticks_in(run, run->values[VNI_OVER])
                                                          : VNI_NEVER);
    }
    bool holds =
        condition && (run->begins ? run->values[VNI_VALUE] : vni_evaluate(run, condition)) != 0;
    if (holds || vni_time_is_up(run)) {
        vni_end_tasks(run->world, list_of(run, run->task), run->ref);
        return true;
    }
    uint32_t outer = run->turn.watcher;
    run->turn.watcher = run->task;
    uint32_t wake = run_children(run, run->task, false);
    run->turn.watcher = outer;
    vni_task *task = vni_running_task(run);
    if (!condition)
        task->wake = wake < task->began + task->ticks ? wake : task->began + task->ticks;
    return false;
}

static bool step_wait(vni_run *run) {
    if (!run->begins) return true;
    uint32_t ticks = vni_ticks_in(run, run->values[VNI_VALUE]);
    vni_running_task(run)->wake = run->tick + ticks;
    vni_running_task(run)->undo = run->step->mode;
    return ticks == 0 && run->step->mode; // an easing that takes no time
}

static bool step_let(vni_run *run) {
    vni_local_at(run, run->step->slot)->number = run->values[VNI_VALUE];
    return true;
}

static uint32_t step_fork(vni_run *run, uint32_t next) {
    vni_task *child = add_child(run, run->task, run->program, next);
    if (!child) return VNI_WAITS;
    memcpy(child->locals, vni_running_task(run)->locals, sizeof child->locals);
    if (run->program->unit != 0) vni_reset_pattern(child, run->tick);
    return run->step->jump;
}

static uint32_t step_call(vni_run *run, uint32_t next) {
    const vni_step *step = run->step;
    if (!run->begins) return wait_for_children(run, !step->name) ? next : VNI_WAITS;
    const vni_behavior_program *called =
        step->name ? vni_content_program(run->world->content, step->name) : run->program;
    VNI_ASSERT(called);
    bool is_tail = step->flags & VNI_STEP_TAIL;
    vni_task *task =
        is_tail ? vni_running_task(run) : add_child(run, run->task, called, step->jump);
    if (!task) return VNI_WAITS;
    if (!step->name || called->unit == 0)
        memmove(task->locals, vni_local_at(run, step->slot),
                called->argument_count * sizeof *task->locals);
    if (step->name) {
        vni_reset_pattern(task, run->tick);
    } else {
        vni_pass_pattern(task, vni_running_task(run));
    }
    if (!is_tail) return wait_for_children(run, !step->name) ? next : VNI_WAITS;
    task->program = called->name;
    task->shape = called->shape;
    return step->jump;
}

static uint32_t step_loop(vni_run *run, uint32_t next) {
    vni_task_local *local = vni_local_at(run, run->step->slot);
    double times = run->values[VNI_VALUE];
    uint32_t limit = times >= 1 ? (uint32_t)times : (run->step->flags & VNI_STEP_ONCE) != 0;
    local->loop.counter = 0;
    local->loop.limit = vni_step_has(run, VNI_VALUE) ? limit : run->tick;
    return limit || !vni_step_has(run, VNI_VALUE) ? next : run->step->jump;
}

// A round of an endless loop takes at least a tick, even if all that it waits for holds already.
static uint32_t step_next(vni_run *run, uint32_t next) {
    vni_task_local *local = vni_local_at(run, run->step->slot);
    const vni_step *loop = &run->program->steps[run->step->jump - 1];
    if (loop->values[VNI_VALUE] && !(local->loop.counter + 1 < local->loop.limit)) return next;
    if (!loop->values[VNI_VALUE]) {
        if (local->loop.limit == run->tick) return VNI_WAITS;
        local->loop.limit = run->tick;
    }
    local->loop.counter++;
    return run->step->jump;
}

static vni_step_function *const step_functions[] = {
    [VNI_OP_LET] = step_let,
    [VNI_OP_WAIT] = step_wait,
    [VNI_OP_JOIN] = step_join,
    [VNI_OP_WATCH] = step_watch,
    [VNI_OP_SPEED] = vni_step_speed,
    [VNI_OP_TURN] = vni_step_turn,
    [VNI_OP_HEADING] = vni_step_heading,
    [VNI_OP_SET] = vni_step_set,
    [VNI_OP_MOVE] = vni_step_move,
    [VNI_OP_ORBIT] = vni_step_orbit,
    [VNI_OP_FOLLOW] = vni_step_follow,
    [VNI_OP_FIRE] = vni_step_fire,
    [VNI_OP_SPAWN] = vni_step_spawn,
    [VNI_OP_SWAP] = vni_step_swap,
    [VNI_OP_DRIVE] = vni_step_drive,
    [VNI_OP_BEAM] = vni_step_beam,
    [VNI_OP_CUE] = vni_step_cue,
    [VNI_OP_ANIMATE] = vni_step_animate,
    [VNI_OP_CLEAR] = vni_step_clear,
    [VNI_OP_SIGNAL] = vni_step_signal,
    [VNI_OP_DIE] = vni_step_die,
    [VNI_OP_STAGE] = vni_step_stage,
    [VNI_OP_MUSIC] = vni_step_music,
    [VNI_OP_HIT_STOP] = vni_step_hit_stop,
    [VNI_OP_SLOW] = vni_step_slow,
    [VNI_OP_FRAMES] = vni_step_frames,
    [VNI_OP_NEXT_ACTION] = vni_step_next_action,
    [VNI_OP_SETTLE] = vni_step_settle,
    [VNI_OP_SHOT_DIRECTION] = vni_step_shot_direction,
    [VNI_OP_SHOT_SPEED] = vni_step_shot_speed,
    [VNI_OP_SHOOT] = vni_step_shoot,
    [VNI_OP_CHANGE_DIRECTION] = vni_step_change_direction,
    [VNI_OP_CHANGE_SPEED] = vni_step_change_speed,
    [VNI_OP_ACCEL] = vni_step_accel,
    [VNI_OP_VANISH] = vni_step_vanish,
};

// Returns the step at which the task goes on, or VNI_WAITS.
static uint32_t take_step(vni_run *run, uint32_t next) {
    const vni_step *step = run->step;
    switch (step->op) {
    case VNI_OP_JUMP: return step->jump;
    case VNI_OP_UNLESS: return run->values[VNI_VALUE] != 0 ? next : step->jump;
    case VNI_OP_LOOP: return step_loop(run, next);
    case VNI_OP_NEXT: return step_next(run, next);
    case VNI_OP_FORK: return step_fork(run, next);
    case VNI_OP_CALL: return step_call(run, next);
    case VNI_OP_MENU: return vni_step_menu(run);
    case VNI_OP_ITEM:
    case VNI_OP_TEXT: return next; // only a damaged save stands on these
    default:
        if (step->flags & VNI_STEP_BLOCK && step->op != VNI_OP_SHOOT) next = step->jump;
        return step_functions[step->op](run) ? next : VNI_WAITS;
    }
}

static inline double value_of(vni_run *run, vni_expression expression) {
    if (!expression) return 0;
    const vni_term *term = &run->program->terms[expression];
    bool is_plain = term[0].kind == VNI_TERM_NUMBER && term[1].kind == VNI_TERM_END;
    return is_plain ? vni_bounded(term->number) + 0.0 : vni_evaluate(run, expression);
}

static void evaluate_values(vni_run *run) {
    const vni_step *step = run->step;
    int count =
        step->op >= VNI_OP_MOVE && step->op <= VNI_OP_SPAWN ? VNI_STEP_EXPRESSIONS : VNI_OVER + 1;
    for (int i = 0; i < count; i++) run->values[i] = value_of(run, step->values[i]);
    run->turn.has_acted |=
        step->op != VNI_OP_NEXT && step->op != VNI_OP_NEXT_ACTION && step->op != VNI_OP_SETTLE;
}

// Returns whether it has ended.
static bool run_task(vni_run *run, uint32_t index) {
    for (vni_task *task = vni_task_at(run->tasks, index);;) {
        if (!run->program || run->program->name != task->program)
            run->program = vni_content_program(run->world->content, task->program);
        run->task = index;
        run->step = &run->program->steps[task->step];
        if (run->step->op == VNI_OP_END) return true;
        if (--run->turn.steps_left < 0)
            return vni_fault(run, "it took more than the limit of %d steps without a wait",
                             VNI_MAX_ENTITY_STEPS);
        run->begins = !(task->flags & VNI_TASK_BEGUN);
        if (run->begins) evaluate_values(run);
        uint32_t next = run->turn.stopped ? VNI_WAITS : take_step(run, task->step + 1);
        task = vni_task_at(run->tasks, index);
        if (next == VNI_WAITS || run->turn.stopped) {
            task->flags |= VNI_TASK_BEGUN;
            if (task->wake <= run->tick) task->wake = run->tick + 1;
            return false;
        }
        if (task->flags & VNI_TASK_ONE_STEP) return true;
        task->flags &= (uint8_t)~VNI_TASK_BEGUN;
        if (run->program->unit == 0) task->undo = 0; // a pattern's changes outlast their steps
        task->wake = 0;
        task->step = next;
    }
}

// A shot that has nothing more to do drops the component, and costs no more than any other.
static void finish(vni_run *run) {
    vni_behavior *behavior = run->behavior;
    uint32_t busy_until = behavior->speed.timing.end > behavior->swing_timing.end
                              ? behavior->speed.timing.end
                              : behavior->swing_timing.end;
    bool turns = behavior->turn.to != 0 || vni_is_easing(behavior->turn.timing, run->tick + 1);
    bool is_shot = !behavior->program || vni_lane_entity(run->ref, VNI_SHOOTER);
    behavior->wake = VNI_NEVER;
    if (turns || !is_shot) return;
    if (busy_until > run->tick) {
        behavior->wake = busy_until;
    } else {
        vni_move_to_table(run->world, vni_ref_slot(run->ref),
                          vni_components_without(run->ref.table->key.components, VNI_BEHAVIOR));
    }
}

void vni_run_entity(vni_run *run) {
    vn_world *world = run->world;
    vni_behavior *behavior = run->behavior = vni_behavior_at(run->ref);
    if (vni_is_unstarted(behavior)) vni_start_own_program(world, run->ref);
    run->turn = (struct vni_turn){.steps_left = VNI_MAX_ENTITY_STEPS};
    world->behaviors->running = vni_entity_of(world, run->ref);
    behavior->wake = VNI_NEVER;
    uint32_t wake = run_children(run, 0, false);
    if (behavior->wake != VNI_NEVER) wake = run->tick + 1; // it has added a task at the top
    behavior->wake = wake;
    world->behaviors->running = VN_NONE;
    run->tick_steps_left -= VNI_MAX_ENTITY_STEPS - run->turn.steps_left;

    if (!vni_row_lives(run->ref.table, run->ref.row)) {
        vni_end_tasks(world, &behavior->task, (vni_ref){0});
    } else if (run->turn.vanishes) {
        vni_kill(world, run->ref, VN_DEATH_DESTROYED, (vni_ref){0});
        vni_finish_deaths(world);
    } else if (run->turn.stopped) {
        vni_end_tasks(world, &behavior->task, run->ref);
        behavior->wake = VNI_FAULTED;
    } else if (run->turn.is_carried) {
        vni_write(world, run->ref, VNI_VELOCITY, &run->carried_at, 3);
    } else if (!behavior->task) {
        finish(run);
    }
}
