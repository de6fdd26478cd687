// The game that the driver plays: its types, its systems and its sets.
#ifndef DRIVER_GAME_H
#define DRIVER_GAME_H

#include <vernier/vernier.h>

typedef struct Health {
    int32_t points;
    float heat;
} Health;
VN_COMPONENT(Health, "health", VN_I32(points), VN_F32(heat));

// With Health, it has a field of each kind.
typedef struct Cargo {
    vn_entity owner;
    uint64_t code;
    vn_vec3 goal, facing;
    Health crates[2];
    uint32_t count;
    int32_t wait, grade;
    vn_color paint;
    vn_name kind;
    uint8_t slots[3];
    bool sealed;
} Cargo;
static const char *const cargo_grades[] = {"low", "high", NULL};
VN_COMPONENT(Cargo, "cargo", VN_ENTITY(owner), VN_U64(code), VN_VEC3(goal), VN_ANGLES(facing),
             VN_STRUCT(Health, crates), VN_U32(count), VN_DURATION(wait),
             VN_ENUM(grade, .choices = cargo_grades), VN_COLOR(paint), VN_PREFAB(kind),
             VN_U8(slots), VN_BOOL(sealed));

VN_TAG(Marked, "marked");
VN_TAG(Crowd, "crowd"); // drawn queries leave these out

typedef struct Memory {
    vn_entity entities[8]; // kept past their deaths
    Cargo cargo;
} Memory;
VN_COMPONENT(Memory, "memory", VN_ENTITY(entities), VN_STRUCT(Cargo, cargo));

vn_types game_types(void);

// Adds the systems and the named sets to a new world.
void start_game(vn_world *world);

#endif
