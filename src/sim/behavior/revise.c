// What becomes of running behaviours when their programs have changed, by a reload or since a save.
#include "sim/behavior/run.h"

// Tasks that come from a file may be anything.
typedef struct task_check {
    const vni_tasks *tasks;
    bool *seen;
    uint32_t count;
} task_check;

static bool claim_tasks(task_check *check, uint32_t first, int depth) {
    for (uint32_t at = first; at; at = vni_task_at(check->tasks, at)->next) {
        if (at > check->tasks->ledger->count || check->seen[at] || depth > VNI_MAX_TASK_DEPTH + 1)
            return false;
        check->seen[at] = true;
        check->count++;
        const vni_task *task = vni_task_at(check->tasks, at);
        if (task->flags & VNI_TASK_HOLDER && (task->wake != VNI_NEVER || task->child || depth == 1))
            return false;
        if (!claim_tasks(check, task->child, depth + 1)) return false;
    }
    return true;
}

static bool claim_free_tasks(task_check *check) {
    for (uint32_t at = check->tasks->globals->free_task; at;) {
        if (at > check->tasks->ledger->count || check->seen[at]) return false;
        check->seen[at] = true;
        vni_task *task = vni_task_at(check->tasks, at);
        *task = (vni_task){.next = at = task->next};
    }
    return true;
}

static bool is_finite(const vni_behavior *b) {
    return isfinite(b->speed.to + b->speed.span + b->turn.to + b->turn.span + b->swing +
                    b->drift[0] + b->drift[1]);
}

// The entities that have the component, oldest first, in `due`. False if memory ran out.
static bool list_entities(vn_world *world) {
    vni_keyed_list *list = &world->behaviors->due;
    list->count = 0;
    for (uint32_t t = 0; t < world->store.tables.count; t++) {
        vni_ref ref = {world->store.tables.items[t], 0};
        for (; vni_table_has(ref.table, VNI_BEHAVIOR) && ref.row < ref.table->count; ref.row++) {
            vni_keyed item = {vni_serial_at(ref.table, ref.row), vni_ref_slot(ref)};
            if (vni_row_lives(ref.table, ref.row) && !VNI_PUSH(vni_allocator_of(world), list, item))
                return false;
        }
    }
    return vni_sort_list(list, vni_allocator_of(world));
}

static vni_ref listed(const vn_world *world, uint32_t index) {
    return vni_ref_of(&world->store, (uint32_t)world->behaviors->due.items[index].value);
}

static bool can_go_on(const vn_world *world, uint32_t index) {
    const vni_tasks *tasks = &world->behaviors->tasks;
    const vni_task *task = vni_task_at(tasks, index);
    if (task->flags & VNI_TASK_HOLDER) return true;
    const vni_behavior_program *program = vni_content_program(world->content, task->program);
    if (!program || program->shape != task->shape || task->step >= program->step_count)
        return false;
    for (uint32_t at = task->child; at; at = vni_task_at(tasks, at)->next) {
        if (!can_go_on(world, at)) return false;
    }
    return true;
}

// Ends each tree of tasks that has lost its place. If that is its own program's, or with `restarts`
// if that had ended, the program starts again.
static void revise(vn_world *world, vni_ref ref, bool restarts, bool has_new_defense) {
    const vni_tasks *tasks = &world->behaviors->tasks;
    vni_behavior *behavior = vni_behavior_at(ref);
    uint32_t origin = vni_origin_of(vni_content_program(world->content, behavior->program));
    float full_defense = 0;
    if (vni_is_unstarted(behavior)) return;
    for (uint32_t *link = &behavior->task; *link;) {
        vni_task *task = vni_task_at(tasks, *link);
        bool is_own = task->flags & VNI_TASK_OWN;
        bool goes_on = can_go_on(world, *link) && (!is_own || task->origin == origin);
        if (has_new_defense) task->full_defense = 0;
        if (is_own) restarts = !goes_on;
        if (is_own) full_defense = task->full_defense;
        if (goes_on) {
            link = &task->next;
            continue;
        }
        uint32_t lost = *link;
        *link = task->next;
        task->next = 0;
        vni_end_tasks(world, &lost, ref);
        behavior->wake = 1;
    }
    if (!restarts) return;
    behavior->turn = (vni_ramp){0};
    uint32_t own = vni_start_own_program(world, ref);
    if (own) vni_task_at(tasks, own)->full_defense = full_defense;
}

