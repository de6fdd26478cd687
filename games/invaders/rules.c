// Damage, score and waves, and the order in which all the rules run.
#include "invaders.h"

static void show_damage(vn_world *world) {
    VN_EACH_EVENT(world, hit, VN_EVENT_HIT) {
        const Damaged *damaged = vn_get(world, hit.entity, Damaged);
        if (!damaged) continue;
        vn_set_look_by_name(world, hit.entity, damaged->look);
        vn_set_look(world, vn_part(world, hit.entity, "face"), "wince");
    }
}

static void keep_score(vn_world *world) {
    Game *game = vn_state(world, Game);
    VN_EACH_EVENT(world, death, VN_EVENT_DEATH) {
        const Bounty *bounty = vn_get(world, death.entity, Bounty);
        if (!bounty || death.cause != VN_DEATH_DAMAGE || game->over) continue;
        game->score += bounty->points;
        if (bounty->shown) vn_cue_number(world, "points", death.position, (float)bounty->points);
    }
}

static void advance_waves(vn_world *world) {
    Game *game = vn_state(world, Game);
    if (game->over || vn_tick_count(world) < game->wave_at) return;
    if (vn_first(world, &(vn_query){.with = {VN_TYPE(Invader)}})) return;
    if (vn_tick_count(world) == game->wave_at) {
        send_wave(world);
        return;
    }
    vn_entity hero = vn_find(world, "hero");
    if (game->wave % WAVES_FOR_A_LIFE == 0)
        vn_set_defense(world, hero, vn_defense(world, hero) + 1);
    game->score += WAVE_BONUS * game->wave;
    game->wave_at = after(world, 2.2f);
    vn_cue(world, "cleared", vn_xy(0, 0));
}

vn_game_desc invaders_game(void) {
    return (vn_game_desc){
        .name = "invaders",
        .scene = "invaders.yaml",
        .types.state = VN_TYPE(Game),
        .types.components = {VN_TYPE(Invader), VN_TYPE(Bounty), VN_TYPE(Damaged), VN_TYPE(Prize)},
        .start = send_wave,
        .systems = {{"steer", steer, VN_BEFORE_TICK},
                    {"march", march, VN_BEFORE_TICK},
                    {"attack", attack, VN_BEFORE_TICK},
                    {"damage", show_damage, VN_AFTER_TICK},
                    {"score", keep_score, VN_AFTER_TICK},
                    {"prizes", catch_prizes, VN_AFTER_TICK},
                    {"lives", lose_lives, VN_AFTER_TICK},
                    {"waves", advance_waves, VN_AFTER_TICK}},
        .bot = play_by_itself,
        .draw = draw_hud,
    };
}
