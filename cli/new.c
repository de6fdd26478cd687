// `vernier new DIR` writes the files of one of cli/templates/, with the folder's name filled in.
#define _XOPEN_SOURCE 700
#include "commands.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct File {
    const char *name, *bytes; // a list ends with a NULL name
    size_t size;
    bool has_marks;
} File;

typedef struct Template {
    const char *name, *summary;
    const char *guide; // for its README
    const File *files;
} Template;

#include "templates.inc"

// The first is the default.
static const Template templates[] = {
    {"arena", "a ship among crystals and hunters, on one screen",
     "Turn with the arrow keys or A and D, thrust with up or W, fire with space.", arena_files},
    {"shooter", "a vertical shooter: waves on paths, pickups, two stages and a boss",
     "Fly with the arrow keys or WASD, fire with space, and hold shift to go slowly.\n"
     "The waves and the boss are in `stages.yaml`.",
     shooter_files},
    {"survivors", "5,000 enemies that chase round walls, level-ups and an unlock",
     "Walk with the arrow keys or WASD, and live until dawn. Your weapons fire by themselves.\n"
     "The heroes and their level-ups are in `heroes.yaml`, and `graveyard.tmx` opens in Tiled.",
     survivors_files},
};
enum { TEMPLATE_COUNT = sizeof templates / sizeof *templates };

typedef struct Project {
    const Template *template;
    char folder[PATH_MAX]; // absolute
    const char *name;      // the last part of `folder`
    char engine[PATH_MAX]; // the prefix or build folder that this program is in, or ""
} Project;

static void list_templates(FILE *stream) {
    for (int i = 0; i < TEMPLATE_COUNT; i++)
        fprintf(stream, "  %-15s%s\n", templates[i].name, templates[i].summary);
}

static void print_usage(FILE *stream) {
    fprintf(stream,
            "usage: vernier new DIR [--template NAME]\n\n"
            "Writes a small, complete game into DIR, and never overwrites a file.\n\n"
            "The templates, of which %s is the default:\n",
            templates[0].name);
    list_templates(stream);
    fputs("\nIn DIR,\n"
          "  make           builds it\n"
          "  make play      runs it, and reloads game.yaml whenever that is saved\n"
          "  make web       makes its web page\n"
          "  make release   makes archives for players on Linux, Windows and the web\n",
          stream);
}

static bool fail(const char *path, const char *cause) {
    fprintf(stderr, "%s: %s\n", path, cause);
    return false;
}

static bool is_buildable(const char *path) {
    for (const char *c = path; *c; c++) {
        if (iscntrl((unsigned char)*c) || strchr(";\\\"|<>", *c)) {
            return fail(
                path, "CMake cannot build below a name with ; \\ \" | < > or a control character");
        }
    }
    return true;
}

static bool make_folders(const char *path) {
    char partial[PATH_MAX];
    size_t length = strlen(path);
    if (length >= sizeof partial) return fail(path, strerror(ENAMETOOLONG));
    for (size_t end = 1; end <= length; end++) {
        if (path[end] != '/' && path[end] != 0) continue;
        snprintf(partial, end + 1, "%s", path);
        if (mkdir(partial, 0777) != 0 && errno != EEXIST) return fail(partial, strerror(errno));
    }
    return true;
}

// Where it cannot tell, CMake still searches beside each folder of the PATH.
static void find_engine(Project *project) {
    if (!realpath("/proc/self/exe", project->engine)) project->engine[0] = 0;
    for (int level = 0; level < 2; level++) {
        char *slash = strrchr(project->engine, '/');
        if (slash) *slash = 0;
    }
}

// Writes `text` with each character that is in `special` replaced by its escape.
static void write_escaped(FILE *file, const char *text, const char *special,
                          const char *const escapes[]) {
    for (; *text; text++) {
        const char *found = strchr(special, *text);
        if (found) {
            fputs(escapes[found - special], file);
        } else {
            fputc(*text, file);
        }
    }
}

static bool take(const char **text, const char *mark) {
    if (strncmp(*text, mark, strlen(mark)) != 0) return false;
    *text += strlen(mark);
    return true;
}

