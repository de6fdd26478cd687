// A whole game, timed from outside: Swarm's stress mode, with its rules in C and its bot. The
// flags are those of every release, so --game can name the program of an older one.
#include "harness/program.h"
#include "harness/stage.h"

#include <stdlib.h>
#include <string.h>

// Plays on from the save.
static Output play(const Bench *bench, Path save, int ticks, const char *threads) {
    char count[16];
    snprintf(count, sizeof count, "%d", ticks);
    return run_program((const char *[]){bench->game, "--headless", "--autoplay", "--load",
                                        save.text, "--ticks", count, "--threads", threads,
                                        bench->simd ? "--simd" : NULL, bench->simd, NULL});
}

// Starting, loading and reporting take as long in a run of one tick.
static Ticks time_game(const Bench *bench, Path save, int ticks, const char *threads) {
    Output whole = play(bench, save, ticks + 1, threads);
    static const char key[] = "\"hash\": \"";
    const char *found = strstr(whole.text, key);
    uint64_t hash = found ? strtoull(found + strlen(key), NULL, 16) : 0;
    require(hash != 0, "game: its report has no hash");
    return (Ticks){.mean = (whole.seconds - play(bench, save, 1, threads).seconds) * 1e3 / ticks,
                   .hash = hash};
}

void run_game(Bench *bench) {
    if (!bench->game) {
        puts("Skipped: --game names no program.");
        return;
    }
    int ticks = bench->size ? bench->ticks : 5 * bench->ticks;
    char count[16];
    snprintf(count, sizeof count, "%d", ticks);
    Path save = scratch_path("stress.save");
    run_program((const char *[]){bench->game, "--headless", "--autoplay", "--mode", "stress",
                                 "--ticks", count, "--save", save.text, NULL});

    Ticks one = time_game(bench, save, ticks, "1"), two = time_game(bench, save, ticks, "2");
    require(two.hash == one.hash, "game: two threads give another hash than one");
    add_row(bench, "Swarm's stress mode", 100000, row_against_swarm(one, swarm_unit(bench), 0));
    Row row = row_of_ticks(two);
    row.against = "one thread";
    row.theirs = one.mean;
    add_row(bench, "Swarm's stress mode on two threads", 100000, row);
}
