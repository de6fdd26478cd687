// Ships of five parts each, thrusting and turning, against a swarm of ten times as many bodies.
#include "harness/stage.h"

static const char ship[] =
    "radius: 1, defense: 10, friction: 5, max_speed: 30, spin_friction: 20,\n"
    "     parts: {\n"
    "       aft: {position: [0, -1], thruster: {force: 25, throttle: 1}},\n"
    "       port: {position: [-1, 0], thruster: {torque: -40, throttle: 0.25}},\n"
    "       starboard: {position: [1, 0], thruster: {torque: 40, throttle: 1}},\n"
    "       turret: {position: [0, 0.5], spin: 90,\n"
    "                parts: {gun: {position: [0, 1], weapon: {shot: bullet, cooldown: 1}}}}}";

static void time_ships(Bench *bench, int bodies) {
    int count = bodies / 10;
    Scene scene = swarm_prefabs(swarm_area(bodies));
    scatter(&scene, ship, count, swarm_area(bodies));
    Stage *stage = open_stage(bench, &scene, NULL);
    Ticks ticks = time_ticks(bench, stage, bench->ticks);
    vn_entity first = vn_first(stage->world, NULL);
    require(ticks.alive == 6 * count && vn_length(vn_velocity(stage->world, first)) > 0 &&
                vn_spin(stage->world, first).z > 0,
            "ships: they did not thrust and turn");
    close_stage(stage);

    scene = swarm_scene(bodies);
    Row row = row_of_ticks(ticks);
    row.against = "a swarm of ten times as many";
    row.theirs = time_scene(bench, &scene, NULL, bench->ticks).mean;
    row.comparison = COST;
    row.target = 1;
    add_row(bench, "ships of 5 parts", count, row);
}

void run_ships(Bench *bench) {
    time_ships(bench, size_for(bench, 100000));
    if (!bench->size) time_ships(bench, 1000000);
}
