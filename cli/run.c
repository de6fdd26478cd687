// `vernier run` is a game without any code, and `vernier sim` is that game without a window.
#include "commands.h"

#include <vernier/game.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int vernier_run(int argc, char **argv) {
    char name[] = "vernier run";
    argv[0] = name;
    return vn_run(argc, argv, &(vn_game_desc){0});
}

int vernier_sim(int argc, char **argv) {
    char name[] = "vernier sim";
    char headless[] = "--headless";
    char **words = calloc((size_t)argc + 2, sizeof *words);
    if (!words) {
        perror(name);
        return EXIT_BAD_INPUT;
    }
    memcpy(words + 1, argv, (size_t)argc * sizeof *words);
    words[0] = name;
    words[1] = headless;
    int status = vn_run(argc + 1, words, &(vn_game_desc){0});
    free(words);
    return status;
}
