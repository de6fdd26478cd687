#include "commands.h"

#include <vernier/import.h>

#include <stdio.h>
#include <string.h>

static const char help[] =
    "usage: vernier pack SCENE -o FILE\n\n"
    "Checks a scene and cooks it, with all the files that it names, into one file, which `run`,\n"
    "`sim` and a shipped game can read. The same input gives the same bytes.\n";

int vernier_pack(int argc, char **argv) {
    const char *scene = NULL, *pack = NULL;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            fputs(help, stdout);
            return EXIT_FINE;
        }
        if (strcmp(argv[i], "-o") == 0 && !pack) {
            pack = argv[++i];
        } else if (argv[i][0] != '-' && !scene) {
            scene = argv[i];
        } else {
            fprintf(stderr, "vernier pack: unexpected '%s'\n%s", argv[i], help);
            return EXIT_WRONG_USAGE;
        }
    }
    if (!scene || !pack) {
        fputs(help, stderr);
        return EXIT_WRONG_USAGE;
    }
    return vn_pack_scene(scene, pack, NULL) == VN_OK ? EXIT_FINE : EXIT_BAD_INPUT;
}
