// A whole game's rules, in a world that a test plays.
#ifndef TEST_GAME_H
#define TEST_GAME_H

#include "support/worlds.h"

static inline void fail_on_message(void *user, const vn_message *message) {
    (void)user;
    fail_msg("%s", message->text);
}

// With the game's systems, but not yet started. Any message fails the test.
static inline vn_world *world_for_game(const vn_game_desc *game, vn_world_desc desc) {
    assert_non_null(desc.content);
    desc.log = (vn_log){fail_on_message};
    vn_world *world = vn_world_create(&desc);
    assert_non_null(world);
    const vn_system plain[] = {{"before_tick", game->before_tick, VN_BEFORE_TICK},
                               {"after_tick", game->after_tick, VN_AFTER_TICK}};
    for (int i = 0; i < COUNT_OF(plain); i++) {
        if (plain[i].run) assert_int_equal(vn_add_system(world, &plain[i]), VN_OK);
    }
    for (const vn_system *system = game->systems; system->name; system++)
        assert_int_equal(vn_add_system(world, system), VN_OK);
    return world;
}

static inline vn_world *world_of_game(const vn_game_desc *game, vn_content *content,
                                      uint64_t seed) {
    return world_for_game(game, (vn_world_desc){content, .seed = seed, .user = content});
}

static inline vn_content *content_of_game(const vn_game_desc *game) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/games/%s/%s", SOURCE_DIR, game->name, game->scene);
    return vn_import_scene(path, &(vn_content_desc){.types = game->types});
}

static inline int free_scene(void **state) {
    vn_content_free(*state);
    return 0;
}

// A NULL `action` holds nothing.
static inline void hold(vn_world *world, int player, const char *action, float amount, int ticks) {
    vn_input input = {0};
    if (action) assert_int_equal(vn_hold(world, &input, player, action, amount), VN_OK);
    for (int i = 0; i < ticks; i++) assert_int_equal(vn_tick(world, &input), VN_OK);
}

#endif
