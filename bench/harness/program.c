#define _POSIX_C_SOURCE 200809L
#include "harness/program.h"

#include "harness/bench.h"

#include <sys/wait.h>
#include <unistd.h>

Output run_program(const char *const *arguments) {
    Path path = scratch_path("output.txt");
    FILE *file = fopen(path.text, "w+b");
    require(file != NULL, "cannot write %s", path.text);
    double started = wall_clock();
    pid_t child = fork();
    if (child == 0) {
        dup2(fileno(file), STDOUT_FILENO);
        execvp(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    int status = 1;
    require(child > 0 && waitpid(child, &status, 0) == child && status == 0, "%s failed",
            arguments[0]);
    Output output = {.seconds = wall_clock() - started};
    rewind(file);
    output.text[fread(output.text, 1, sizeof output.text - 1, file)] = 0;
    close_file(file, path);
    return output;
}
