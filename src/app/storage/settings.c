#include "app/storage/settings.h"

#include "app/storage/user_file.h"
#include "base/utf8.h"
#include "content/content.h"

#include <string.h>

enum { VERSION = 2 }; // version 1 ends before the language

int vni_bound_count(const vni_control *bound) {
    int count = 0;
    while (count < VNI_MAX_ACTION_CONTROLS && bound[count] != VNI_CONTROL_NONE) count++;
    return count;
}

static void parse_rebinding(vni_reader *reader, vni_rebinding *rebinding) {
    *rebinding = (vni_rebinding){.player = 1 + (int)vni_take_up_to(reader, VN_MAX_PLAYERS - 1)};
    rebinding->action = vni_take_u32(reader);
    int count = (int)vni_take_up_to(reader, VNI_MAX_ACTION_CONTROLS);
    for (int i = 0; i < count; i++) rebinding->controls[i] = vni_control_of(vni_take_text(reader));
}

static void parse(vni_reader *reader, void *value) {
    vni_settings *settings = value;
    settings->volume = (int)vni_take_up_to(reader, VNI_FULL_VOLUME);
    settings->music_volume = (int)vni_take_up_to(reader, VNI_FULL_VOLUME);
    settings->fullscreen = vni_take_up_to(reader, 1);
    settings->bloom = vni_take_up_to(reader, 1);
    settings->reduced_flashing = vni_take_up_to(reader, 1);
    settings->rebinding_count = vni_take_up_to(reader, VNI_COUNT_OF(settings->rebindings));
    for (uint32_t i = 0; i < settings->rebinding_count; i++)
        parse_rebinding(reader, &settings->rebindings[i]);
    settings->language = reader->left ? vni_take_u32(reader) : 0;
    vni_utf8_clean(settings->name, sizeof settings->name,
                   reader->left ? vni_take_text(reader) : "");
}

void vni_settings_load(vni_settings *settings, const char *game, const vn_log *log) {
    if (!vni_user_file_read(&(vni_user_file){game, "settings", VERSION, log}, parse, settings))
        *settings = (vni_settings){.volume = 8, .music_volume = 7, .bloom = true};
}

bool vni_settings_store(const vni_settings *settings, const char *game, const vn_log *log) {
    vni_writer body = {0};
    vni_put_varint(&body, (uint64_t)settings->volume);
    vni_put_varint(&body, (uint64_t)settings->music_volume);
    vni_put_varint(&body, settings->fullscreen);
    vni_put_varint(&body, settings->bloom);
    vni_put_varint(&body, settings->reduced_flashing);
    vni_put_varint(&body, settings->rebinding_count);
    for (uint32_t r = 0; r < settings->rebinding_count; r++) {
        const vni_rebinding *rebinding = &settings->rebindings[r];
        int count = vni_bound_count(rebinding->controls);
        vni_put_varint(&body, (uint64_t)rebinding->player - 1);
        vni_put_u32(&body, rebinding->action);
        vni_put_varint(&body, (uint64_t)count);
        for (int i = 0; i < count; i++) {
            const char *name = vni_control_name(rebinding->controls[i]);
            vni_put_text(&body, name ? name : "");
        }
    }
    vni_put_u32(&body, settings->language);
    vni_put_text(&body, settings->name);
    return vni_user_file_write(&(vni_user_file){game, "settings", VERSION, log}, &body);
}

// The place of the same player's and action's rebinding, or else the count.
static uint32_t find_rebinding(const vni_settings *settings, const vni_rebinding *like) {
    uint32_t at = 0;
    while (at < settings->rebinding_count && (settings->rebindings[at].player != like->player ||
                                              settings->rebindings[at].action != like->action))
        at++;
    return at;
}

static void merge_rebindings(vni_settings *into, const vni_settings *base,
                             const vni_settings *changed) {
    for (uint32_t i = 0; i < base->rebinding_count; i++) {
        uint32_t at = find_rebinding(into, &base->rebindings[i]);
        bool was_reset = find_rebinding(changed, &base->rebindings[i]) == changed->rebinding_count;
        if (was_reset && at < into->rebinding_count)
            into->rebindings[at] = into->rebindings[--into->rebinding_count];
    }
    for (uint32_t i = 0; i < changed->rebinding_count; i++) {
        const vni_rebinding *now = &changed->rebindings[i];
        uint32_t before = find_rebinding(base, now), at = find_rebinding(into, now);
        bool is_old =
            before < base->rebinding_count &&
            !memcmp(base->rebindings[before].controls, now->controls, sizeof now->controls);
        if (is_old || at == VNI_COUNT_OF(into->rebindings)) continue;
        into->rebindings[at] = *now;
        into->rebinding_count += at == into->rebinding_count;
    }
}

bool vni_settings_store_changes(const vni_settings *settings, const vni_settings *base,
                                const char *game, const vn_log *log) {
    vni_settings merged;
    if (!vni_user_file_read(&(vni_user_file){game, "settings", VERSION, log}, parse, &merged))
        return vni_settings_store(settings, game, log);
#define MERGE(member)                                                                              \
    merged.member = settings->member != base->member ? settings->member : merged.member
    MERGE(volume);
    MERGE(music_volume);
    MERGE(fullscreen);
    MERGE(bloom);
    MERGE(reduced_flashing);
    MERGE(language);
#undef MERGE
    if (strcmp(settings->name, base->name) != 0)
        memcpy(merged.name, settings->name, sizeof merged.name);
    merge_rebindings(&merged, base, settings);
    return vni_settings_store(&merged, game, log);
}

void vni_settings_apply(const vni_settings *settings, vni_controls *controls,
                        const vn_content *content) {
    vni_controls_reset(controls, content);
    for (uint32_t i = 0; i < settings->rebinding_count; i++) {
        const vni_rebinding *rebinding = &settings->rebindings[i];
        int action = vni_content_action(content, rebinding->action);
        if (action >= 0)
            vni_controls_bind(controls, rebinding->player, action, rebinding->controls,
                              vni_bound_count(rebinding->controls));
    }
}

void vni_settings_capture(vni_settings *settings, const vni_controls *controls,
                          const vn_content *content) {
    vni_controls *original = vni_controls_create(content, NULL);
    if (!original) return;
    settings->rebinding_count = 0;
    for (int player = 1; player <= VN_MAX_PLAYERS; player++) {
        for (int action = 0; action < (int)content->action_count; action++) {
            const vni_control *now = vni_controls_bound(controls, player, action);
            const vni_control *was = vni_controls_bound(original, player, action);
            size_t size = (size_t)vni_bound_count(now) * sizeof *now;
            if (vni_bound_count(now) == vni_bound_count(was) && !memcmp(now, was, size)) continue;
            vni_rebinding *rebinding = &settings->rebindings[settings->rebinding_count++];
            *rebinding = (vni_rebinding){player, content->actions[action]};
            memcpy(rebinding->controls, now, size);
        }
    }
    vni_controls_free(original);
}
