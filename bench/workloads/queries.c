// A system in which every body asks the world something. Each figure is the whole tick, against
// that of the swarm with ten times as many bodies.
#include "harness/stage.h"

enum { QUERY_TICKS = 20, LARGE_TICKS = 5, RANGE = 10, MOST_FOUND = 32, TURNOVER_SHARE = 100 };

typedef struct {
    int answers; // that found something, in the last tick
} Tally;
VN_COMPONENT(Tally, "tally", VN_I32(answers));

typedef struct {
    uint8_t text[16];
} Friend;
VN_COMPONENT(Friend, "friend", VN_U8(text));

static bool ask_nearest(vn_world *world, vn_entity body) {
    return vn_nearest(world, vn_position(world, body), RANGE, &(vn_filter){.except = body});
}

static bool ask_within(vn_world *world, vn_entity body) {
    vn_entity found[MOST_FOUND];
    return vn_within(world, vn_position(world, body), RANGE, &(vn_filter){.except = body}, found,
                     MOST_FOUND);
}

static bool ask_cast(vn_world *world, vn_entity body) {
    vn_ray ray = {vn_position(world, body), vn_times(vn_unit(vn_velocity(world, body)), RANGE)};
    return vn_cast(world, ray, &(vn_filter){.except = body}, NULL);
}

static bool ask_and_move(vn_world *world, vn_entity body) {
    bool found = ask_nearest(world, body);
    vn_vec3 step = vn_times(vn_velocity(world, body), vn_dt(world));
    return vn_set_position(world, body, vn_plus(vn_position(world, body), step)) == VN_OK && found;
}

static bool replace(vn_world *world, vn_entity body) {
    vn_spawn_desc desc = {vn_position(world, body), .heading = vn_rotation(world, body).z};
    return vn_destroy(world, body) == VN_OK && vn_spawn(world, "target", &desc);
}

static bool ask_and_replace(vn_world *world, vn_entity body) {
    bool found = ask_nearest(world, body);
    return replace(world, body) && found;
}

static bool ask_for_hero(vn_world *world, vn_entity body) {
    return vn_nearest(world, vn_position(world, body), 0, &(vn_filter){.query.team = "heroes"});
}

static bool ask_far(vn_world *world, vn_entity body) {
    return vn_nearest(world, vn_position(world, body), 0, &(vn_filter){.except = body});
}

static bool ask_by_name(vn_world *world, vn_entity body) {
    return vn_find(world, (const char *)vn_get(world, body, Friend)->text);
}

static void ask_all(vn_world *world, bool (*ask)(vn_world *world, vn_entity body)) {
    int answers = 0;
    VN_EACH(world, body, .prefab = "target") answers += ask(world, body);
    vn_state(world, Tally)->answers = answers;
}

static void all_nearest(vn_world *world) { ask_all(world, ask_nearest); }
static void all_within(vn_world *world) { ask_all(world, ask_within); }
static void all_cast(vn_world *world) { ask_all(world, ask_cast); }
static void all_move(vn_world *world) { ask_all(world, ask_and_move); }
static void all_replace(vn_world *world) { ask_all(world, ask_and_replace); }
static void all_for_hero(vn_world *world) { ask_all(world, ask_for_hero); }
static void all_far(vn_world *world) { ask_all(world, ask_far); }
static void all_by_name(vn_world *world) { ask_all(world, ask_by_name); }

static void all_in_batches(vn_world *world) {
    int answers = 0;
    VN_EACH_BATCH(world, batch, .prefab = "target") {
        float *x = vn_batch_column(&batch, VN_POSITION_X);
        const float *y = vn_batch_column(&batch, VN_POSITION_Y);
        for (int i = 0; i < batch.count; i++) {
            vn_filter others = {.except = vn_batch_entity(&batch, i)};
            answers += vn_nearest(world, vn_xy(x[i], y[i]), RANGE, &others) != VN_NONE;
            x[i] += vn_dt(world);
        }
    }
    vn_state(world, Tally)->answers = answers;
}

