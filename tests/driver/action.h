// All that a file in actions/ needs. An action is a few calls of the public API:
//
//     ACTION(set_mass, 2, CHANGES) { TRY(vn_set_mass(world, a->entity, a->optional)); }
//
// It may depend only on the world, on its arguments and on further draws, so that a tick makes the
// same calls each time that it runs.
#ifndef DRIVER_ACTION_H
#define DRIVER_ACTION_H

#include "driver/game.h"

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

// Drawn anew for each action. Now and then each is one that the engine must refuse.
typedef struct arguments {
    vn_entity entity, other; // mostly alive; in a loop `entity` is often the one being visited
    vn_vec3 point, vector, angles;
    vn_box box;
    float number;   // of either sign
    float amount;   // not negative
    float optional; // a small amount, or VN_UNSET
    int32_t ticks;
    int player;
    bool flag;
    const char *prefab, *team, *name, *control; // NULL at times
    const vn_type *component;
    vn_query query;
} arguments;

// What an action does decides where it may be drawn.
typedef enum effect {
    READS = 1,       // changes nothing
    CHANGES_OWN = 2, // touches only `a->entity`, and nothing that a query asks of any other
    CHANGES = 4,
    ANY_EFFECT = READS | CHANGES_OWN | CHANGES,
} effect;

typedef struct action {
    const char *name;
    int weight; // how often it is drawn; most have 2
    effect effect;
    void (*perform)(vn_world *world, const arguments *a);
} action;

void add_action(const action *added);

#define ACTION(name, weight, effect)                                                               \
    static void name(vn_world *world, const arguments *a);                                         \
    __attribute__((constructor)) static void add_##name##_action(void) {                           \
        add_action(&(action){#name, weight, effect, name});                                        \
    }                                                                                              \
    static void name(vn_world *world, const arguments *a __attribute__((unused)))

// Puts a value, which must have no padding, into the trace by its bits.
#define NOTE(value)                                                                                \
    do {                                                                                           \
        __typeof__(value) noted = (value);                                                         \
        note(world, #value, &noted, sizeof noted);                                                 \
    } while (0)
void note(vn_world *world, const char *call, const void *value, size_t size);

// NOTE for a vn_result. The driver fails if none of an action's tries ever succeeds.
#define TRY(call) note_result(world, #call, call)
void note_result(vn_world *world, const char *call, vn_result result);

// Notes each field of a value, or that `value` is NULL.
void note_fields(vn_world *world, const vn_type *type, const void *value);
void note_event(vn_world *world, const vn_event *event);

// Fails the run unless a promise of the API holds.
#define EXPECT(condition) expect(world, condition, #condition)
bool expect(vn_world *world, bool holds, const char *condition);

// Further draws. Make one a statement, so that a seed means the same under every compiler.
int draw(vn_world *world, int choices);
#define DRAW_FROM(array) (array)[draw(world, COUNT_OF(array))]
arguments draw_arguments(vn_world *world, vn_entity visited);

// The body of a loop: it sometimes performs further actions, loops among them.
void visit(vn_world *world, vn_entity entity);

// The body of a loop that has no stated order. What it draws depends on the entity alone, and the
// answers count as a sum, which the end notes. Only actions of the given effect are drawn.
typedef struct unordered {
    uint64_t dice, sum;
    effect effect;
} unordered;
unordered begin_unordered(vn_world *world, effect allowed);
void visit_unordered(vn_world *world, unordered *loop, vn_entity entity);
void end_unordered(vn_world *world, const unordered *loop);

// Whether the action that is running may go on to do something of this effect.
bool may(const vn_world *world, effect wanted);

// False before a tick, where a restore or a load has emptied the list of events in some runs.
bool events_are_known(const vn_world *world);

// Whether the scene has a crowd, too large to visit or to press into a small space.
bool is_crowded(const vn_world *world);

// Takes `a->entity` towards matching a query or away from it. Chance alone would seldom do so.
void set_matching(vn_world *world, const vn_query *query, const arguments *a, bool matches);

// Calls the getters of one entity.
void describe(vn_world *world, vn_entity entity);

#endif
