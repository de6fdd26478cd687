// Starts particles, flashes, trails and shake from a tick, once however often the tick is run.
#include "base/log.h"
#include "content/keys/sound_keys.h"
#include "view/entities/entity_art.h"

static const float shake_seconds = 0.5f;

vni_mark *vni_mark_of(vni_view *view, vn_entity entity) {
    uint32_t slot = vni_slot_of(entity), generation = (uint32_t)(entity >> 32);
    if (!VNI_RESERVE(NULL, &view->marks, (size_t)slot + 1)) return NULL;
    while (view->marks.count <= slot) view->marks.items[view->marks.count++] = (vni_mark){0};
    vni_mark *mark = &view->marks.items[slot];
    if (mark->generation != generation) *mark = (vni_mark){generation};
    return mark;
}

float vni_flash_of(const vni_view *view, const vni_look *look, uint32_t slot) {
    if (look->flash <= 0 || slot >= view->marks.count) return 0;
    const vni_mark *mark = &view->marks.items[slot];
    if (!mark->hit_tick || mark->generation != view->store->slots.items[slot].generation) return 0;
    float left = 1 - vni_seconds_since(view, mark->hit_tick) / look->flash;
    return vn_clamp(left, 0, 1) * (view->frame.reduced_flashing ? 0.25f : 0.9f);
}

static float shake_after(const vni_view *view, float seconds) {
    float left = vn_clamp(1 - seconds / shake_seconds, 0, 1);
    return view->shake * left * left;
}

float vni_shake_now(const vni_view *view) {
    if (view->frame.reduced_flashing) return 0;
    return shake_after(view, vni_seconds_since(view, view->shake_tick));
}

static void add_shake(vni_view *view, float amount, vn_vec3 where) {
    if (view->rig.has_lens) { // it dies away with the distance beyond the window
        vn_vec3 seen = vni_lens_project(&view->rig.lens, vni_rig_nearest(&view->rig, where));
        amount *= vn_clamp(2 - vni_max(fabsf(seen.x), fabsf(seen.y)), 0, 1);
    }
    uint32_t tick = view->tick;
    if (amount <= shake_after(view, (float)(tick - view->shake_tick) * view->dt)) return;
    view->shake = amount;
    view->shake_tick = tick;
}

static void start(vni_view *view, const vni_effect *effect, vni_source source) {
    if (!effect) return;
    vni_particles_emit(view, effect, &source);
    if (effect->shake > 0) add_shake(view, effect->shake, source.position);
}

static const vni_effect *effect_of(const vni_view *view, const vni_event *happened) {
    const vn_event *event = &happened->event;
    if (event->type == VN_EVENT_CUE)
        return vni_content_record(view->content, VN_TYPE(vni_effect), event->label);
    const vni_look *look = vni_look_for(view, happened->look);
    bool violent = event->cause == VN_DEATH_DAMAGE || event->cause == VN_DEATH_SPENT ||
                   event->cause == VN_DEATH_WALL;
    switch (event->type) {
    case VN_EVENT_HIT: return look->on_hit;
    case VN_EVENT_DEATH: return violent ? look->on_death : NULL;
    case VN_EVENT_FIRE: return look->on_fire;
    case VN_EVENT_WALL: return look->on_wall;
    default: return NULL;
    }
}

// An event holds only the hash of a name, so a name that the scene lacks cannot be quoted.
static void check_cue(vni_view *view, vn_name name) {
    if (vni_content_record(view->content, VN_TYPE(vni_tone), name) ||
        vni_content_asset(view->content, VNI_ASSET_SOUND, name) ||
        !vni_view_first_warning(view, vn_name_of("cue"), name))
        return;
    vni_warning(&view->log, VNI_NOWHERE,
                "a cue in tick %u names nothing in the scene's `effects` or `sounds`",
                vni_last_tick(view));
}

