// Enemies of 20 prefabs gain and lose 10 tags at random, so that every mix of them turns up. And
// one entity with the largest component that there can be.
#include "harness/stage.h"

#include <stdlib.h>

enum { PREFABS = 20, TAGS = 10, MIXES = PREFABS << TAGS };
enum { TICKS_A_CHANGE = 20 }; // for each enemy

VN_TAG(Burning, "burning");
VN_TAG(Frozen, "frozen");
VN_TAG(Poisoned, "poisoned");
VN_TAG(Stunned, "stunned");
VN_TAG(Slowed, "slowed");
VN_TAG(Hasted, "hasted");
VN_TAG(Shielded, "shielded");
VN_TAG(Cursed, "cursed");
VN_TAG(Charmed, "charmed");
VN_TAG(Marked, "marked");

typedef struct Enemy {
    vn_entity entity;
    int mix; // its prefab, and then a bit for each tag
} Enemy;

typedef struct Horde {
    Stage *stage;
    vn_types types;
    Enemy *enemies;
    int count;
    bool seen[MIXES];
} Horde;

static Horde *open_horde(const Bench *bench, int count) {
    Horde *horde = allocate(1, sizeof *horde);
    horde->types = (vn_types){.components = {VN_TYPE(Burning), VN_TYPE(Frozen), VN_TYPE(Poisoned),
                                             VN_TYPE(Stunned), VN_TYPE(Slowed), VN_TYPE(Hasted),
                                             VN_TYPE(Shielded), VN_TYPE(Cursed), VN_TYPE(Charmed),
                                             VN_TYPE(Marked)}};
    Scene scene = {.size = 0};
    double half = swarm_area(count).half_side;
    append(&scene, "world: {bounds: {min: [%g, %g], max: [%g, %g]}}\nprefabs:\n", -half, -half,
           half, half);
    for (int i = 0; i < PREFABS; i++) {
        append(&scene,
               "  enemy%d: {radius: 0.5, speed: %d, defense: 10, team: enemies,\n"
               "    rotation: {random: [0, 360]}, position: {random: [[%g, %g], [%g, %g]]}}\n",
               i, 1 + i, -half, -half, half, half);
    }
    horde->stage = open_stage(bench, &scene, &(StageDesc){.types = horde->types});
    horde->enemies = allocate(count, sizeof *horde->enemies);
    horde->count = count;
    for (int i = 0; i < count; i++) {
        char prefab[16];
        snprintf(prefab, sizeof prefab, "enemy%d", i % PREFABS);
        horde->enemies[i] =
            (Enemy){vn_spawn(horde->stage->world, prefab, NULL), i % PREFABS << TAGS};
    }
    return horde;
}

static void close_horde(Horde *horde) {
    close_stage(horde->stage);
    free(horde->enemies);
    free(horde);
}

static void toggle_a_tag(Horde *horde) {
    vn_world *world = horde->stage->world;
    Enemy *enemy = &horde->enemies[vn_random_int(world, 0, horde->count - 1)];
    int tag = vn_random_int(world, 0, TAGS - 1);
    const vn_type *type = horde->types.components[tag];
    enemy->mix ^= 1 << tag;
    horde->seen[enemy->mix] = true;
    require(enemy->mix >> tag & 1 ? vn_add_component(world, enemy->entity, type) != NULL
                                  : vn_remove_component(world, enemy->entity, type) == VN_OK,
            "tags: a change was refused");
}

// The median in milliseconds, of ticks with their changes.
static double play(const Bench *bench, Horde *horde, int ticks, int changes) {
    Samples samples = {.clock = bench->clock};
    for (int i = 0; i < ticks; i++) {
        if (samples.count == MAX_SAMPLES) samples.count = 0;
        sample_begin(&samples);
        for (int change = 0; change < changes; change++) toggle_a_tag(horde);
        tick(horde->stage);
        sample_end(&samples);
    }
    return median_of(&samples) * 1e3;
}

// Returns how many mixes have turned up.
static int check_tags(const Horde *horde) {
    for (int tag = 0; tag < TAGS; tag++) {
        int wanted = 0;
        for (int i = 0; i < horde->count; i++) wanted += horde->enemies[i].mix >> tag & 1;
        vn_query query = {.with = {horde->types.components[tag]}};
        require(vn_count(horde->stage->world, &query) == wanted,
                "tags: the wrong enemies have one");
    }
    int mixes = 0;
    for (int mix = 0; mix < MIXES; mix++) mixes += horde->seen[mix];
    return mixes;
}

static void time_tags(Bench *bench, int count, int ticks, double most_megabytes) {
    Horde *horde = open_horde(bench, count);
    int changes = count / TICKS_A_CHANGE, sixth = ticks / 6;
    double untagged = play(bench, horde, sixth, 0);
    double first = play(bench, horde, 3, changes);
    play(bench, horde, 2 * sixth - 3, changes);
    double early = play(bench, horde, sixth, changes);
    double halfway = (double)horde->stage->peak_bytes / 1e6;
    play(bench, horde, 2 * sixth, changes);
    double late = play(bench, horde, sixth, changes);

    Row row = {.unit = "MB", .comparison = AMOUNT, .target = most_megabytes};
    row.ours = (double)horde->stage->peak_bytes / 1e6;
    snprintf(row.note, sizeof row.note, "at the peak of %d ticks, and %.1f halfway; %d mixes",
             ticks, halfway, check_tags(horde));
    add_row(bench, "tags: memory", count, row);
    row = (Row){.unit = "ms a tick", .ours = late, .against = "the first ticks", .theirs = first};
    row.comparison = COST;
    row.target = 1.5;
    snprintf(row.note, sizeof row.note, "with %d changes; %.3f halfway, and %.3f with no tags",
             changes, early, untagged);
    add_row(bench, "tags: the last ticks", count, row);
    close_horde(horde);
}

typedef struct Atlas {
    uint8_t cells[1 << 20];
} Atlas;
VN_COMPONENT(Atlas, "atlas", VN_U8(cells));

static void weigh_large_components(Bench *bench, int count) {
    Scene scene = {.size = 0};
    append(&scene, "prefabs: {map: {}}");
    Stage *stage = open_stage(bench, &scene, &(StageDesc){.types.components = {VN_TYPE(Atlas)}});
    for (int i = 0; i < count; i++) {
        Atlas *atlas = vn_add(stage->world, vn_spawn(stage->world, "map", NULL), Atlas);
        require(atlas != NULL, "tags: a large component was refused");
    }
    tick(stage);
    add_row(bench, "components of 1 MiB", count,
            (Row){.unit = "MB",
                  .ours = (double)stage->peak_bytes / 1e6,
                  .against = "their own size",
                  .theirs = count * (double)sizeof(Atlas) / 1e6,
                  .comparison = COST,
                  .target = 4});
    close_stage(stage);
}

void run_tags(Bench *bench) {
    enum { A_MINUTE = 3600 };
    time_tags(bench, size_for(bench, 2000), bench->size ? 6 * (bench->ticks + 2) : A_MINUTE, 40);
    if (!bench->size) time_tags(bench, 20000, A_MINUTE / 10, 400);
    weigh_large_components(bench, 1);
    if (!bench->size) weigh_large_components(bench, 10);
}
