#include "arena.h"

int main(int argc, char **argv) {
    return vn_run(argc, argv,
                  &(vn_game_desc){.scene = "arena.yaml",
                                  .types = arena_types(),
                                  .start = arena_start,
                                  .after_tick = arena_rules,
                                  .bot = arena_bot});
}
