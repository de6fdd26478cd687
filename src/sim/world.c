// Making and freeing a world, and its getters.
#include "sim/world.h"

#include "base/exact.h"
#include "base/hash.h"
#include "base/log.h"
#include "base/workers.h"
#include "ecs/field.h"
#include "sim/kernels/kernels.h"
#include "sim/stages/stages.h"

#include <string.h>

static VNI_DEFINE_TYPE(vn_box, "box", NULL, NULL, VN_VEC3(min), VN_VEC3(max),
                       VN_I32(mode, VNI_LAST_IN_V1));
static VNI_DEFINE_TYPE(vn_player_input, "player_input", NULL, NULL, VN_U8(actions),
                       VN_F32(pointer_x), VN_F32(pointer_y, VNI_LAST_IN_V1), VN_I32(highlight),
                       VN_I32(choice));
static VNI_DEFINE_TYPE(vn_input, "input", NULL, NULL,
                       VN_STRUCT(vn_player_input, players, VNI_LAST_IN_V1));
static VNI_DEFINE_TYPE(vni_globals, "world", NULL, NULL, VN_U32(tick), VN_U32(age_clock),
                       VN_U64(seed), VN_U64(random), VN_U64(hits), VN_U64(deaths),
                       VN_STRUCT(vn_box, bounds), VN_STRUCT(vn_input, input),
                       VN_STRUCT(vn_input, previous_input), VN_NAME(systems_off, VNI_LAST_IN_V1),
                       VN_U32(still_ticks), VN_U32(more_players));

enum { MAX_RATE = 10000 };

// A game's component may shadow a built-in key, but for the two that say what an entity is.
static const char *key_fault(const vni_store *store, const vn_type *type) {
    if (strcmp(type->name, "name") == 0 || strcmp(type->name, "prefab") == 0) {
        return "its key is reserved, so give it another";
    }
    bool taken = type->builtin_ && vn_builtin(type->name);
    for (int id = type->builtin_ ? 0 : VNI_ENGINE_COMPONENTS; id < store->type_count; id++) {
        taken |= strcmp(store->types[id]->name, type->name) == 0;
    }
    return taken ? "it is listed twice, or is one of the engine's" : NULL;
}

static bool accept_type(vn_world *world, const vn_type *type, bool component) {
    vni_store *store = &world->store;
    const char *fault = vni_type_fault(type);
    if (component && !fault) fault = key_fault(store, type);
    if (fault) {
        vni_error(&world->log, VNI_NOWHERE, "the type \"%s\" cannot be used: %s",
                  type->name ? type->name : "", fault);
    } else if (component) {
        store->types[store->type_count++] = type;
    }
    return !fault;
}

static bool accept_types(vn_world *world) {
    const vni_key *key;
    for (int i = 0; (key = vni_key_at(i)) != NULL; i++) {
        if (key->scope != VNI_KEY_COMPONENT) continue;
        VNI_ASSERT(!world->store.types[key->component] && !vni_type_fault(key->type()));
        world->store.types[key->component] = key->type();
    }
    world->store.type_count = VNI_ENGINE_COMPONENTS;
    const vn_types *types = &world->content->types;
    for (size_t i = 0; i < VNI_COUNT_OF(types->components) && types->components[i]; i++) {
        if (!accept_type(world, types->components[i], true)) return false;
    }
    return (!types->state || accept_type(world, types->state, false)) &&
           (!types->profile || accept_type(world, types->profile, false));
}

static bool accept_settings(vn_world *world, const vn_world_desc *desc) {
    world->kernels = vni_kernels_named(desc->simd);
    if (!world->kernels) {
        vni_error(&world->log, VNI_NOWHERE,
                  "\"%s\" is no instruction set of this processor; it has scalar to %s", desc->simd,
                  vni_kernels_named(NULL)->name);
        return false;
    }
    if (desc->rules > VN_RULES_VERSION) {
        vni_error(&world->log, VNI_NOWHERE, "there is no version %u of the rules; the newest is %d",
                  desc->rules, VN_RULES_VERSION);
        return false;
    }
    world->rules = desc->rules ? desc->rules : VN_RULES_VERSION;
    if (desc->players < 0 || desc->players > VN_MAX_PLAYERS) {
        vni_error(&world->log, VNI_NOWHERE, "a world has 1 to %d players", VN_MAX_PLAYERS);
        return false;
    }
    if (desc->rate < 0 || desc->rate > MAX_RATE) {
        vni_error(&world->log, VNI_NOWHERE, "the rate must be from 1 to %d", MAX_RATE);
        return false;
    }
    return true;
}

static bool take_content(vn_world *world, const vn_world_desc *desc) {
    world->content = desc->content;
    if (desc->content) return true;
    world->content = world->own_content = vni_content_create(
        &(vn_content_desc){.types = desc->types, .allocator = desc->allocator}, vni_key_at);
    if (world->own_content && desc->rate) world->own_content->rate = desc->rate;
    return vni_check_alloc(world, world->own_content != NULL);
}

static bool add_ledgers(vn_world *world, const vn_world_desc *desc) {
    const vn_content *content = world->content;
    vni_ledger *globals = vni_ledger_add(world, "world", VN_TYPE(vni_globals), true);
    if (!globals) return false;
    world->globals = globals->items;
    world->globals->seed = desc->seed || desc->force_seed ? desc->seed : content->seed;
    world->globals->random = vni_hash_word(1, world->globals->seed);
    world->globals->bounds = content->bounds;
    if (content->types.state) {
        vni_ledger *state = vni_ledger_add(world, "state", content->types.state, true);
        if (!state) return false;
        world->state = state->items;
    }
    if (desc->players > 1) world->globals->more_players = (uint32_t)desc->players - 1;
    world->has_own_start = desc->stage != NULL || desc->players > 1;
    const vn_type *type = content->types.profile;
    if (!type) return true;
    vni_ledger *profile = vni_ledger_add(world, "profile", type, true);
    if (!profile) return false;
    world->profile = profile->items;
    if (desc->profile) memcpy(world->profile, desc->profile, type->size);
    world->has_own_start |= desc->profile != NULL;
    return true;
}

