// Members that the field macros must take, in C and in C++. field_types.sh adds one more, with
// MEMBER and FIELD, to see that it is refused.
#include <vernier/component.h>

typedef float meters;
typedef enum mood { CALM, ANGRY } mood;

typedef struct {
    float x, y;
} Pair;
VN_COMPONENT(Pair, "pair", VN_F32(x), VN_F32(y));

typedef struct {
    int32_t x, y;
} Cell;

typedef union {
    float floats[2];
    Pair pair;
} Either;

typedef struct {
    bool flag, flags[3];
    uint8_t byte, bytes[2][3];
    char text[8];
    int count;
    unsigned mask;
    mood temper, tempers[2];
    int64_t big;
    unsigned long long huge;
    float one, row[4], grid[2][3], cube[2][2][2], hypercube[2][2][2][2], triple[3];
    meters length;
    volatile float shared;
    vn_vec3 vector, vectors[2], flat, angles;
    Pair pair, pairs[2][2], own_vector, inner;
    Cell cell;
    Either either;
    vn_color color;
    vn_entity friends[2];
    vn_name name, prefab;
    int32_t ticks;
    int16_t halves[2];
    double precise;
#ifdef MEMBER
    MEMBER;
#endif
} All;

#ifndef FIELD
#define FIELD VN_F32(inner.y)
#endif

static const char *const moods[] = {"calm", "angry", NULL};

VN_COMPONENT(All, "all", VN_BOOL(flag), VN_BOOL(flags), VN_U8(byte), VN_U8(bytes), VN_U8(text),
             VN_I32(count, .max = 9), VN_U32(mask), VN_ENUM(temper, .choices = moods),
             VN_I32(tempers), VN_U64(big), VN_U64(huge), VN_F32(one), VN_F32(row), VN_F32(grid),
             VN_F32(cube), VN_F32(hypercube), VN_VEC3(triple), VN_F32(length), VN_F32(shared),
             VN_VEC3(vector), VN_VEC3(vectors), VN_F32(flat), VN_ANGLES(angles),
             VN_STRUCT(Pair, pair), VN_STRUCT(Pair, pairs), VN_F32(own_vector), VN_F32(inner.x),
             VN_I32(cell), VN_F32(either), VN_COLOR(color), VN_ENTITY(friends), VN_NAME(name),
             VN_PREFAB(prefab), VN_DURATION(ticks), VN_U8(halves), VN_U64(precise), FIELD);

int main(void) { return VN_TYPE(All) == NULL; }
