#include "commands.h"

#include <vernier/base.h>

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *arguments, *help;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"new", "DIR", "write a small working game, from a template", vernier_new},
    {"run", "SCENE", "play a scene in a window", vernier_run},
    {"sim", "SCENE --ticks N", "run it without one, and print a report", vernier_sim},
    {"check", "FILE...", "validate scenes, with their files, or patterns", vernier_check},
    {"info", "FILE", "print an asset's facts as JSON", vernier_info},
    {"view", "FILE [NAME]", "show an asset, or play a pattern or a behaviour", vernier_view},
    {"pack", "SCENE -o FILE", "cook a scene and its assets into one file", vernier_pack},
    {"diff", "SAVE SAVE", "name the first difference between two saves", vernier_diff},
    {"schema", "", "print a JSON Schema for scene files", vernier_schema},
    {0},
};

static void print_help(FILE *stream) {
    fputs("usage: vernier COMMAND [ARGUMENT...]\n\n", stream);
    for (int i = 0; commands[i].name; i++)
        fprintf(stream, "  %-7s%-18s%s\n", commands[i].name, commands[i].arguments,
                commands[i].help);
    fputs("\nEach command has --help. Exit status: 0 fine, 1 bad input or a failed check,\n"
          "2 wrong usage.\n",
          stream);
}

int main(int argc, char **argv) {
    char help_flag[] = "--help";
    if (argc == 3 && strcmp(argv[1], "help") == 0) {
        argv[1] = argv[2];
        argv[2] = help_flag;
    }
    const char *word = argc > 1 ? argv[1] : "";
    for (int i = 0; commands[i].name; i++) {
        if (strcmp(word, commands[i].name) == 0) return commands[i].run(argc - 1, argv + 1);
    }
    if (strcmp(word, "--version") == 0) {
        printf("vernier %s\n", VN_VERSION);
        return EXIT_FINE;
    }
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        print_help(stdout);
        return EXIT_FINE;
    }
    if (argc > 1) fprintf(stderr, "vernier: there is no command '%s'\n\n", word);
    print_help(stderr);
    return EXIT_WRONG_USAGE;
}
