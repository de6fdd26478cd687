#include "asteroids.h"

int main(int argc, char **argv) {
    vn_game_desc game = asteroids();
    return vn_run(argc, argv, &game);
}
