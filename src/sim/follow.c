// Parts follow their parents, one depth after another, so that each finds its parent in place.
//
// A part's step is its new position less its old one, but for a wrap of its root. Each rig
// carries that wrap down as its `jump`.
#include "base/exact.h"
#include "sim/hierarchy.h"
#include "sim/pages.h"
#include "sim/phases.h"
#include "sim/rig.h"

void vni_note_root_positions(vn_world *world) {
    vni_lay_out_rigs(world);
    for (uint32_t i = 0; world->rigs.count && i < world->store.tables.count; i++) {
        const vni_table *table = world->store.tables.items[i];
        if (table->key.depth > 0 || !(table->key.roles & VNI_ROLE_PARENT)) continue;
        for (uint32_t page = 0; page < vni_table_pages(table); page++) {
            vni_rig *rigs = vni_page_rigs(world, table, page);
            vni_bodies b = vni_bodies_of(world, table, page);
            for (int row = 0; row < b.count; row++) {
                rigs[row].position =
                    (vn_vec3){b.position[0][row], b.position[1][row], b.position[2][row]};
            }
        }
    }
}

// Rounding leaves a trace in every move, which is no jump.
static float jump_of(float before, float after, float step) {
    float jump = after - before - step;
    return fabsf(jump) > (fabsf(after) + fabsf(step)) * 1e-6f ? jump : 0;
}

static void publish_poses(vn_world *world, const vni_table *table, uint32_t page) {
    vni_rig *rigs = vni_page_rigs(world, table, page);
    vni_bodies b = vni_bodies_of(world, table, page);
    const float *pitch = vni_floats(table, VNI_ROTATION, page);
    const float *roll = vni_floats(table, VNI_ROTATION + 1, page);
    const float *heading = vni_floats(table, VNI_ROTATION + 2, page);
    float sin[VNI_PAGE_ROWS];
    float cos[VNI_PAGE_ROWS];
    world->kernels->sincos(sin, cos, heading, b.count);
    for (int i = 0; i < b.count; i++) {
        vni_rig *rig = &rigs[i];
        vn_vec3 now = {b.position[0][i], b.position[1][i], b.position[2][i]};
        if (table->key.depth == 0) {
            rig->jump =
                (vn_vec3){jump_of(rig->position.x, now.x, b.velocity[0][i] * b.dt + b.step[0][i]),
                          jump_of(rig->position.y, now.y, b.velocity[1][i] * b.dt + b.step[1][i]),
                          jump_of(rig->position.z, now.z, b.velocity[2][i] * b.dt + b.step[2][i])};
        }
        rig->position = now;
        rig->heading = heading[i];
        rig->sin = sin[i];
        rig->cos = cos[i];
        rig->tilted = pitch[i] != 0 || roll[i] != 0;
    }
}

static void follow_in_space(vn_world *world, vni_ref part, const vni_rig *parent) {
    vn_vec3 before = vni_lanes3(part, VNI_POSITION);
    vni_place_part(world, part);
    vn_vec3 step = vn_minus(vn_minus(vni_lanes3(part, VNI_POSITION), before), parent->jump);
    vni_write(world, part, VNI_STEP, &step, 3);
}

// Whether all rows lie level at one height and have no pivot, as nearly all parts of a 2D game do.
static bool is_level(const vni_table *table) {
    return vni_lanes_zero(table, VNI_ROTATION, 2) && vni_lanes_zero(table, VNI_MOUNT_ROTATION, 2) &&
           vni_lanes_zero(table, VNI_PIVOT, 3) && vni_lanes_zero(table, VNI_STEP + 2, 1) &&
           vni_lane_shared(table, VNI_POSITION + 2) &&
           vni_lane_shared(table, VNI_MOUNT_POSITION + 2);
}

static void follow_page(vn_world *world, vni_table *table, uint32_t page, bool level) {
    const vni_cell *slots = vni_page(table, VNI_SLOT, page);
    const vni_cell *parents = vni_page(table, VNI_PARENT, page);
    const float *mount_x = vni_floats(table, VNI_MOUNT_POSITION, page);
    const float *mount_y = vni_floats(table, VNI_MOUNT_POSITION + 1, page);
    const float *mount_heading = vni_floats(table, VNI_MOUNT_ROTATION + 2, page);
    const float mount_z = table->shared.lanes[VNI_MOUNT_POSITION + 2].f;
    const float z = table->shared.lanes[VNI_POSITION + 2].f;
    float *x = vni_floats(table, VNI_POSITION, page);
    float *y = vni_floats(table, VNI_POSITION + 1, page);
    float *heading = vni_floats(table, VNI_ROTATION + 2, page);
    float *step_x = vni_floats(table, VNI_STEP, page);
    float *step_y = vni_floats(table, VNI_STEP + 1, page);
    vni_rig *rigs = vni_page_rigs(world, table, page);
    for (uint32_t i = 0, rows = vni_page_rows(table, page); i < rows; i++) {
        const vni_rig *parent = slots[i].u < VNI_HOLE ? vni_rig_of(world, parents[i].u) : NULL;
        if (!parent) continue;
        if (rigs) rigs[i].jump = parent->jump;
        if (!level || parent->tilted || parent->position.z + mount_z != z || parent->jump.z != 0) {
            follow_in_space(world, (vni_ref){table, (page << VNI_PAGE_SHIFT) + i}, parent);
            continue;
        }
        float new_x = parent->position.x + (mount_x[i] * parent->cos - mount_y[i] * parent->sin);
        float new_y = parent->position.y + (mount_x[i] * parent->sin + mount_y[i] * parent->cos);
        float turned = parent->heading + mount_heading[i];
        step_x[i] = new_x - x[i] - parent->jump.x;
        step_y[i] = new_y - y[i] - parent->jump.y;
        x[i] = new_x;
        y[i] = new_y;
        heading[i] = turned - (turned >= 360 ? 360.0f : 0.0f);
    }
}

static void follow_table(vn_world *world, vni_table *table) {
    bool parts = table->key.depth > 0;
    if (parts && !(vni_own_lanes(world, table, VNI_POSITION, 2) &&
                   vni_own_lanes(world, table, VNI_ROTATION + 2, 1) &&
                   vni_own_lanes(world, table, VNI_STEP, 2))) {
        return;
    }
    bool level = is_level(table);
    for (uint32_t page = 0; page < vni_table_pages(table); page++) {
        if (parts) follow_page(world, table, page, level);
        if (table->key.roles & VNI_ROLE_PARENT) publish_poses(world, table, page);
    }
}

void vni_follow_parents(vn_world *world) {
    bool deeper = world->rigs.count > 0;
    for (uint32_t depth = 0; deeper && !world->starved; depth++) {
        deeper = false;
        for (uint32_t i = 0; i < world->store.tables.count; i++) {
            vni_table *table = world->store.tables.items[i];
            if (table->count == 0 || table->key.depth != depth) continue;
            follow_table(world, table);
            deeper |= (table->key.roles & VNI_ROLE_PARENT) != 0;
        }
    }
}
