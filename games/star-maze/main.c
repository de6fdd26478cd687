#include "game.h"

int main(int argc, char **argv) {
    vn_game_desc game = star_maze();
    return vn_run(argc, argv, &game);
}
