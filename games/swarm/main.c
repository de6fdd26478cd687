#include "swarm.h"

int main(int argc, char **argv) {
    vn_game_desc game = swarm_game();
    return vn_run(argc, argv, &game);
}
