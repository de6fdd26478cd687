// Another program, run to its end.
#ifndef BENCH_PROGRAM_H
#define BENCH_PROGRAM_H

typedef struct Output {
    char text[4096]; // the start of what it printed
    double seconds;  // by the wall clock
} Output;

// `arguments` begins with the program and ends with NULL. A failure ends this program too.
Output run_program(const char *const *arguments);

#endif
