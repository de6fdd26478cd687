#include "sim/behavior/task.h"

#include "ecs/field.h"
#include "sim/behavior/run.h"
#include "sim/limits.h"

_Static_assert(sizeof(vni_step_state) == sizeof(((vni_task *)0)->state_bits), "all of it is saved");

static VNI_DEFINE_TYPE(vni_task, "task", NULL, "A place in a behaviour.", VN_NAME(program),
                       VN_U32(shape), VN_U32(step), VN_U32(wake), VN_U32(child), VN_U32(next),
                       VN_U32(began), VN_U32(ticks), VN_U8(flags), VN_U8(undo), VN_NAME(undo_name),
                       VN_U32(origin), VN_F32(full_defense), VN_U64(state_bits),
                       VN_U64(local_bits));

static const vni_behavior_globals default_globals = {VNI_DEFAULT_RANK};
static VNI_DEFINE_TYPE(vni_behavior_globals, "behaviors", &default_globals,
                       "What all behaviours share.", VN_F32(rank), VN_U32(free_task),
                       VN_U32(task_count));

bool vni_tasks_create(vn_world *world, vni_tasks *tasks) {
    vni_ledger *globals = vni_ledger_add(world, "behaviors", VN_TYPE(vni_behavior_globals), true);
    tasks->ledger = vni_ledger_add(world, "tasks", VN_TYPE(vni_task), false);
    if (!globals || !tasks->ledger) return false;
    tasks->globals = globals->items;
    tasks->globals->rank = world->content->rank;
    return true;
}

uint32_t vni_new_task(vn_world *world, const vni_behavior_program *program, uint32_t step) {
    vni_tasks *tasks = &world->behaviors->tasks;
    uint32_t index = tasks->globals->free_task;
    if (index) {
        tasks->globals->free_task = vni_task_at(tasks, index)->next;
    } else if (tasks->ledger->count >= VNI_MAX_TASKS_IN_WORLD) {
        return vni_exceed_limit(world,
                                "past the limit of %d behaviours and branches that run at once",
                                VNI_MAX_TASKS_IN_WORLD);
    } else if (vni_ledger_resize(world, tasks->ledger, tasks->ledger->count + 1)) {
        index = tasks->ledger->count;
    } else {
        return 0;
    }
    tasks->globals->task_count++;
    vni_task *task = vni_task_at(tasks, index);
    task->program = program ? program->name : 0;
    task->shape = program ? program->shape : 0;
    task->step = step;
    task->next = 0;
    return index;
}

// A free one is zeroed, but for its link.
void vni_free_task(vni_tasks *tasks, uint32_t index) {
    static const vni_task blank;
    vni_task *task = vni_task_at(tasks, index);
    for (uint32_t child = task->child, next; child; child = next) {
        next = vni_task_at(tasks, child)->next;
        vni_free_task(tasks, child);
    }
    *task = blank;
    task->next = tasks->globals->free_task;
    tasks->globals->free_task = index;
    if (--tasks->globals->task_count == 0) tasks->ledger->count = tasks->globals->free_task = 0;
}

bool vni_any_task_undoes(const vni_tasks *tasks, uint32_t first, uint8_t undo, vn_name name) {
    for (uint32_t at = first; at; at = vni_task_at(tasks, at)->next) {
        const vni_task *task = vni_task_at(tasks, at);
        if ((task->undo & undo && task->undo_name == name) ||
            vni_any_task_undoes(tasks, task->child, undo, name))
            return true;
    }
    return false;
}

// Holders come first in their list, the latest first, and are undone after all that runs below.
static void undo_tasks(vn_world *world, uint32_t first, vni_ref ref) {
    const vni_tasks *tasks = &world->behaviors->tasks;
    for (uint32_t at = first; at; at = vni_task_at(tasks, at)->next)
        undo_tasks(world, vni_task_at(tasks, at)->child, ref);
    for (int holders = 0; holders < 2; holders++) {
        for (uint32_t at = first; at; at = vni_task_at(tasks, at)->next) {
            vni_task *task = vni_task_at(tasks, at);
            if (!task->undo || ((task->flags & VNI_TASK_HOLDER) != 0) != holders) continue;
            vni_undo_motion(world, ref, task);
            vni_undo_action(world, ref, task);
        }
    }
}

void vni_end_tasks(vn_world *world, uint32_t *list, vni_ref undone) {
    vni_tasks *tasks = &world->behaviors->tasks;
    if (undone.table) undo_tasks(world, *list, undone);
    while (*list) {
        uint32_t first = *list;
        *list = vni_task_at(tasks, first)->next;
        vni_free_task(tasks, first);
    }
}

uint32_t vni_add_top_task(vn_world *world, vni_ref ref, const vni_behavior_program *program,
                          uint32_t step) {
    vni_behavior *behavior = vni_behavior_at(ref);
    uint32_t index = vni_new_task(world, program, step);
    if (!index) return 0;
    vni_task_at(&world->behaviors->tasks, index)->next = behavior->task;
    behavior->task = index;
    behavior->wake = 0;
    return index;
}

uint32_t vni_start_own_program(vn_world *world, vni_ref ref) {
    const vni_behavior *behavior = vni_behavior_at(ref);
    const vni_behavior_program *program =
        behavior->program ? vni_content_program(world->content, behavior->program) : NULL;
    uint32_t index = program ? vni_add_top_task(world, ref, program, 0) : 0;
    if (!index) return 0;
    vni_task *task = vni_task_at(&world->behaviors->tasks, index);
    task->flags = VNI_TASK_OWN;
    task->origin = vni_origin_of(program);
    for (uint32_t i = 0; i < program->argument_count; i++)
        task->locals[i].number = program->defaults[i];
    return index;
}
