// An entity set tells what is different since it was last asked. This one follows the tanks that
// are low on fuel, as a host's user interface might.
#include <vernier/vernier.h>

#include <stdio.h>

typedef struct {
    int32_t number, fuel;
} Tank;
VN_COMPONENT(Tank, "tank", VN_I32(number), VN_I32(fuel));

static void burn_fuel(vn_world *world) {
    VN_EACH(world, ship, .with = {VN_TYPE(Tank)}) {
        if (--vn_get(world, ship, Tank)->fuel == 0) vn_destroy(world, ship);
    }
}

static void announce(vn_entity_set *set, vn_entities ships, const char *news) {
    for (int i = 0; i < ships.count; i++) {
        // The set has its own copy, so this works for the dead too.
        const Tank *tank = vn_entity_set_get(set, ships.items[i], Tank);
        printf("tank %d %s: %d\n", tank->number, news, tank->fuel);
    }
}

int main(void) {
    vn_world *world = vn_world_create(&(vn_world_desc){.types.components = {VN_TYPE(Tank)}});
    if (!world) return 1;
    vn_add_system(world, &(vn_system){"burn", burn_fuel, VN_BEFORE_TICK});
    for (int32_t number = 1; number <= 3; number++) {
        Tank *tank = vn_add(world, vn_spawn(world, NULL, NULL), Tank);
        if (tank) *tank = (Tank){number, 3 * number};
    }

    vn_entity_set_desc desc = {
        .with = {VN_TYPE(Tank)},
        .filter = {VN_TYPE(Tank), "fuel", VN_LESS, 3},
    };
    vn_entity_set *low = vn_entity_set_create(world, &desc);
    for (int i = 0; low && i < 4; i++) {
        vn_tick(world, NULL);
        vn_changes changes = vn_entity_set_apply(low);
        announce(low, changes.removed, "is gone");
        announce(low, changes.added, "is low");
        announce(low, changes.changed, "is lower");
    }
    vn_world_free(world);
    return 0;
}
