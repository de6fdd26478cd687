// Steering and score. Stages, foes, bombs and the hangar are all in the scene.
#include "perihelion.h"

void launch(vn_world *world) {
    static const vn_color liveries[] = {0x40d8ffff, 0xff9838ff, 0x70f060ff, 0xff70d8ff};
    for (int player = 1; player <= vn_player_count(world); player++) {
        vn_entity ship = vn_spawn(world, "hero", &(vn_spawn_desc){.player = player});
        vn_set_tint(world, ship, liveries[player - 1]);
        if (player == 1) vn_set_name(world, ship, "hero");
    }
}

// A drag moves the ship as far as the finger, so that the finger need not cover it.
static vn_vec3 steering(vn_world *world, vn_entity ship, int player) {
    if (vn_action(world, player, "drag") == 0)
        return vn_xy(vn_axis(world, player, "left", "right"), vn_axis(world, player, "down", "up"));
    Pilot *pilot = vn_get(world, ship, Pilot);
    vn_vec3 grip = vn_minus(vn_position(world, ship), vn_pointer(world, player));
    if (vn_pressed(world, player, "drag")) pilot->grip = grip;
    return vn_minus(pilot->grip, grip);
}

// Ships do not coast, so their speed is what one tick of the engine gives to their mass.
void fly(vn_world *world) {
    EACH_SHIP(world, ship) {
        int player = vn_player(world, ship);
        bool focused = vn_action(world, player, "focus") > 0;
        bool armed = shields_left(world, ship) > 0 && !vn_in_stage(world, "dawn");
        vn_vec3 way = steering(world, ship, player);
        vn_entity nozzle = vn_part(world, ship, "engine/nozzle");
        vn_set_velocity(world, ship, vn_xy(0, 0));
        vn_set_rotation(world, nozzle, (vn_vec3){.z = vn_heading_of(way)});
        vn_drive(world, ship, "thrust", vn_clamp(vn_length(way), 0, 1) * (focused ? 0.4f : 1));
        vn_drive(world, ship, "wide", armed && !focused);
        vn_drive(world, ship, "narrow", armed && focused);
        vn_drive(world, ship, "wings", armed);
        if (armed && vn_pressed(world, player, "bomb") && !vn_in_stage(world, "hangar"))
            vn_signal(world, ship, "bomb");
    }
}

static void pay(vn_world *world, vn_entity entity) {
    const Bounty *bounty = vn_get(world, entity, Bounty);
    if (!bounty) return;
    vn_state(world, Game)->score += bounty->points;
    EACH_SHIP(world, ship) vn_get(world, ship, Pilot)->scrap += bounty->scrap;
}

static void graze(vn_world *world, vn_entity ship, vn_entity shot) {
    Pilot *pilot = vn_get(world, ship, Pilot);
    vn_vec3 position = vn_position(world, shot);
    if (vn_invulnerable(world, ship) > 0 || vn_get(world, shot, Grazed)) return;
    vn_add(world, shot, Grazed);
    vn_state(world, Game)->score += 20;
    vn_cue(world, "graze", position);
    if (++pilot->grazes % GRAZES_A_BOMB != 0 || pilot->bombs >= MOST_BOMBS) return;
    pilot->bombs++;
    vn_cue(world, "charged", position);
}

void keep_score(vn_world *world) {
    VN_EACH_EVENT(world, hit, VN_EVENT_HIT) {
        if (vn_get(world, hit.entity, Pilot)) vn_signal(world, hit.entity, "struck");
    }
    VN_EACH_EVENT(world, death, VN_EVENT_DEATH) {
        if (death.cause == VN_DEATH_DAMAGE) pay(world, death.entity);
    }
    VN_EACH_EVENT(world, touch, VN_EVENT_OVERLAP) {
        vn_entity root = vn_root(world, touch.entity);
        if (vn_get(world, root, Pilot)) {
            graze(world, root, touch.other);
        } else if (vn_alive(world, root)) {
            pay(world, root);
            vn_destroy(world, root);
        }
    }
}