static void replace_oldest(vn_world *world) {
    vn_query targets = {.prefab = "target"};
    int answers = 0;
    for (int left = vn_count(world, &targets) / TURNOVER_SHARE; left > 0; left--) {
        answers += replace(world, vn_first(world, &targets));
    }
    vn_state(world, Tally)->answers = answers;
}

// Each body gets a name, and that of another one to look for.
static void name_all(vn_world *world, int size) {
    int number = 0;
    VN_EACH(world, body, .prefab = "target") {
        char name[16];
        snprintf(name, sizeof name, "body%d", number++);
        vn_set_name(world, body, name);
        Friend *friend = vn_add(world, body, Friend);
        require(friend != NULL, "queries: a component was refused");
        snprintf((char *)friend->text, sizeof friend->text, "body%d", number * 7919 % size);
    }
}

static void line_up_along_z(vn_world *world, int size) {
    VN_EACH(world, body, .prefab = "target") {
        float x = vn_random(world, 0, 10);
        vn_set_position(world, body, (vn_vec3){x, 0, vn_random(world, 0, 3 * (float)size)});
    }
}

static void grow_a_few(vn_world *world, int size) {
    float radius = (float)swarm_area(size).half_side;
    VN_EACH(world, body, .prefab = "target") {
        vn_set_radius(world, body, radius);
        radius *= 0.6f;
        if (radius < 1) break;
    }
}

static const struct Case {
    const char *title;
    void (*system)(vn_world *world);
    double target;
    double answered; // the least share of the bodies
    void (*prepare)(vn_world *world, int size);
} cases[] = {
    {"each calls vn_nearest", all_nearest, 15, 0.95},
    {"each calls vn_within", all_within, 15, 0.95},
    {"each calls vn_cast", all_cast, 15, 0.3},
    {"each calls vn_nearest, and moves", all_move, 15, 0.95},
    {"the same, through a batch's columns", all_in_batches, 0, 0.95},
    {"each calls vn_nearest, dies and respawns", all_replace, 0, 0.95},
    {"each calls vn_nearest, at any range", all_far, 15, 1},
    {"each calls vn_nearest, along z", all_nearest, 15, 0.95, line_up_along_z},
    {"each calls vn_within, a few are huge", all_within, 0, 0.95, grow_a_few},
    {"each looks for one hero, at any range", all_for_hero, 15, 1},
    {"each calls vn_find", all_by_name, 2, 1, name_all},
    {"1% by vn_first die and respawn", replace_oldest, 2, 0.009},
};

static void run_case(Bench *bench, const struct Case *asked, int size, int count, double swarm) {
    Scene scene = swarm_prefabs(swarm_area(size));
    scatter(&scene, "prefab: target", size, swarm_area(size));
    append(&scene, "  - {team: heroes}\n");
    vn_types types = {.components = {VN_TYPE(Friend)}, .state = VN_TYPE(Tally)};
    Stage *stage = open_stage(bench, &scene, &(StageDesc){.types = types});
    if (asked->prepare) asked->prepare(stage->world, size);
    vn_add_system(stage->world, &(vn_system){"ask", asked->system});
    Row row = row_of_ticks(time_ticks(bench, stage, count));
    int answers = vn_state(stage->world, Tally)->answers;
    close_stage(stage);
    require(answers >= (int)(asked->answered * size), "%s: only %d answers", asked->title, answers);

    row.against = "swarm of 10x";
    row.theirs = swarm;
    row.comparison = COST;
    row.target = asked->target;
    snprintf(row.note, sizeof row.note, "%d found something", answers);
    add_row(bench, asked->title, size, row);
}

static void run_cases(Bench *bench, int size, int count) {
    Scene scene = swarm_scene(size * 10);
    double swarm = time_scene(bench, &scene, NULL, count * 5).mean;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        run_case(bench, &cases[i], size, count, swarm);
}

void run_queries(Bench *bench) {
    run_cases(bench, size_for(bench, 10000), QUERY_TICKS);
    if (!bench->size) run_cases(bench, 100000, LARGE_TICKS);
}
