// The machine that runs programs, shared by the files of its steps.
#ifndef VNI_RUN_H
#define VNI_RUN_H

#include "sim/behavior/task.h"
#include "sim/parts/hierarchy.h"

// docs/limits.md states these.
enum { VNI_MAX_ENTITY_STEPS = 100000, VNI_MAX_TICK_STEPS = 50000000 };
enum { VNI_MAX_STEP_TICKS = 1 << 28, VNI_MAX_HEARD = 8, VNI_KNOWN_FAULTS = 16 };

#define VNI_WAITS UINT32_MAX // in place of the step at which a task goes on

// The rows of one page that wake.
typedef struct vni_waking_rows {
    uint32_t count;
    uint16_t rows[VNI_PAGE_ROWS];
} vni_waking_rows;

struct vni_behaviors {
    vni_tasks tasks;
    vni_ledger *signals;    // for the next tick's behaviours
    vni_keyed_list audible; // this tick's, sorted: see signal.c

    VNI_ARRAY(vni_waking_rows) waking; // for each page of one table
    vni_keyed_list due;                // slots by serial, and then those that they spawn
    vni_keyed_list cleared;            // scratch
    vn_entity running;                 // its tasks outlive it until its run ends

    uint32_t fault_count;
    uint64_t known_faults[VNI_KNOWN_FAULTS]; // those that are in the log
};

// One entity's turn in a tick.
typedef struct vni_run {
    vn_world *world;
    vni_tasks *tasks;
    uint32_t tick;
    double rank;
    int64_t tick_steps_left;
    uint32_t defenders; // rows of them when the phase began

    vni_ref ref;
    vni_behavior *behavior;
    uint32_t generation; // how many spawns in this tick have led to it
    struct vni_turn {
        int32_t steps_left;
        int depth;
        uint32_t top, watcher; // tasks above the running one; the second is the nearest `until`
        bool stopped;
        bool has_acted; // since its branch woke
        bool has_fired, vanishes;
        bool is_carried; // a step has asked for `carried_at`
        vn_entity nearest;
        uint32_t heard_count;
    } turn;
    vn_vec3 carried_at;           // a velocity
    vn_name heard[VNI_MAX_HEARD]; // the signals that have ended an `until`

    uint32_t task;
    const vni_behavior_program *program;
    const vni_step *step;
    bool begins; // the step; only then are its values these
    double values[VNI_STEP_EXPRESSIONS];
    vni_task_local temporaries[VNI_MAX_TEMPORARIES];
} vni_run;

static inline vni_task *vni_running_task(const vni_run *run) {
    return vni_task_at(run->tasks, run->task);
}

static inline vni_task_local *vni_local_at(vni_run *run, uint32_t slot) {
    return slot < VNI_MAX_LOCALS ? &vni_running_task(run)->locals[slot]
                                 : &run->temporaries[slot - VNI_MAX_LOCALS];
}

static inline bool vni_step_has(const vni_run *run, int value) {
    return run->step->values[value] != 0;
}

static inline bool vni_is_part(vni_ref ref) { return vni_lane(ref, VNI_ROOT_LINK).u != 0; }

// What `health` goes by: its own, or else its root's.
static inline float vni_defense_left(const vni_run *run) {
    float own = vni_lane(run->ref, VNI_DEFENSE).f;
    return own >= 0 ? own : vni_lane(vni_root_of(run->world, run->ref), VNI_DEFENSE).f;
}

// Defense above the most that it has had is the new full health.
static inline void vni_note_defense(const vni_run *run) {
    vni_task *top = vni_task_at(run->tasks, run->turn.top);
    top->full_defense = fmaxf(top->full_defense, vni_defense_left(run));
}

// The nearest number that the simulation works with. NaN gives the lowest.
static inline double vni_bounded(double number) { return vni_clamped(number, -VNI_HUGE, VNI_HUGE); }

// A step does its work for this tick, and returns whether it is done. If not, it runs again in the
// next, or at its task's `wake` if it has set a later one.
typedef bool vni_step_function(vni_run *run);

// run.c

