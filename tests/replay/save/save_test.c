#define _POSIX_C_SOURCE 200809L
#include "replay/fixture.h"
#include "replay/save/runs.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void loading_and_going_on_gives_the_hash_of_an_unbroken_run(void **state) {
    fixture *f = *state;
    vn_world *unbroken = new_arena(f);
    vn_world *resumed[] = {arena_of(f, f->content, 98), arena_of(f, f->content, 99)};
    for (int i = 0; i < 40; i++) {
        play(unbroken, NULL, 23);
        play(resumed[i % 2], NULL, 23);
        if (i == 0) copy_world(resumed[0], unbroken);
        assert_int_equal(vn_hash(resumed[i % 2]), vn_hash(unbroken));
        copy_world(resumed[(i + 1) % 2], resumed[i % 2]);
    }
    assert_true(vn_state(unbroken, Arena)->score > 0);
    assert_true(vn_state(unbroken, Arena)->hurt > 100);
    assert_string_equal(f->heard, "");
}

static void equal_worlds_give_equal_bytes_whatever_their_storage_and_code_path(void **state) {
    fixture *f = *state;
    vn_world_desc desc = desc_of(f, f->content);
    desc.simd = "scalar";
    vn_world *scalar = keep_world(f, arena_world(&desc, ARENA_DUEL));
    vn_world *fast = new_arena(f);
    play(fast, NULL, 500);
    copy_world(fast, scalar);
    play(scalar, NULL, 300);
    play(fast, NULL, 300);
    vn_bytes a = save_of(scalar);
    vn_bytes b = save_of(fast);
    assert_int_equal(a.size, b.size);
    assert_memory_equal(a.data, b.data, a.size);
    vn_bytes_free(&a);
    vn_bytes_free(&b);
}

static void what_entities_share_takes_no_room(void **state) {
    fixture *f = *state;
    const char *scene =
        "entities: [{count: 20000, radius: 1, defense: 3, velocity: [1, 2], team: a,"
        " position: {random: [[-99, -99], [99, 99]]}}]";
    vn_bytes save = save_of(world_of(f, content_of(f, scene, (vn_types){0})));
    assert_in_range(save.size, 20000 * 8, 20000 * 8 + 4000);
    vn_bytes_free(&save);
}

static void any_changed_byte_and_any_truncation_is_refused(void **state) {
    fixture *f = *state;
    vn_world *world = new_arena(f);
    play(world, NULL, 100);
    vn_bytes save = save_of(world);
    play(world, NULL, 10);
    uint64_t hash = vn_hash(world);
    for (size_t i = 0; i < save.size; i++) {
        unsigned char *byte = (unsigned char *)save.data + i;
        *byte ^= (unsigned char)(1 << i % 8);
        assert_int_equal(vn_load(world, &save), VN_ERROR_DATA);
        assert_heard(f, "damaged");
        *byte ^= (unsigned char)(1 << i % 8);
        assert_int_equal(vn_load(world, &(vn_bytes){save.data, i, "cut.save"}), VN_ERROR_DATA);
        assert_heard(f, "cut.save: the save is truncated");
    }
    assert_int_equal(vn_hash(world), hash);
    vn_bytes_free(&save);
}

static void a_newer_version_and_another_game_are_named(void **state) {
    fixture *f = *state;
    vn_world *world = new_arena(f);
    vn_bytes save = save_of(world);
    vn_world *others[] = {
        world_of(f, content_of(f, "prefabs: {ship: {}, rock: {}}", arena_types())),
        world_of(f, content_of(f, "entities: [{name: hero}]", (vn_types){0})),
    };
    for (size_t i = 0; i < VNI_COUNT_OF(others); i++) {
        uint64_t hash = vn_hash(others[i]);
        assert_int_equal(vn_load(others[i], &save), VN_ERROR_DATA);
        assert_heard(f, "test.save: the save is from another game");
        assert_int_equal(vn_hash(others[i]), hash);
    }
    assert_ok(vn_load(arena_of(f, edited_arena(f, "force: 30", "force: 40"), 0), &save));
    assert_heard(f, "made with other game data");

    ((unsigned char *)save.data)[8]++;
    assert_int_equal(vn_load(world, &save), VN_ERROR_DATA);
    assert_heard(f, "newer version");
    vn_bytes_free(&save);
}