// Each mark says which language's quotes it stands in.
static void fill_in(FILE *file, const char *text, const Project *project) {
    static const char *const cmake[] = {"\\$", "\\\"", "\\\\"}, *const make[] = {"'\\''", "$$"};
    while (*text) {
        if (take(&text, "@NAME@")) {
            fputs(project->name, file);
        } else if (take(&text, "@GUIDE@")) {
            fputs(project->template->guide, file);
        } else if (take(&text, "@C_NAME@")) {
            write_escaped(file, project->name, "?", (const char *[]){"\\?"});
        } else if (take(&text, "@MAKE_NAME@")) {
            write_escaped(file, project->name, "'$", make);
        } else if (take(&text, "@CMAKE_NAME@")) {
            write_escaped(file, project->name, "$\"\\", cmake);
        } else if (take(&text, "@CMAKE_ENGINE@")) {
            write_escaped(file, project->engine, "$\"\\", cmake);
        } else {
            fputc(*text++, file);
        }
    }
}

typedef struct Path {
    char text[PATH_MAX + 32];
} Path;

static Path path_of(const Project *project, const File *source) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", project->folder, source->name);
    return path;
}

static bool is_vacant(const Project *project) {
    bool vacant = true;
    for (const File *file = project->template->files; file->name; file++) {
        Path path = path_of(project, file);
        struct stat status;
        if (lstat(path.text, &status) == 0) {
            vacant = fail(path.text, "is there already, so nothing was written; name a new folder");
        }
    }
    return vacant;
}

static bool write_file(const Project *project, const File *source) {
    Path path = path_of(project, source);
    FILE *file = fopen(path.text, "wbx");
    if (!file) return fail(path.text, strerror(errno));
    if (source->has_marks) {
        fill_in(file, source->bytes, project);
    } else {
        fwrite(source->bytes, 1, source->size, file);
    }
    bool failed = ferror(file);
    if (fclose(file) == 0 && !failed) return true;
    fail(path.text, strerror(errno));
    remove(path.text);
    return false;
}

// All of the files, or none.
static bool write_files(const Project *project) {
    const File *files = project->template->files;
    for (int i = 0; files[i].name; i++) {
        if (write_file(project, &files[i])) continue;
        while (i-- > 0) remove(path_of(project, &files[i]).text);
        return false;
    }
    return true;
}

static bool create(const char *folder, const Template *template) {
    Project project = {.template = template};
    if (!is_buildable(folder) || !make_folders(folder)) return false;
    if (!realpath(folder, project.folder)) return fail(folder, strerror(errno));
    project.name = strrchr(project.folder, '/') + 1;
    find_engine(&project);
    return is_buildable(project.folder) && is_vacant(&project) && write_files(&project);
}

static const Template *find_template(const char *name) {
    for (int i = 0; i < TEMPLATE_COUNT; i++) {
        if (strcmp(name, templates[i].name) == 0) return &templates[i];
    }
    fprintf(stderr, "vernier new: there is no template '%s'. Choose one of these:\n", name);
    list_templates(stderr);
    return NULL;
}

static bool read_arguments(int argc, char **argv, const char **folder, const char **template) {
    for (int i = 1; i < argc; i++) {
        const char *word = argv[i];
        if (take(&word, "--template=")) {
            *template = word;
        } else if (strcmp(word, "--template") == 0 && i + 1 < argc) {
            *template = argv[++i];
        } else if (word[0] != '-' && word[0] != 0 && !*folder) {
            *folder = word;
        } else {
            return false;
        }
    }
    return *folder != NULL;
}

int vernier_new(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[argc - 1], "--help") == 0) {
        print_usage(stdout);
        return EXIT_FINE;
    }
    const char *folder = NULL, *name = templates[0].name;
    if (!read_arguments(argc, argv, &folder, &name)) {
        print_usage(stderr);
        return EXIT_WRONG_USAGE;
    }
    const Template *template = find_template(name);
    if (!template) return EXIT_WRONG_USAGE;
    if (!create(folder, template)) return EXIT_BAD_INPUT;
    printf("Wrote a game into %s. Run `make play` there, and edit game.yaml while it runs.\n",
           folder);
    return EXIT_FINE;
}