static bool create_features(vn_world *world) {
    vni_removing_hook **hook = world->removing_hooks;
    for (int i = 0; i < VNI_FEATURE_COUNT; i++) {
        const vni_feature *feature = vni_features[i];
        if (feature->data_size) {
            world->feature_data[i] =
                vni_alloc_zeroed(vni_allocator_of(world), 1, feature->data_size);
            if (!vni_check_alloc(world, world->feature_data[i] != NULL)) return false;
        }
        if (feature->removing) *hook++ = feature->removing;
        if (feature->create && !feature->create(world)) return false;
    }
    return true;
}

static void free_features(vn_world *world) {
    for (int i = VNI_FEATURE_COUNT; i-- > 0;) {
        if (world->feature_data[i] && vni_features[i]->free) vni_features[i]->free(world);
        vni_free(vni_allocator_of(world), world->feature_data[i]);
    }
}

static bool spawn_entities(vn_world *world) {
    const vn_content *content = world->content;
    for (uint32_t i = 0; i < content->entity_count; i++) {
        const vni_prefab *prefab = &content->prefabs[content->entities[i]];
        for (uint32_t made = 0; made < prefab->count; made++) {
            if (!vni_spawn_entry(world, prefab, true)) return false;
        }
    }
    for (int i = 0; i < VNI_FEATURE_COUNT; i++) {
        if (vni_features[i]->populate && !vni_features[i]->populate(world)) return false;
    }
    vni_flush_deferred(world);
    return !world->out_of_memory && !world->past_limit;
}

static bool start(vn_world *world, const vn_world_desc *desc) {
    if (!accept_settings(world, desc) || !take_content(world, desc)) return false;
    uint64_t origin = vni_hash_word(world->content->digest, desc->seed);
    world->serial = vni_hash_word(origin, (uintptr_t)world);
    world->dt = 1 / (float)world->content->rate;
    world->workers =
        vni_workers_create(&desc->allocator, desc->threads, desc->jobs.run, desc->jobs.user);
    return vni_check_alloc(world, world->workers != NULL) && accept_types(world) &&
           add_ledgers(world, desc) && create_features(world) && spawn_entities(world);
}

vn_world *vn_world_create(const vn_world_desc *desc) {
    static const vn_world_desc defaults;
    if (!desc) desc = &defaults;
    vn_world *world = vni_alloc_zeroed(&desc->allocator, 1, sizeof *world);
    if (world) {
        world->store.allocator = desc->allocator;
        world->store.first_free = VNI_MISSING;
        world->log = desc->log;
        world->user = desc->user;
        world->clock = desc->clock;
        world->making = desc;
        bool started = start(world, desc);
        world->making = NULL;
        if (started) return world;
    }
    if (!world || world->out_of_memory)
        vni_error(&desc->log, VNI_NOWHERE, "out of memory for the world");
    vn_world_free(world);
    return NULL;
}

void vn_world_free(vn_world *world) {
    if (!world) return;
    vn_allocator allocator = world->store.allocator;
    free_features(world);
    while (world->ledgers.count) vni_ledger_remove(world, world->ledgers.items[0]);
    void *arrays[] = {world->ledgers.items,        world->events.items,
                      world->dead_slots.items,     world->pending_moves.items,
                      world->pending_deaths.items, world->death_spawns.items};
    for (size_t i = 0; i < VNI_COUNT_OF(arrays); i++) vni_free(&allocator, arrays[i]);
    vni_workers_free(world->workers, &allocator);
    vni_store_free(&world->store);
    vn_content_free(world->own_content);
    vni_free(&allocator, world);
}

uint32_t vn_tick_count(const vn_world *world) { return world->globals->tick; }
uint32_t vn_rules(const vn_world *world) { return world->rules; }
float vn_dt(const vn_world *world) { return world->dt; }
uint64_t vn_seed(const vn_world *world) { return world->globals->seed; }
const char *vn_simd(const vn_world *world) { return world->kernels->name; }
void *vn_user(const vn_world *world) { return world->user; }

// A save can hold any number.
int vn_player_count(const vn_world *world) {
    uint32_t more = world->globals->more_players;
    return more < VN_MAX_PLAYERS ? (int)more + 1 : VN_MAX_PLAYERS;
}

int32_t vn_ticks(const vn_world *world, float seconds) {
    return vni_floor_int(vni_max(seconds * (float)world->content->rate + 0.5f, 1));
}

const char *vn_name_text(const vn_world *world, vn_name name) {
    return vni_content_text(world->content, name);
}

void *vn_state_of(const vn_world *world, const vn_type *type) {
    return vni_same_type(world->content->types.state, type) ? world->state : NULL;
}

float vn_random(vn_world *world, float low, float high) {
    return vni_random_between(&world->globals->random, low, high);
}

int32_t vn_random_int(vn_world *world, int32_t low, int32_t high) {
    uint64_t choices = high > low ? (uint64_t)((int64_t)high - low) + 1 : 1;
    return (int32_t)(low + (int64_t)(vni_random_bits(&world->globals->random) * choices >> 32));
}

void *vn_profile_of(const vn_world *world, const vn_type *type) {
    return vni_same_type(world->content->types.profile, type) ? world->profile : NULL;
}