static void a_whole_save_of_an_impossible_world_leaves_the_running_one_alone(void **state) {
    fixture *f = *state;
    vn_world *broken = new_arena(f);
    VN_EACH_BATCH(broken, batch, .prefab = "rock") vn_batch_column(&batch, VN_POSITION_X)[0] = NAN;
    vn_bytes save = save_of(broken);
    vn_world *world = new_arena(f);
    vn_world *twin = new_arena(f);
    play(world, NULL, 200);
    assert_int_equal(vn_load(world, &save), VN_ERROR_DATA);
    assert_heard(f, "out of range");
    play(world, NULL, 100);
    play(twin, NULL, 300);
    assert_int_equal(vn_hash(world), vn_hash(twin));
    vn_bytes_free(&save);
}

static void each_failed_allocation_is_an_error_that_changes_nothing(void **state) {
    fixture *f = *state;
    vn_world *source = new_arena(f);
    play(source, NULL, 200);
    vn_bytes save = {0};
    vn_result result = VN_ERROR_MEMORY;
    for (size_t n = 1; result == VN_ERROR_MEMORY; n++) {
        f->memory.fail_at = f->memory.allocations + n;
        result = vn_save(source, &save);
    }
    assert_ok(result);
    result = VN_ERROR_MEMORY;
    for (size_t n = 1; result == VN_ERROR_MEMORY; n++) {
        f->memory.fail_at = 0;
        vn_world_desc desc = desc_of(f, f->content);
        vn_world *world = arena_world(&desc, ARENA_DUEL);
        uint64_t hash = vn_hash(world);
        f->memory.fail_at = f->memory.allocations + n;
        result = vn_load(world, &save);
        f->memory.fail_at = 0;
        assert_int_equal(vn_hash(world), result == VN_OK ? vn_hash(source) : hash);
        play(world, NULL, 2);
        vn_world_free(world);
    }
    assert_ok(result);
    vn_bytes_free(&save);
}

static const char *const old_moods[] = {"calm", "angry", "sleepy", NULL};
typedef struct OldBrain {
    int32_t lost, mood, other_mood, level;
    uint8_t memory[3];
} OldBrain;
VN_COMPONENT(OldBrain, "brain", VN_I32(lost), VN_ENUM(mood, .choices = old_moods),
             VN_ENUM(other_mood, .choices = old_moods), VN_I32(level), VN_U8(memory));
VN_TAG(Retired, "retired");

static const char *const new_moods[] = {"happy", "calm", "angry", NULL};
typedef struct NewBrain {
    uint8_t memory[5];
    float level, gained;
    int32_t mood, other_mood;
} NewBrain;
VN_COMPONENT(NewBrain, "brain", VN_U8(memory), VN_F32(level), VN_F32(gained),
             VN_ENUM(mood, .choices = new_moods), VN_ENUM(other_mood, .choices = new_moods));

static void fields_and_components_come_and_go_by_name(void **state) {
    fixture *f = *state;
    vn_types old_types = {.components = {VN_TYPE(Retired), VN_TYPE(OldBrain)}};
    vn_types new_types = {.components = {VN_TYPE(NewBrain), VN_TYPE(Bounty)}};
    vn_world *before = world_of(f, content_of(f, "prefabs: {ant: {retired: {}}}", old_types));
    vn_entity ant = vn_spawn(before, "ant", NULL);
    vn_entity bare = vn_spawn(before, NULL, NULL);
    *vn_add(before, ant, OldBrain) = (OldBrain){1, 1, 2, -4, {7, 8, 9}};
    *vn_add(before, bare, OldBrain) = (OldBrain){.level = 3};

    const char *scene = "prefabs: {ant: {brain: {gained: 2.5, level: 1}, bounty: {points: 6}}}";
    vn_world *after = world_of(f, content_of(f, scene, new_types));
    copy_world(after, before);
    const NewBrain *brain = vn_get(after, ant, NewBrain);
    assert_memory_equal(brain->memory, ((uint8_t[]){7, 8, 9, 0, 0}), 5);
    assert_true(brain->level == -4 && brain->gained == 2.5f);
    assert_string_equal(new_moods[brain->mood], "angry");
    assert_int_equal(brain->other_mood, 0);
    assert_int_equal(vn_get(after, ant, Bounty)->points, 6);
    assert_true(vn_get(after, bare, NewBrain)->level == 3);
    assert_true(vn_get(after, bare, NewBrain)->gained == 0);
    assert_null(vn_get(after, bare, Bounty));
}

