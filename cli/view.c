#include "commands.h"

#include <vernier/game.h>

int vernier_view(int argc, char **argv) {
    char name[] = "vernier view";
    argv[0] = name;
    return vn_run_viewer(argc, argv);
}
