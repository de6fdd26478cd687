// The player's ship. Its defense is the number of lives.
#include "invaders.h"

// The mouse steers from when it moves until a key or the pad does.
static float wanted_speed(vn_world *world, vn_entity hero) {
    Game *game = vn_state(world, Game);
    float push = vn_axis(world, 1, "left", "right");
    float pointer = vn_pointer(world, 1).x;
    game->follows_mouse = push == 0 && (game->follows_mouse || vn_pointer_moved(world, 1));
    if (game->follows_mouse) push = vn_clamp((pointer - vn_position(world, hero).x) / 2, -1, 1);
    return push * SHIP_SPEED;
}

void steer(vn_world *world) {
    vn_entity hero = vn_find(world, "hero");
    uint32_t now = vn_tick_count(world), return_at = vn_state(world, Game)->return_at;
    bool away = now < return_at;
    float speed = vn_velocity(world, hero).x;
    speed += (wanted_speed(world, hero) - speed) * 0.4f;
    vn_set_velocity(world, hero, vn_xy(away ? 0 : speed, 0));
    vn_set_rotation(world, hero, vn_xy(0, speed * 1.3f));

    vn_weapon *gun = vn_get(world, vn_part(world, hero, "gun"), vn_weapon);
    if (gun && away) gun->ready_at = return_at;
    if (now > 0 && now == return_at) vn_cue(world, "return", vn_position(world, hero));
    vn_set_tint(world, hero, away ? 0 : 0xffffffff);
}

static void mount_gun(vn_world *world, vn_name prefab, int32_t ticks) {
    vn_swap_by_name(world, vn_part(world, vn_find(world, "hero"), "gun"), prefab);
    vn_state(world, Game)->power = ticks;
}

void catch_prizes(vn_world *world) {
    Game *game = vn_state(world, Game);
    if (game->power > 0 && --game->power == 0) mount_gun(world, vn_name_of("cannon"), 0);
    VN_EACH_EVENT(world, touch, VN_EVENT_OVERLAP) {
        const Prize *prize = vn_get(world, touch.entity, Prize);
        if (!prize || touch.other != vn_find(world, "hero")) continue;
        mount_gun(world, prize->gun, prize->time);
        vn_cue(world, "prize", touch.position);
        vn_destroy(world, touch.entity);
    }
}

void lose_lives(vn_world *world) {
    Game *game = vn_state(world, Game);
    vn_entity hero = vn_find(world, "hero");
    if (game->landed) {
        vn_set_invulnerable(world, hero, 0);
        vn_strike(world, VN_NONE, hero, vn_defense(world, hero));
    }
    VN_EACH_EVENT(world, hit, VN_EVENT_HIT) {
        if (hit.entity != hero) continue;
        mount_gun(world, vn_name_of("cannon"), 0);
        game->return_at = after(world, 1);
    }
    if (game->over || vn_alive(world, hero)) return;
    game->over = true;
    vn_cue(world, "defeat", vn_xy(0, 0));
}
