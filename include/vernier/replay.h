// Time as a feature: saves, rewind, replays, and finding where two runs diverge.
// Errors and warnings go to the world's log. All of it is called between ticks.
#ifndef VERNIER_REPLAY_H
#define VERNIER_REPLAY_H

#include <vernier/bytes.h>
#include <vernier/world.h>

/// Serialises the whole world into `save`, by field name and in the same bytes on every machine.
/// Call it between ticks, and free the result with vn_bytes_free.
VN_API vn_result vn_save(vn_world *world, vn_bytes *save);

/// Replaces a world's state with a save of the same game, between ticks. A field that the save
/// lacks takes the prefab's value, or else the type's default. The world takes the save's rules. On
/// any error the world is unchanged.
VN_API vn_result vn_load(vn_world *world, const vn_bytes *save);

/// The first thing in which two worlds differ.
typedef struct vn_difference {
    bool found;
    uint32_t tick;
    char entity[96]; // its name or prefab, then its handle; "world" for what belongs to none
    char component[96], field[96];
    char values[2][96];
    char text[640]; // all of the above as one line
} vn_difference;

/// Finds the first difference between two saves. They describe themselves, so it needs neither the
/// game nor its content.
VN_API vn_result vn_diff(const vn_bytes *a, const vn_bytes *b, vn_difference *difference,
                         const vn_log *log);

/// Quantises input: pointers to 1/16 of a unit, and actions to 52 levels. A recording keeps any
/// input exactly, but only rounded input stays within 20 KB a minute. Round whether you record or
/// not.
VN_API void vn_round_input(vn_input *input);

/// Ticks a world and remembers its past, to rewind it, record it, or test that it repeats.
typedef struct vn_timeline vn_timeline;

/// What a timeline does. Zero leaves each part off, at no cost.
typedef struct vn_timeline_desc {
    float rewind_seconds; // how far it can go back
    size_t rewind_memory; // the most bytes of snapshots that it keeps for that (64 MiB)
    bool sync_test;       // each tick goes back 8 ticks, runs them again and compares

    bool record;      // keeps a replay in memory, for vn_timeline_recording
    const char *path; // records, and adds each second to this file as well
    uint32_t mode;    // the game's own start parameter, which a replay hands back
    // Seed and mode do not give the world as it is now, so record a save of it. One that was made
    // with a `stage`, a `profile` or `players` gets that anyway.
    bool embed_start;
} vn_timeline_desc;

/// Creates a timeline, which ticks a world from its present state and can rewind or record it.
/// Returns NULL on failure, with the cause in the world's log.
VN_API vn_timeline *vn_timeline_create(vn_world *world, const vn_timeline_desc *desc);

/// Ends a timeline's recording and frees it; do so before freeing its world. NULL is allowed. An
/// error means that the recording's file is incomplete.
VN_API vn_result vn_timeline_free(vn_timeline *timeline);

/// Runs one tick of a timeline's world, and keeps it for rewind and the recording. VN_ERROR_DATA if
/// the sync test fails, with the first difference in the log. After VN_ERROR_FILE the tick has run,
/// and the recording goes on in memory alone. Other errors are those of vn_tick.
VN_API vn_result vn_timeline_tick(vn_timeline *timeline, const vn_input *input);

/// Rewinds a timeline's world, and its recording, by up to `ticks` ticks. Returns by how many.
/// In a large world it runs a few earlier ticks again, and is smoothest by one tick a call.
VN_API uint32_t vn_timeline_rewind(vn_timeline *timeline, uint32_t ticks);

/// Returns by how many ticks vn_timeline_rewind could go back now.
VN_API uint32_t vn_timeline_reach(const vn_timeline *timeline);

/// Tells a timeline that the host has changed its world between ticks; it notices vn_load,
/// vn_reload and vn_restore by itself. The recording gets a save of the new world, and rewind stops
/// at this point.
VN_API void vn_timeline_edited(vn_timeline *timeline);

/// Copies a timeline's recording so far into `replay`, as a complete replay file. Free it with
/// vn_bytes_free.
VN_API vn_result vn_timeline_recording(vn_timeline *timeline, vn_bytes *replay);

/// A recording that is open for playing.
typedef struct vn_replay vn_replay;

/// Reads and checks a replay for a game's content; `bytes` may then be freed. NULL, with the cause
/// in the log, if it is damaged or of another game, other data or newer rules. One that was cut
/// short, or only in part made with this data, opens with a warning and plays that part.
VN_API vn_replay *vn_replay_create(const vn_bytes *bytes, const vn_content *content,
                                   const vn_log *log);

/// Frees a replay that vn_replay_create opened. NULL is allowed.
VN_API void vn_replay_free(vn_replay *replay);

/// How a replay starts, how long it is, and how far it has played.
typedef struct vn_replay_info {
    uint64_t seed; // make the world with this seed, forced, and start the game in this mode
    uint32_t mode;
    uint32_t length, position; // in ticks from the replay's start
    bool cut_short;
    uint32_t rules; // for vn_world_desc
} vn_replay_info;

/// Returns a replay's seed, mode, rules and length, and how far it has played.
VN_API vn_replay_info vn_replay_info_of(const vn_replay *replay);

/// Starts playing a replay on the timeline of a new world, which takes the replay's rules. Up to
/// `seek_memory` bytes of snapshots are kept to make seeking quick; with 0 it cannot seek
/// backwards.
VN_API vn_result vn_replay_start(vn_replay *replay, vn_timeline *timeline, size_t seek_memory);

/// Plays one tick of a replay. VN_ERROR_DATA if the world has diverged from the recording.
/// VN_ERROR_LIMIT at the end, where `position` in vn_replay_info stays as it is, and after a tick
/// that passed one of the engine's limits, which the log names.
VN_API vn_result vn_replay_step(vn_replay *replay);

/// Moves a replay forwards or backwards to a position, in ticks from its start. A position past the
/// end goes to the end.
VN_API vn_result vn_replay_seek(vn_replay *replay, uint32_t position);

#endif