static void a_component_that_was_removed_stays_removed(void **state) {
    fixture *f = *state;
    vn_world *world = new_arena(f);
    vn_entity rock = vn_first(world, &(vn_query){.prefab = "rock"});
    VN_EACH(world, each, .prefab = "rock") assert_ok(vn_remove(world, each, Bounty));
    assert_ok(vn_set_defense(world, rock, VN_UNSET));
    vn_world *loaded = new_arena(f);
    copy_world(loaded, world);
    assert_null(vn_get(loaded, rock, Bounty));
    assert_true(vn_defense(loaded, rock) == VN_UNSET);
}

// A limit on the size of files stands in for a full disk; its signal, unless ignored, for a crash.
static void the_old_file_outlasts_a_full_disk_and_a_crash(void **state) {
    fixture *f = *state;
    const char *path = BINARY_DIR "/tests/interrupted.save";
    vn_world *world = new_arena(f);
    vn_bytes old = save_of(world);
    assert_ok(vn_bytes_write(&old, path, NULL));
    play(world, NULL, 50);
    vn_bytes next = save_of(world);
    for (int crash = 0; crash < 2; crash++) {
        pid_t child = fork();
        if (child == 0) {
            signal(SIGXFSZ, crash ? SIG_DFL : SIG_IGN);
            setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
            setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, 1000});
            _exit((int)vn_bytes_write(&next, path, &f->log));
        }
        int status = 0;
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_true(crash ? WIFSIGNALED(status) : WEXITSTATUS(status) == VN_ERROR_FILE);
        vn_bytes found;
        assert_ok(vn_bytes_read(&found, path, NULL));
        assert_int_equal(found.size, old.size);
        assert_memory_equal(found.data, old.data, old.size);
        vn_bytes_free(&found);
    }
    vn_bytes_free(&old);
    vn_bytes_free(&next);
}

static void runs_give_back_any_table(void **state) {
    (void)state;
    static uint32_t words[6000];
    static uint32_t back[6000];
    uint64_t random = 1;
    for (int round = 0; round < 200; round++) {
        uint32_t columns = 1 + random_below(&random, 3);
        uint32_t rows = random_below(&random, 2000);
        uint32_t rarity = 1u << random_below(&random, 13);
        for (uint32_t i = 0, step = 0; i < rows * columns; i++) {
            if (random_below(&random, rarity) == 0) step = vni_random_bits(&random) * (i % 2);
            words[i] = (i >= columns ? words[i - columns] : 0) + step;
        }
        vni_writer out = {0};
        vni_put_runs(&out, words, rows, columns);
        assert_true(rows * columns <= out.bytes.count * VNI_MAX_WORDS_A_BYTE);
        vni_reader in = {out.bytes.items, out.bytes.count};
        vni_take_runs(&in, back, rows, columns);
        assert_true(!in.failed && in.left == 0);
        assert_memory_equal(words, back, sizeof *words * rows * columns);
        vni_writer_free(&out);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(loading_and_going_on_gives_the_hash_of_an_unbroken_run),
        TEST(equal_worlds_give_equal_bytes_whatever_their_storage_and_code_path),
        TEST(what_entities_share_takes_no_room),
        TEST(any_changed_byte_and_any_truncation_is_refused),
        TEST(a_newer_version_and_another_game_are_named),
        TEST(a_whole_save_of_an_impossible_world_leaves_the_running_one_alone),
        TEST(each_failed_allocation_is_an_error_that_changes_nothing),
        TEST(fields_and_components_come_and_go_by_name),
        TEST(a_component_that_was_removed_stays_removed),
        TEST(the_old_file_outlasts_a_full_disk_and_a_crash),
        TEST(runs_give_back_any_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
