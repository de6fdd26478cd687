// The commands of `vernier`, one a file. argv[0] is the command's own name, such as "check".
// Each answers --help on standard output, and returns the exit status.
#ifndef VERNIER_COMMANDS_H
#define VERNIER_COMMANDS_H

enum { EXIT_FINE, EXIT_BAD_INPUT, EXIT_WRONG_USAGE };

int vernier_check(int argc, char **argv);
int vernier_diff(int argc, char **argv);
int vernier_info(int argc, char **argv);
int vernier_new(int argc, char **argv);
int vernier_pack(int argc, char **argv);
int vernier_run(int argc, char **argv);
int vernier_schema(int argc, char **argv);
int vernier_sim(int argc, char **argv);
int vernier_view(int argc, char **argv);

#endif
