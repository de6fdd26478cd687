#include "invaders.h"

int main(int argc, char **argv) {
    const vn_game_desc game = invaders_game();
    return vn_run(argc, argv, &game);
}
