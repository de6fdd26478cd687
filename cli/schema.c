#include "commands.h"

#include <vernier/import.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "usage: vernier schema > scene.schema.json\n\n"
    "Prints a JSON Schema for scene files, so that editors can complete and check them. For most\n"
    "editors, start the scene with the line\n\n"
    "    # yaml-language-server: $schema=scene.schema.json\n";

int vernier_schema(int argc, char **argv) {
    if (argc > 1) {
        bool asked = strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0;
        fputs(help, asked ? stdout : stderr);
        return asked ? EXIT_FINE : EXIT_WRONG_USAGE;
    }
    size_t length = vn_scene_schema(NULL, NULL, 0);
    char *text = length ? malloc(length + 1) : NULL;
    bool printed = text && vn_scene_schema(NULL, text, length + 1) == length && puts(text) >= 0 &&
                   fflush(stdout) == 0;
    if (!printed) perror("vernier schema");
    free(text);
    return printed ? EXIT_FINE : EXIT_BAD_INPUT;
}
