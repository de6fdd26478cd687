// Every spelling of true and false means the same, and a word that names something stays a name.
#include "scenes.h"

#include "content/keys/shell_keys.h"

#include <vernier/vernier.h>

static const char *const spellings[2][7] = {{"false", "False", "FALSE", "no", "No", "off", "OFF"},
                                            {"true", "True", "TRUE", "yes", "Yes", "on", "ON"}};

typedef struct Lamp {
    int32_t mode;
} Lamp;
static const char *const modes[] = {"blinking", "off", "on", NULL};
VN_COMPONENT(Lamp, "lamp", VN_ENUM(mode, .choices = modes));

typedef struct Sign {
    vn_name text;
} Sign;
VN_COMPONENT(Sign, "sign", VN_NAME(text));

// With the word in place of each @. 0 if the scene is refused.
static uint64_t digest_with(const char *scene, const char *word, messages *kept) {
    char text[512] = "";
    for (; *scene; scene++)
        snprintf(text + strlen(text), 32, "%.*s", *scene == '@' ? 16 : 1,
                 *scene == '@' ? word : scene);
    vn_content_desc desc = game_desc(kept);
    desc.types.components[3] = VN_TYPE(Lamp);
    desc.types.components[4] = VN_TYPE(Sign);
    vn_content *content = vn_import_scene_bytes(&(vn_bytes){text, strlen(text), "a.yaml"}, &desc);
    return content ? digest_of(content) : 0;
}

static void all_spellings_give_one_scene(void **state) {
    (void)state;
    const char *const scenes[] = {
        "entities: [{radius: 1, sensor: @}]",
        "entities: [{radius: 1, solid: @}]",
        "entities: [{radius: 1, solid: {fixed: @}}]",
        "entities: [{enemy: @, bounty: @}]",
        "entities: [{route: {stops: @}}]",
        "entities: [{on_wall: @}]",
        "prefabs: {a: {radius: 1, sensor: red}}\nentities: [{prefab: a, sensor: @}]",
        "prefabs: {a: {collider: {capsule: 1}}}\nentities: [{prefab: a, collider: @}]",
        "prefabs: {a: {behavior: [{wait: 1}]}}\nentities: [{prefab: a, behavior: @}]",
        "bloom: @",
        "entities: [{behavior: [{die: @}]}]",
        "entities: [{behavior: [{wait: 1, if: @}]}]",
        "entities: [{behavior: [{wait: 1 + @}]}]",
    };
    for (size_t i = 0; i < VNI_COUNT_OF(scenes); i++) {
        messages kept;
        uint64_t digests[2];
        for (int truth = 0; truth < 2; truth++) {
            digests[truth] = digest_with(scenes[i], spellings[truth][0], &kept);
            for (size_t k = 1; k < VNI_COUNT_OF(*spellings); k++) {
                if (digest_with(scenes[i], spellings[truth][k], &kept) != digests[truth])
                    fail_msg("%s differs in: %s\n%s", spellings[truth][k], scenes[i], kept.text);
            }
        }
        if (digests[0] == digests[1]) fail_msg("true is false in: %s\n%s", scenes[i], kept.text);
    }
}

static void a_word_that_names_something_is_as_if_in_quotes(void **state) {
    (void)state;
    const char *const scenes[] = {
        "entities: [{team: @, name: @}]",
        "entities: [{lamp: @}]",
        "prefabs: {@: {speed: 1}}\nentities: [{weapon: @, on_death: @}]",
        "behaviors: {@: [{wait: 1}]}\nentities: [{behavior: @}]",
        "script: @",
        "teams: {a: @}",
        "entities: [{sign: @}]",
    };
    for (size_t i = 0; i < 2 * VNI_COUNT_OF(scenes); i++) {
        messages kept;
        uint64_t quoted = digest_with(scenes[i / 2], i % 2 ? "'on'" : "'off'", &kept);
        if (!quoted || digest_with(scenes[i / 2], i % 2 ? "on" : "off", &kept) != quoted)
            fail_msg("%s\n%s", scenes[i / 2], kept.text);
        if (strstr(scenes[i / 2], "sign")) assert_says(&kept, "is taken as the text of 'text'");
    }
}

static void wording_and_keys_stay_text(void **state) {
    (void)state;
    vn_content *content = load("shell: {items: {label: No, action: yes}}\nteams: {a: True}\n"
                               "controls: {yes: y, no: n}");
    assert_int_equal(vni_shell_style_of(content)->items[0].label, vn_name_of("No"));
    assert_string_equal(vni_content_text(content, vn_name_of("True")), "True");
    assert_int_equal(vni_content_action(content, vn_name_of("no")), 1);
    assert_string_equal(content->bindings[1].control, "n");
    vn_content_free(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_spellings_give_one_scene),
        cmocka_unit_test(a_word_that_names_something_is_as_if_in_quotes),
        cmocka_unit_test(wording_and_keys_stay_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
