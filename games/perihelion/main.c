#include "perihelion.h"

int main(int argc, char **argv) {
    vn_game_desc game = perihelion();
    return vn_run(argc, argv, &game);
}
