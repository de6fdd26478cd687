// Batches come in no stated order, so each body here treats an entity by itself.
#include "base/exact.h"
#include "base/hash.h"
#include "driver/action.h"

// Each entity that matches is visited once, even if the body moves it to another table.
static void visit_in_batches(vn_world *world, const vn_query *query, effect allowed) {
    int unvisited = vn_count(world, query);
    unordered loop = begin_unordered(world, allowed);
    vn_cursor cursor = vn_begin(world, query);
    for (vn_batch batch; vn_next_batch(&cursor, &batch);) {
        for (int i = 0; i < batch.count; i++) {
            visit_unordered(world, &loop, vn_batch_entity(&batch, i));
        }
        unvisited -= batch.count;
    }
    EXPECT(unvisited == 0);
    end_unordered(world, &loop);
}

ACTION(read_in_batches, 3, READS) { visit_in_batches(world, &a->query, READS); }
ACTION(change_in_batches, 4, CHANGES) { visit_in_batches(world, &a->query, CHANGES_OWN); }

ACTION(leave_a_batch_loop_early, 2, READS) {
    bool found = false;
    VN_EACH_BATCH(world, batch, .with = {a->component}) {
        for (int i = 0; i < batch.count; i++) found |= vn_batch_entity(&batch, i) == a->entity;
        if (found) break;
    }
    NOTE(found);
}

ACTION(wound_in_batches, 2, CHANGES) {
    VN_EACH_BATCH(world, batch, .with = {VN_TYPE(Health)}, .team = a->team) {
        Health *health = vn_batch_get(&batch, Health);
        for (int i = 0; i < batch.count; i++) {
            vn_entity entity = vn_batch_entity(&batch, i);
            if (--health[i].points % 2) {
                vn_add(world, entity, Marked);
            } else {
                vn_remove(world, entity, Marked);
            }
        }
    }
}

ACTION(read_column, 2, READS) {
    vn_column column = (vn_column)draw(world, VN_SPIN_Z + 1);
    uint64_t sum_of_bits = 0;
    VN_EACH_BATCH(world, batch, .team = a->team) {
        const float *cells = vn_batch_column(&batch, column);
        for (int i = 0; i < batch.count; i++) {
            sum_of_bits += vni_hash_word(vn_batch_entity(&batch, i), vni_bits_of(cells[i]));
        }
    }
    NOTE(sum_of_bits);
}

// The factors keep a number finite, and a rotation within its range.
ACTION(write_column, 2, CHANGES) {
    vn_column column = (vn_column)draw(world, VN_SPIN_Z + 1);
    bool is_rotation = column >= VN_ROTATION_X && column <= VN_ROTATION_Z;
    float factor = (float)draw(world, 3) / (is_rotation ? 2.0f : -2.0f);
    vn_cursor cursor = vn_begin(world, &a->query);
    for (vn_batch batch; vn_next_batch(&cursor, &batch);) {
        float *cells = vn_batch_column(&batch, column);
        for (int i = 0; i < batch.count; i++) cells[i] = cells[i] * factor;
    }
}