static void show_events(vni_view *view) {
    const vni_event *full;
    for (int i = 0; (full = vni_once_next_event(view->once, view->world, &i));) {
        const vn_event *event = &full->event;
        const vni_effect *effect = effect_of(view, full);
        start(
            view, effect,
            (vni_source){event->position, full->velocity, full->heading, .number = event->amount});
        if (event->type == VN_EVENT_CUE && !effect) check_cue(view, event->label);
    }
}

// A flash belongs to a handle, which a rollback can change, so hits that were shown count too.
static void flash_hits(vni_view *view) {
    vni_events events = vni_events_of(view->world);
    for (uint32_t i = 0; i < events.count; i++) {
        const vni_event *hit = &events.items[i];
        if (hit->event.type != VN_EVENT_HIT || vni_look_for(view, hit->look)->flash <= 0) continue;
        vni_mark *mark = vni_mark_of(view, hit->event.entity);
        if (mark && mark->hit_tick < view->tick) mark->hit_tick = view->tick;
    }
}

static vni_source source_at(const vni_view *view, vni_ref ref) {
    return (vni_source){vni_lanes3(ref, VNI_POSITION),
                        vni_lanes3(vni_root_of(view->world, ref), VNI_VELOCITY),
                        vni_lane(ref, VNI_ROTATION + 2).f};
}

static bool has_spawn_effect(const void *view, vn_name look) {
    return vni_look_for(view, look)->on_spawn != NULL;
}

static void show_spawns(vni_view *view) {
    const vni_look_filter filter = {has_spawn_effect, view};
    vni_ref ref;
    for (int i = 0; (ref = vni_once_next_spawn(view->once, view->world, filter, &i)).table;)
        start(view, vni_look_for(view, vni_look_of(ref))->on_spawn, source_at(view, ref));
}

static void emit_streams_of(vni_view *view, const vni_look *look, vni_ref ref) {
    vni_source source = source_at(view, ref);
    if (look->trail) vni_trails_extend(view, ref, look->trail);
    source.level = look->on_thrust ? vni_burn_of(view->world, ref) : 0;
    if (source.level > 0) start(view, look->on_thrust, source);
    source.level = 1;
    start(view, look->always, source);
}

// Adds one tick's worth to the effects that no event starts: trails, exhaust and `always`.
static void emit_streams(vni_view *view) {
    for (vni_run run = {0}; vni_next_run(view, &run);) {
        const vni_look *look = run.look;
        if (!look->on_thrust && !look->always && !look->trail) continue;
        for (uint32_t row = run.first; row < run.end; row++) {
            if (vni_row_lives(run.table, row))
                emit_streams_of(view, look, (vni_ref){run.table, row});
        }
    }
}

void vni_effects_rewind(vni_view *view, uint32_t tick) {
    vni_particles_prune(&view->particles, tick, view->dt);
    vni_trails_prune(view, tick);
    // At tick 0 the effects of the world's start are gone too, and must be shown anew.
    if (tick > 0 && tick == view->tick)
        vni_once_rewind(view->once, view->world);
    else
        vn_once_forget(view->once);
    for (uint32_t i = 0; i < view->marks.count; i++) {
        if (view->marks.items[i].hit_tick > tick) view->marks.items[i].hit_tick = 0;
    }
    if (view->shake_tick > tick || tick == 0) view->shake = 0;
    view->shown_tick = tick;
}

void vni_effects_run(vni_view *view) {
    uint32_t tick = view->tick;
    // To go back further than a rollback can is to start again from there.
    if (tick + VNI_ONCE_TICKS <= view->shown_tick) vni_effects_rewind(view, vni_last_tick(view));
    bool first_run = tick > view->shown_tick;
    if (first_run) {
        vni_particles_prune(&view->particles, tick, view->dt);
        vni_trails_prune(view, tick);
        view->shown_tick = tick;
    }
    show_events(view);
    flash_hits(view);
    if (view->has_spawn_effects) show_spawns(view);
    if (view->has_streams && first_run) emit_streams(view);
}
