#include "probe_game.h"

int main(int argc, char **argv) {
    const vn_game_desc game = probe_game();
    return vn_run(argc, argv, &game);
}
