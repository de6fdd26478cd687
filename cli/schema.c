#include "commands.h"

#include <vernier/import.h>

#include <stdio.h>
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
    vn_bytes schema;
    bool printed =
        vn_scene_schema(NULL, &schema) == VN_OK && puts(schema.data) >= 0 && fflush(stdout) == 0;
    if (!printed) perror("vernier schema");
    vn_bytes_free(&schema);
    return printed ? EXIT_FINE : EXIT_BAD_INPUT;
}
