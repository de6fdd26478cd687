// The horde: how it moves, and the waves in which it comes. The jostling is the engine's `solid`.
#include "swarm.h"

// Each wave makes all that chases this much faster.
static const float pace_a_wave = 0.1f;

static Calm *calm_of(const vn_world *world) { return vn_get(world, THE(world, Wave), Calm); }

bool is_calm(const vn_world *world) {
    const Calm *calm = calm_of(world);
    return calm && calm->left > 0;
}

void end_calm(vn_world *world) {
    if (is_calm(world)) calm_of(world)->left = 0;
}

// All that chases is steered here, a hundred thousand bodies in arrays of some hundreds.
void chase(vn_world *world) {
    const Game *game = vn_state(world, Game);
    vn_vec3 goal = game->focus;
    bool fleeing = game->won || game->over_for > vn_ticks(world, 6);
    float pull = is_calm(world) ? 0 : 1;
    float pace = 1 + pace_a_wave * (float)(game->wave - 1);
    VN_EACH_BATCH(world, batch, .with = {VN_TYPE(Chase)}) {
        const Chase *chases = vn_batch_get(&batch, Chase);
        const float *x = vn_batch_column(&batch, VN_POSITION_X);
        const float *y = vn_batch_column(&batch, VN_POSITION_Y);
        float *vx = vn_batch_column(&batch, VN_VELOCITY_X);
        float *vy = vn_batch_column(&batch, VN_VELOCITY_Y);
        float *heading = vn_batch_column(&batch, VN_ROTATION_Z);
        const float *spin = vn_batch_column(&batch, VN_SPIN_Z);
        if (!x || !y || !vx || !vy || !heading || !spin) return;
        // Facing the way costs more than all the rest, and one tick in four looks as smooth. A list
        // of those that are due spares the loop a branch that could not be predicted.
        int due[VN_MAX_BATCH] = {0}, due_count = 0;
        for (int i = 0; i < batch.count; i++) {
            Chase its = chases[i];
            float dx = goal.x - x[i], dy = goal.y - y[i];
            float distance = sqrtf(dx * dx + dy * dy) + 0.01f;
            float inward = fleeing ? -5 : vn_clamp((distance - its.orbit) / 2, -1, pull);
            float speed = its.sight > 0 && distance > its.sight * pace ? 0 : its.speed * pace;
            vx[i] += ((dx * inward - dy * its.swirl) * speed / distance - vx[i]) * its.agility;
            vy[i] += ((dy * inward + dx * its.swirl) * speed / distance - vy[i]) * its.agility;
            due[due_count] = i;
            due_count += (spin[i] == 0) & ((int)(distance * 256) % 4 == 0);
        }
        for (int n = 0; n < due_count; n++) {
            int i = due[n];
            heading[i] = vn_heading_of(vn_xy(vx[i], vy[i]));
        }
    }
}

// The horde on spiral arms, from the hero's clearing out to the fence.
static void lay_ambush(vn_world *world, const Wave *wave) {
    float turned = vn_random(world, 0, 360);
    for (int i = 0; i < wave->ambush; i++) {
        float out = sqrtf(vn_random(world, 0.16f, 1.1f));
        float across = vn_random(world, 0, 15 + wave->arena / 12);
        across += vn_random(world, 0, 15 + wave->arena / 12); // two draws make soft edges
        vn_vec3 way = vn_direction(turned + 360.0f / ARMS * (float)(i % ARMS) - 130 * out + across);
        vn_spawn_by_name(world, wave->arms[i % ARMS],
                         &(vn_spawn_desc){.position = vn_times(way, out * wave->arena)});
    }
}

void begin_wave(vn_world *world, vn_name prefab) {
    float heading = vn_random(world, 0, 360);
    vn_entity entity = vn_spawn_by_name(world, prefab, &(vn_spawn_desc){.heading = heading});
    const Wave *wave = vn_get(world, entity, Wave);
    if (!wave) return;
    Game *game = vn_state(world, Game);
    game->wave++;
    VN_EACH(world, rift, .part_of = entity) {
        if (vn_parent(world, rift) != entity) continue;
        vn_vec3 facing = vn_direction(vn_rotation(world, rift).z);
        vn_set_position(world, rift, vn_times(facing, -wave->arena - 4));
    }
    lay_ambush(world, wave);
    if (!wave->boss) return;
    vn_vec3 afar = vn_times(vn_direction(vn_heading_of(game->focus)), -wave->arena - 20);
    vn_spawn_by_name(world, wave->boss, &(vn_spawn_desc){.position = afar});
}

int32_t wave_age(const vn_world *world, vn_entity wave) {
    const Calm *calm = vn_get(world, wave, Calm);
    return vn_age(world, wave) - (calm ? calm->waited : 0);
}

void run_wave(vn_world *world) {
    Game *game = vn_state(world, Game);
    vn_entity entity = THE(world, Wave);
    const Wave *wave = vn_get(world, entity, Wave);
    if (!wave) return;
    game->arena += (wave->arena - game->arena) * 0.02f;
    vn_set_scale(world, vn_find(world, "arena"), game->arena);
    if (is_calm(world)) {
        calm_of(world)->left--;
        calm_of(world)->waited++;
    }
    vn_drive(world, entity, "pour",
             !game->over && !is_calm(world) && vn_count(world, NULL) < wave->crowd);
    if (game->over || !wave->length || wave_age(world, entity) < wave->length || THE(world, Boss))
        return;
    vn_entity hero = vn_find(world, "hero");
    vn_destroy(world, entity);
    vn_cue(world, "wave", game->focus);
    if (wave->next) {
        begin_wave(world, wave->next);
    } else {
        game->won = true;
        game->score += 1000 * (uint32_t)vn_defense(world, hero);
        vn_set_invulnerable(world, hero, INT32_MAX);
        burst(world, "supernova");
    }
}
