#include "app/game_state.h"

#include "ecs/field.h"
#include "sim/inspect.h"

static const vn_field *field_of(const vn_type *state, const char *name, vn_kind kind) {
    const vn_field *field = state ? vni_type_field(state, name) : NULL;
    return field && field->kind == kind ? field : NULL;
}

static void *member_of(const vn_world *world, const char *name, vn_kind kind) {
    const vn_field *field = field_of(vni_content_of(world)->types.state, name, kind);
    return field ? (char *)vni_game_state(world) + field->offset : NULL;
}

const char *vni_mode_name_in(const vn_type *state, int mode) {
    const vn_field *field = field_of(state, "mode", VN_KIND_ENUM);
    for (int i = 0; field && field->choices && field->choices[i]; i++) {
        if (i == mode) return field->choices[i];
    }
    return NULL;
}

const char *vni_mode_name(const vn_game_desc *game, int mode) {
    return vni_mode_name_in(game->types.state, mode);
}

int vni_state_mode(const vn_world *world) {
    const int32_t *mode = member_of(world, "mode", VN_KIND_ENUM);
    return mode ? *mode : 0;
}

void vni_state_set_mode(vn_world *world, int mode) {
    int32_t *member = member_of(world, "mode", VN_KIND_ENUM);
    if (member) *member = mode;
}

static bool read_whole(vn_kind kind, const void *items, uint32_t index, int64_t *number) {
    switch (kind) {
    case VN_KIND_I32: *number = ((const int32_t *)items)[index]; return true;
    case VN_KIND_U32: *number = ((const uint32_t *)items)[index]; return true;
    case VN_KIND_U64:
        *number = (int64_t)(((const uint64_t *)items)[index] & INT64_MAX);
        return true;
    default: return false;
    }
}

static bool read_best(const vn_world *world, int64_t *score, int *leader) {
    const vn_type *state = vni_content_of(world)->types.state;
    const vn_field *field = state ? vni_type_field(state, "score") : NULL;
    for (uint32_t i = 0; field && i < vni_field_items(field); i++) {
        int64_t one = 0;
        if (!read_whole(field->kind, (char *)vni_game_state(world) + field->offset, i, &one))
            return false;
        if (i == 0 || one > *score) {
            *score = one;
            *leader = (int)i + 1;
        } else if (one == *score) {
            *leader = 0;
        }
    }
    return field != NULL;
}

bool vni_state_score(const vn_world *world, int64_t *score) {
    return read_best(world, score, &(int){0});
}

bool vni_state_flag(const vn_world *world, const char *name) {
    const bool *flag = member_of(world, name, VN_KIND_BOOL);
    return flag && *flag;
}

vni_outcome vni_outcome_of(const vn_world *world) {
    vni_outcome outcome = {.mode = vni_state_mode(world),
                           .over = vni_state_flag(world, "over"),
                           .won = vni_state_flag(world, "won"),
                           .quit = vni_state_flag(world, "quit")};
    outcome.has_score = read_best(world, &outcome.score, &outcome.leader);
    return outcome;
}
