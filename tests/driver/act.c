// Drawing actions and performing them, at the top of a moment and in the bodies of loops.
#include "base/hash.h"
#include "driver/run.h"

#include <stdlib.h>
#include <string.h>

enum { ACTIONS_A_MOMENT = 4, CALLS_A_MOMENT = 14, MAX_DEPTH = 3 };

static action actions[MAX_ACTIONS];
static int count, total_weight;

// By name, so that a seed's meaning does not depend on the order of linking.
void add_action(const action *added) {
    if (count == MAX_ACTIONS) abort();
    int at = count++;
    for (; at > 0 && strcmp(actions[at - 1].name, added->name) > 0; at--) {
        actions[at] = actions[at - 1];
    }
    actions[at] = *added;
    total_weight += added->weight;
}

int action_count(void) { return count; }
const action *action_at(int index) { return &actions[index]; }

static run *run_of(const vn_world *world) { return vn_user(world); }

bool may(const vn_world *world, effect wanted) { return run_of(world)->scope.allowed & wanted; }
bool events_are_known(const vn_world *world) { return run_of(world)->moment != HOST_BEFORE; }
bool is_crowded(const vn_world *world) { return run_of(world)->plan->crowded; }

static int draw_action(run *r) {
    for (;;) {
        int index = 0;
        for (int left = draw(r->world, total_weight); left >= actions[index].weight; index++) {
            left -= actions[index].weight;
        }
        if (actions[index].effect & r->scope.allowed) return index;
    }
}

static setting setting_of(const run *r) {
    if (r->scope.depth > 0) return IN_LOOP;
    return r->moment == HOST_BEFORE || r->moment == HOST_AFTER ? BETWEEN_TICKS : IN_SYSTEM;
}

static void perform(run *r, vn_entity visited) {
    if (r->scope.calls_left == 0 || r->scope.depth == MAX_DEPTH) return;
    r->scope.calls_left--;
    if (r->watched && roll(&r->own_dice, 2)) watch(r);
    int outer = r->scope.action;
    int index = r->scope.action = draw_action(r);
    if (r->straight) r->tally->actions[index].drawn[setting_of(r)]++;
    arguments drawn = draw_arguments(r->world, visited);
    r->scope.depth++;
    actions[index].perform(r->world, &drawn);
    r->scope.depth--;
    r->scope.action = outer;
}

void act(run *r) {
    r->scope.calls_left = CALLS_A_MOMENT;
    for (int left = draw(r->world, ACTIONS_A_MOMENT + 1); left > 0; left--) perform(r, VN_NONE);
}

void watch(run *r) {
    scope outer = r->scope;
    bool watched = r->watched;
    uint64_t ignored = 0;
    r->own_dice = vni_hash_word(1, r->own_dice);
    r->scope = (scope){~r->own_dice, 3, .action = -1, .allowed = READS, .fold = &ignored};
    r->watched = false;
    perform(r, VN_NONE);
    r->watched = watched;
    r->scope = outer;
}

void visit(vn_world *world, vn_entity entity) {
    NOTE(entity);
    if (draw(world, 4) == 0) perform(run_of(world), entity);
}

unordered begin_unordered(vn_world *world, effect allowed) {
    return (unordered){vni_hash_word(1, (uint64_t)draw(world, INT32_MAX)), 0, allowed};
}

void visit_unordered(vn_world *world, unordered *loop, vn_entity entity) {
    run *r = run_of(world);
    scope outer = r->scope;
    uint64_t digest = vni_hash_word(1, entity);
    r->scope.dice = vni_hash_word(loop->dice, entity);
    r->scope.calls_left = 2;
    r->scope.allowed = loop->effect;
    r->scope.fold = &digest;
    if (draw(world, loop->effect == READS ? 16 : 3) == 0) perform(r, entity);
    r->scope = outer;
    loop->sum += digest;
}

void end_unordered(vn_world *world, const unordered *loop) {
    note(world, "the sum of a batch loop's answers", &loop->sum, sizeof loop->sum);
}
