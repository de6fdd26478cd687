// Applying an entity set in which little changes, against the swarm's tick at the same size.
#include "harness/stage.h"

#include <stdlib.h>

typedef struct Health {
    float points, armour;
    int32_t regeneration;
} Health;
VN_COMPONENT(Health, "health", VN_F32(points), VN_F32(armour), VN_I32(regeneration));

typedef struct Case {
    const char *title;
    bool watches_component; // or else the position
    int changes_one_in;
    int replaced;  // destroyed and spawned in each tick
    bool shuffled; // every row moves in each tick, which is the worst that a sort by place can do
    double target;
} Case;

static const Case cases[] = {
    {"a set of positions, at rest", false, .target = 1},
    {"a set of components, at rest", true, .target = 1},
    {"a set of positions, 1% change", false, 100},
    {"a set of components, 1% change", true, 100},
    {"a set of positions, 10 replaced", false, .replaced = 10},
    {"a set of components, 10 replaced", true, .replaced = 10},
    {"a set of positions, all change", false, 1},
    {"a set of positions, rows shuffled", false, .shuffled = true},
    {"a set of components, rows shuffled", true, .shuffled = true},
};

typedef struct Tag {
    bool on;
} Tag;
VN_COMPONENT(Tag, "tag", VN_BOOL(on));

// Each leaves its table, and comes back in a random order.
static void shuffle_rows(vn_world *world, vn_entity *entities, int count) {
    for (int i = 0; i < count; i++) vn_add(world, entities[i], Tag);
    for (int i = 0; i < count; i++) {
        int other = vn_random_int(world, i, count - 1);
        vn_entity entity = entities[other];
        entities[other] = entities[i];
        entities[i] = entity;
        vn_remove(world, entity, Tag);
    }
}

// Returns how many changed.
static int edit(vn_world *world, const Case *c, vn_entity *entities, int count, int round) {
    int changed = 0;
    for (int first = 0; c->changes_one_in && first + c->changes_one_in <= count;
         first += c->changes_one_in) {
        vn_entity entity = entities[first + vn_random_int(world, 0, c->changes_one_in - 1)];
        if (c->watches_component) vn_get(world, entity, Health)->points++;
        if (!c->watches_component) vn_set_position(world, entity, vn_xy((float)round, 0.5f));
        changed++;
    }
    for (int i = 0; i < c->replaced; i++) {
        int share = count / c->replaced;
        vn_entity *entity = &entities[i * share + vn_random_int(world, 0, share - 1)];
        vn_destroy(world, *entity);
        *entity = vn_spawn(world, "unit", NULL);
    }
    if (c->shuffled) shuffle_rows(world, entities, count);
    return changed;
}

static void time_case(Bench *bench, const Case *c, int count, int rounds, double swarm) {
    Scene scene = {.size = 0};
    append(&scene, "prefabs: {unit: {health: {points: 10}}}\nentities:\n");
    scatter(&scene, "prefab: unit", count, swarm_area(count));
    Stage *stage = open_stage(
        bench, &scene, &(StageDesc){.types = {.components = {VN_TYPE(Health), VN_TYPE(Tag)}}});
    const vn_type *watched = c->watches_component ? VN_TYPE(Health) : vn_builtin("position");
    vn_entity_set *set =
        vn_entity_set_create(stage->world, &(vn_entity_set_desc){"all", {watched}});
    vn_entities first = vn_entity_set_apply(set).added;
    require(first.count == count, "sets: %d of %d were added", first.count, count);
    vn_entity *entities = allocate(count, sizeof *entities);
    for (int i = 0; i < count; i++) entities[i] = first.items[i];

    Samples samples = {.clock = bench->clock};
    for (int round = 0; round < (c->shuffled || c->changes_one_in == 1 ? rounds / 16 + 3 : rounds);
         round++) {
        int changed = edit(stage->world, c, entities, count, round);
        tick(stage);
        sample_begin(&samples);
        vn_changes changes = vn_entity_set_apply(set);
        sample_end(&samples);
        require(changes.members.count == count && changes.changed.count == changed &&
                    changes.added.count == c->replaced && changes.removed.count == c->replaced,
                "%s: the report is wrong", c->title);
    }
    free(entities);
    close_stage(stage);
    add_row(bench, c->title, count,
            (Row){.unit = "ms",
                  .ours = median_of(&samples) * 1e3,
                  .worst = worst_of(&samples) * 1e3,
                  .against = "the swarm",
                  .theirs = swarm,
                  .comparison = COST,
                  .target = c->target});
}

static void time_cases(Bench *bench, int count, int rounds, size_t case_count) {
    Scene scene = swarm_scene(count);
    double swarm = time_scene(bench, &scene, NULL, rounds).mean;
    for (size_t i = 0; i < case_count; i++) time_case(bench, &cases[i], count, rounds, swarm);
}

void run_sets(Bench *bench) {
    time_cases(bench, size_for(bench, 100000), bench->ticks, sizeof cases / sizeof *cases);
    if (!bench->size) time_cases(bench, 1000000, bench->ticks / 4 + 1, 3);
}