const char *vni_load_behaviors(vn_world *world) {
    const vni_tasks *tasks = &world->behaviors->tasks;
    task_check check = {tasks, vni_alloc_zeroed(vni_allocator_of(world),
                                                (size_t)tasks->ledger->count + 1, sizeof(bool))};
    bool has_room = check.seen && list_entities(world),
         is_whole = has_room && vni_in_range(tasks->globals->rank);
    for (uint32_t i = 0; is_whole && i < world->behaviors->due.count; i++) {
        const vni_behavior *behavior = vni_behavior_at(listed(world, i));
        is_whole = is_finite(behavior) && claim_tasks(&check, behavior->task, 1);
    }
    is_whole = is_whole && check.count <= tasks->globals->task_count && claim_free_tasks(&check);
    vni_free(vni_allocator_of(world), check.seen);
    if (!is_whole) return has_room ? "a behaviour is damaged" : "out of memory";
    for (uint32_t i = 0; i < world->behaviors->due.count; i++)
        revise(world, listed(world, i), false, false);
    return NULL;
}

static bool calls_one_of(const vn_content *content, const vni_behavior_program *program,
                         const bool *changed) {
    for (const vni_step *step = program->steps; step < program->steps + program->step_count;
         step++) {
        if (step->op == VNI_OP_CALL && step->name &&
            changed[vni_content_program(content, step->name) - content->programs.items])
            return true;
    }
    return false;
}

// Marks the programs that were edited, and those that call them.
static void mark_changed(const vn_content *content, const vn_content *old, bool *changed) {
    for (uint32_t i = 0; i < content->programs.count; i++) {
        const vni_behavior_program *before =
            vni_content_program(old, content->programs.items[i].name);
        changed[i] = !before || before->digest != content->programs.items[i].digest;
    }
    bool spreads = true;
    for (int round = 0; spreads && round < VNI_MAX_TASK_DEPTH; round++) {
        spreads = false;
        for (uint32_t i = 0; i < content->programs.count; i++) {
            if (!changed[i] && calls_one_of(content, &content->programs.items[i], changed))
                spreads = changed[i] = true;
        }
    }
}

static float defense_in(const vn_content *content, vni_ref ref) {
    const vni_prefab *prefab = vni_content_prefab(content, vni_lane(ref, VNI_DEFINITION).u);
    const float *defense =
        prefab ? vni_prefab_value(prefab, &vni_property_at(VNI_DEFENSE)->type) : NULL;
    return defense ? *defense : VN_UNSET;
}

void vni_revise_behaviors(vn_world *world, const vn_content *old) {
    const vn_content *content = world->content;
    if (content->rank != old->rank) world->behaviors->tasks.globals->rank = content->rank;
    bool *changed = vni_alloc_zeroed(vni_allocator_of(world), (size_t)content->programs.count + 1,
                                     sizeof(bool));
    bool has_room = vni_check_alloc(world, changed && list_entities(world));
    if (has_room && changed) mark_changed(content, old, changed);
    for (uint32_t i = 0; has_room && changed && i < world->behaviors->due.count; i++) {
        vni_ref ref = listed(world, i), root = vni_root_of(world, ref);
        const vni_behavior *behavior = vni_behavior_at(ref);
        const vni_behavior_program *program = vni_content_program(content, behavior->program);
        bool may_be_mended = behavior->wake == VNI_FAULTED && content->digest != old->digest;
        revise(world, ref, may_be_mended || (program && changed[program - content->programs.items]),
               defense_in(content, ref) != defense_in(old, ref) ||
                   defense_in(content, root) != defense_in(old, root));
    }
    vni_free(vni_allocator_of(world), changed);
}
