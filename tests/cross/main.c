// A game with no rules of its own, with which the cross-check plays each scene of this folder.
#include <vernier/vernier.h>

int main(int argc, char **argv) { return vn_run(argc, argv, &(vn_game_desc){0}); }