// Runs the tasks of `run->ref` that are due.
void vni_run_entity(vni_run *run);
// Stops this entity's behaviour, with a message that says where. Returns false.
bool vni_fault(vni_run *run, const char *format, ...) VN_PRINTF(2);
uint32_t vni_ticks_in(const vni_run *run, double seconds); // any time at all is at least one
// Starts the clock of a lasting step. Later the second gives its eased progress after so many ticks
// more.
void vni_begin_timing(vni_run *run, uint32_t ticks);
float vni_progress(const vni_run *run, uint32_t more);
static inline bool vni_time_is_up(const vni_run *run) {
    return run->tick - vni_running_task(run)->began >= vni_running_task(run)->ticks;
}
// Has the nearest `until` take something back when it ends. Returns the holder, or NULL.
vni_task *vni_hold(vni_run *run, uint8_t undo, vn_name name);

// evaluate.c

double vni_evaluate(vni_run *run, vni_expression expression); // 0 after a fault
vni_ref vni_target_of(vni_run *run, vn_name name);            // for 0, the nearest enemy
float vni_aim_at(vni_run *run, vni_ref target);               // in the world

// fields.c

double vni_read_field(const vni_run *run, const vni_field_path *path);
void vni_write_field(vni_run *run, const vni_field_path *path, double number);
vni_step_function vni_step_set;

// steer.c. A part's place and heading are those of its mount.

vn_vec3 vni_own_place(vni_ref ref);
float vni_own_heading(vni_ref ref);
float vni_own_speed(vni_ref ref);   // negative if a behaviour has it fly backwards
float vni_speed_ahead(vni_ref ref); // negative whenever it does
vni_pose vni_fresh_pose(const vn_world *world,
                        vni_ref ref); // with this tick's turns of its parents
void vni_set_own_heading(vn_world *world, vni_ref ref, float heading);
vni_timing vni_timing_of(uint32_t end, uint32_t ticks, uint32_t ease);
void vni_undo_motion(vn_world *world, vni_ref ref, vni_task *task);
vni_step_function vni_step_speed, vni_step_turn, vni_step_heading;

// travel.c

vni_step_function vni_step_move, vni_step_orbit, vni_step_follow;

// spawning.c

// Gives a new entity, which has the component, the steps from `first` on. Returns their task, or
// NULL.
vni_task *vni_hand_over(vni_run *run, vn_entity entity, uint32_t first);
vni_step_function vni_step_fire, vni_step_spawn, vni_step_clear;

// act.c

vni_ref vni_part_named(const vn_world *world, vni_ref top, vn_name name); // for 0, `top`
void vni_undo_action(vn_world *world, vni_ref ref, vni_task *task);
vni_step_function vni_step_swap, vni_step_drive, vni_step_beam, vni_step_cue, vni_step_animate,
    vni_step_die;

// direct.c

vni_step_function vni_step_stage, vni_step_music, vni_step_hit_stop, vni_step_slow;
uint32_t vni_step_menu(vni_run *run); // returns the step at which its task goes on, or VNI_WAITS

// signal.c

bool vni_create_signals(vn_world *world);
void vni_deliver_signals(vn_world *world); // makes those that were sent audible
bool vni_hears(vni_run *run, vn_name signal);
vni_step_function vni_step_signal;

// bulletml_steps.c

void vni_reset_pattern(vni_task *task, uint32_t tick);
void vni_pass_pattern(vni_task *to, const vni_task *from); // into a call, and back
// Makes what `accel` has added a part of the velocity like any other, unless one is still under
// way.
void vni_absorb_drift(const vni_tasks *tasks, vni_behavior *behavior);
void vni_stop_accel(const vni_tasks *tasks, vni_behavior *behavior);
vni_step_function vni_step_frames, vni_step_next_action, vni_step_settle, vni_step_shot_direction,
    vni_step_shot_speed, vni_step_shoot, vni_step_change_direction, vni_step_change_speed,
    vni_step_accel, vni_step_vanish;

// revise.c

const char *vni_load_behaviors(vn_world *world);
void vni_revise_behaviors(vn_world *world, const vn_content *old);

#endif
