// A world holds everything that decides a game's future, and moves on one fixed tick at a time.
// The same content, seed and inputs give the same bits on every machine and at any thread count.
// Worlds share nothing, but one world takes calls from one thread at a time.
#ifndef VERNIER_WORLD_H
#define VERNIER_WORLD_H

#include <vernier/content.h>
#include <vernier/input.h>

/// The newest version of the simulation's rules. It grows when a release corrects a result.
#define VN_RULES_VERSION 2

/// A host engine's job system, used in place of the world's own threads.
typedef struct vn_jobs {
    /// Calls `task(context, i)` once for each i below `count`, on any threads and in any order,
    /// and returns when all those calls have returned.
    void (*run)(void *user, void (*task)(void *context, int index), void *context, int count);
    void *user;
} vn_jobs;

/// How to make a world. Zero is a good default for each member.
typedef struct vn_world_desc {
    const vn_content *content; // its entities are spawned at once; NULL for an empty world
    vn_types types;            // only without content, which brings its own
    int rate;                  // ticks a second, only without content (60)
    uint64_t seed;             // in place of the content's, if not 0 or if `force_seed` is set
    bool force_seed;
    int threads;      // the most that a large world uses (all cores)
    const char *simd; // "scalar", "baseline", "avx2" or "avx512" (the best there is)
    vn_jobs jobs;
    vn_allocator allocator;
    vn_log log;            // told of mistakes such as an unknown prefab
    double (*clock)(void); // seconds, for vn_timings alone; without it nothing is timed
    void *user;            // see vn_user
    uint32_t rules;        // an older version of the rules, as a replay asks for (VN_RULES_VERSION)
    const char *stage;     // the one to start in (the scene's first)
    const void *profile;   // a value of the `profile` of vn_types, to start with (its defaults)
    int players;           // up to VN_MAX_PLAYERS: see vn_player_count (1)
} vn_world_desc;

/// Creates a world, and spawns its content's entities. Returns NULL on failure, with the cause in
/// the log.
VN_API vn_world *vn_world_create(const vn_world_desc *desc);

/// Frees a world with its entity sets. NULL is allowed.
VN_API void vn_world_free(vn_world *world);

/// Advances a world by one fixed time step. `input` may be NULL for none; the scene's `script` adds
/// to it. After VN_ERROR_MEMORY or VN_ERROR_LIMIT the world is valid, but some of the tick's work
/// is missing. The log names the limit.
VN_API vn_result vn_tick(vn_world *world, const vn_input *input);

/// Returns how many ticks a world has completed, which is also the number of a tick that is
/// running.
VN_API uint32_t vn_tick_count(const vn_world *world);

/// Returns the version of the rules under which a world plays: that of the replay or save that it
/// came from, or else `rules` in vn_world_desc, which defaults to VN_RULES_VERSION.
VN_API uint32_t vn_rules(const vn_world *world);

/// Returns the length of a world's tick, in seconds.
VN_API float vn_dt(const vn_world *world);

/// Converts seconds to ticks: rounded, and at least 1.
VN_API int32_t vn_ticks(const vn_world *world, float seconds);

/// Returns the seed from which a world's random generator started.
VN_API uint64_t vn_seed(const vn_world *world);

/// Returns how many players a game has, on one machine or online. It is the same from the game's
/// `start` to its end, even while one of them is away.
VN_API int vn_player_count(const vn_world *world);

/// Returns the name of the instruction set that a world uses, such as "avx2".
VN_API const char *vn_simd(const vn_world *world);

/// Returns the `user` pointer of vn_world_desc or vn_game_desc. What it points to is not saved or
/// rolled back.
VN_API void *vn_user(const vn_world *world);

/// Returns the string behind a name, or "" if the world's content does not contain it.
VN_API const char *vn_name_text(const vn_world *world, vn_name name);

/// Returns the game's own state, as a pointer that lasts as long as the world. NULL unless `Type`
/// is the `state` of vn_types.
#define vn_state(world, Type) ((Type *)vn_state_of(world, VN_TYPE(Type)))

/// Returns the game's own state, for a type chosen at run time. The pointer lasts as long as the
/// world. NULL unless `type` is the `state` of vn_types.
VN_API void *vn_state_of(const vn_world *world, const vn_type *type);

/// Returns the player's profile, as a pointer that lasts as long as the world. NULL unless `Type`
/// is the `profile` of vn_types. It is part of the world, and vn_run keeps it between games.
#define vn_profile(world, Type) ((Type *)vn_profile_of(world, VN_TYPE(Type)))

/// Returns the player's profile, for a type chosen at run time. The pointer lasts as long as the
/// world. NULL unless `type` is the `profile` of vn_types.
VN_API void *vn_profile_of(const vn_world *world, const vn_type *type);

/// Moves a running world to new content with the same types. Living entities take the values that
/// changed, and keep the rest. The old content may then be freed; older snapshots are void.
VN_API vn_result vn_reload(vn_world *world, const vn_content *content);

/// Returns a hash of a world's whole state. Worlds with the same content and rules, and with equal
/// hashes, have the same future.
VN_API uint64_t vn_hash(const vn_world *world);

/// Returns how many bytes vn_snapshot needs for a world as it is now.
VN_API size_t vn_snapshot_size(vn_world *world);

/// Copies the world into `buffer`, between ticks, at the speed of memcpy.
/// VN_ERROR_LIMIT if `size` is less than vn_snapshot_size.
VN_API vn_result vn_snapshot(vn_world *world, void *buffer, size_t size);

/// Takes a world back to one of its own snapshots, handles included. It never allocates.
/// VN_ERROR_DATA for a snapshot that is cut short, another world's, or from before a reload.
/// To carry a world to another one or to a file, see replay.h.
VN_API vn_result vn_restore(vn_world *world, const void *buffer, size_t size);

#endif
