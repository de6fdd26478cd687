// Runs each scene of scenarios/ through `vernier sim`. A comment `# expect after N:` holds a part
// of the report: null means absent, and each type of event that it names must match in full.
#define _XOPEN_SOURCE 700
#include "support/worlds.h"

#include <glob.h>
#include <jansson.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static json_t *report_of(char *scene, long ticks) {
    char count[24];
    snprintf(count, sizeof count, "%ld", ticks);
    char program[] = BINARY_DIR "/bin/vernier";
    char *words[] = {program, "sim", scene, "--events", "--ticks", count, NULL};
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, ends[1], STDOUT_FILENO);
    pid_t child = 0;
    assert_int_equal(posix_spawn(&child, program, &files, NULL, words, environ), 0);
    posix_spawn_file_actions_destroy(&files);
    close(ends[1]);
    json_t *report = json_loadfd(ends[0], 0, NULL);
    close(ends[0]);
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    return report;
}

static bool events_match(json_t *wanted, json_t *got);

static bool matches(json_t *wanted, json_t *got, const char *key) {
    if (json_is_null(wanted) || !got) return json_is_null(wanted) && !got;
    if (strcmp(key, "events") == 0) return events_match(wanted, got);
    if (json_is_number(wanted) && json_is_number(got)) {
        double gap = json_number_value(wanted) - json_number_value(got);
        return fabs(strcmp(key, "rotation") == 0 ? remainder(gap, 360) : gap) <= 0.01;
    }
    if (!json_is_array(wanted) && !json_is_object(wanted)) return json_equal(wanted, got);
    bool all =
        json_typeof(wanted) == json_typeof(got) && json_array_size(wanted) == json_array_size(got);
    for (size_t i = 0; i < json_array_size(wanted); i++) {
        all &= matches(json_array_get(wanted, i), json_array_get(got, i), key);
    }
    for (void *at = json_object_iter(wanted); at; at = json_object_iter_next(wanted, at)) {
        const char *name = json_object_iter_key(at);
        all &= matches(json_object_iter_value(at), json_object_get(got, name), name);
    }
    return all;
}

static const char *type_at(json_t *events, size_t index) {
    return json_string_value(json_object_get(json_array_get(events, index), "type"));
}

// Takes each wanted event out of `got`. Hits come in order, and the others in any.
static bool events_match(json_t *wanted, json_t *got) {
    for (size_t i = 0; i < json_array_size(wanted); i++) {
        bool is_hit = strcmp(type_at(wanted, i), "hit") == 0;
        size_t at = 0;
        while (!matches(json_array_get(wanted, i), json_array_get(got, at), "")) {
            if (at == json_array_size(got) || (is_hit && strcmp(type_at(got, at), "hit") == 0)) {
                return false;
            }
            at++;
        }
        json_array_remove(got, at);
    }
    for (size_t i = 0; i < json_array_size(wanted); i++) {
        for (size_t left = 0; left < json_array_size(got); left++) {
            if (strcmp(type_at(wanted, i), type_at(got, left)) == 0) return false;
        }
    }
    return true;
}

static void check_scenario(char *path) {
    static const char mark[] = "expect after ";
    char text[8192] = {0};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_true(fread(text, 1, sizeof text, file) < sizeof text);
    fclose(file);
    for (char *at = text; (at = strchr(at, '#')) != NULL;) *at = ' ';
    assert_non_null(strstr(text, mark));
    for (char *at = text; (at = strstr(at, mark)) != NULL;) {
        long ticks = strtol(at + strlen(mark), &at, 10);
        json_t *wanted = json_loads(at + 1, JSON_DISABLE_EOF_CHECK, NULL);
        json_t *got = report_of(path, ticks);
        assert_true(json_object_size(wanted) > 0);
        if (!matches(wanted, got, "")) fail_msg("%s differs after %ld ticks", path, ticks);
        json_decref(wanted);
        json_decref(got);
    }
}

TEST(each_scenario_has_its_expected_results) {
    glob_t found;
    assert_int_equal(chdir(SOURCE_DIR "/tests/sim/scenarios"), 0);
    assert_int_equal(glob("*.yaml", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) check_scenario(found.gl_pathv[i]);
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_scenario_has_its_expected_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
