#include "commands.h"

#include <vernier/replay.h>

#include <stdio.h>
#include <string.h>

static const char help[] =
    "usage: vernier diff SAVE SAVE\n\n"
    "Prints the first entity, component and field in which two saves differ, with both values.\n"
    "Exit status: 0 if they are equal, 1 if they differ or cannot be read.\n";

int vernier_diff(int argc, char **argv) {
    if (argc == 2 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0)) {
        fputs(help, stdout);
        return EXIT_FINE;
    }
    if (argc != 3 || argv[1][0] == '-' || argv[2][0] == '-') {
        fputs(help, stderr);
        return EXIT_WRONG_USAGE;
    }
    vn_bytes a = {0};
    vn_bytes b = {0};
    vn_difference difference = {0};
    bool compared = vn_bytes_read(&a, argv[1], NULL) == VN_OK &&
                    vn_bytes_read(&b, argv[2], NULL) == VN_OK &&
                    vn_diff(&a, &b, &difference, NULL) == VN_OK;
    if (difference.found) puts(difference.text);
    vn_bytes_free(&a);
    vn_bytes_free(&b);
    return compared && !difference.found ? EXIT_FINE : EXIT_BAD_INPUT;
}
