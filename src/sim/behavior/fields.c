// Reading and setting any number of an entity, or of the game's state, profile or stage.
#include "sim/behavior/run.h"

#include "sim/entity/reflect.h"
#include "sim/stages/stages.h"

typedef struct property_value {
    vni_cell cells[VNI_MAX_WRITTEN_LANES];
} property_value;

// The bytes that a path is within, or NULL. A property is copied into `copy`.
static unsigned char *bytes_of(const vni_run *run, const vni_field_path *path,
                               property_value *copy) {
    if (!path->type) return NULL;
    if (path->owner == VNI_OF_STATE) return run->world->state;
    if (path->owner == VNI_OF_PROFILE) return run->world->profile;
    if (path->owner == VNI_OF_STAGE) return (unsigned char *)vni_stage_numbers_of(run->world);
    int index = vni_type_index(run->world, path->type);
    if (index >= vni_property_count) return vni_component(run->ref, index - vni_property_count);
    if (index < 0) return NULL;
    VNI_ASSERT(path->type->size <= sizeof *copy);
    vni_read(run->ref, index, copy);
    return (unsigned char *)copy;
}

// What one of the field's own units is in a behaviour: times are seconds, and colours go up to 1.
static double steps_in_one(const vni_run *run, const vni_field_path *path) {
    return path->is_channel                        ? 255
           : path->field->kind == VN_KIND_DURATION ? run->world->content->rate
                                                   : 1;
}

static bool is_byte(const vni_field_path *path) {
    return path->is_channel || path->field->kind == VN_KIND_U8 || path->field->kind == VN_KIND_BOOL;
}

double vni_read_field(const vni_run *run, const vni_field_path *path) {
    property_value copy;
    const unsigned char *bytes = bytes_of(run, path, &copy);
    if (!bytes) return 0;
    if (is_byte(path)) return bytes[path->offset] / steps_in_one(run, path);
    vni_cell cell;
    memcpy(&cell, bytes + path->offset, sizeof cell);
    if (vni_holds_floats(path->field->kind)) return cell.f;
    return (path->field->kind == VN_KIND_U32 ? (double)cell.u : (double)cell.i) /
           steps_in_one(run, path);
}

static void store_number(const vni_run *run, const vni_field_path *path, double number,
                         unsigned char *at) {
    const vn_field *field = path->field;
    if (field->max != 0) number = vni_clamped(number, field->min, field->max);
    double whole = vni_bounded(floor(number * steps_in_one(run, path) + 0.5));
    vni_cell cell = {.i = (int32_t)(field->kind == VN_KIND_U32 && whole < 0 ? 0 : whole)};
    if (vni_holds_floats(field->kind)) cell.f = (float)vni_bounded(number);
    if (is_byte(path)) {
        *at = (unsigned char)vni_clamped(whole, 0, field->kind == VN_KIND_BOOL ? 1 : 255);
    } else {
        memcpy(at, &cell, sizeof cell);
    }
}

void vni_write_field(vni_run *run, const vni_field_path *path, double number) {
    property_value copy;
    unsigned char *bytes = bytes_of(run, path, &copy);
    if (!bytes) {
        if (path->type) vni_fault(run, "it has no '%s' to set", path->type->name);
        return;
    }
    store_number(run, path, number, bytes + path->offset);
    if (bytes != (unsigned char *)&copy) return;
    vn_result result = vni_assign(run->world, run->world->behaviors->running,
                                  vni_type_index(run->world, path->type), &copy);
    if (result == VN_ERROR_ARGUMENT)
        vni_fault(run, "its '%s' cannot take that value", path->type->name);
    vni_note_defense(run);
}

bool vni_step_set(vni_run *run) {
    const vni_field_path *path =
        run->step->flags & VNI_STEP_RANK ? NULL : &run->program->fields[run->step->slot];
    vni_step_state *state = &vni_running_task(run)->state;
    if (run->begins) {
        vni_begin_timing(run, vni_ticks_in(run, run->values[VNI_OVER]));
        state->tween.from = vni_bounded(path ? vni_read_field(run, path) : run->rank) + 0.0;
        state->tween.to = run->values[VNI_VALUE];
        if (!vni_time_is_up(run)) return false;
    }
    bool is_done = vni_time_is_up(run);
    double number = state->tween.to;
    if (!is_done) number = state->tween.from + (number - state->tween.from) * vni_progress(run, 0);
    if (path) {
        vni_write_field(run, path, number);
    } else {
        run->tasks->globals->rank = (float)vni_bounded(number);
        run->rank = vni_as_written(run->tasks->globals->rank);
    }
    return is_done;
}
