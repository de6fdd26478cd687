// Starts particles, flashes, trails and shake from a tick, once however often the tick is run.
#include "base/log.h"
#include "content/keys/sound_keys.h"
#include "view/entities/entity_art.h"

static const float shake_seconds = 0.5f;

vni_entity_effects *vni_entity_effects_of(vni_view *view, vn_entity entity) {
    uint32_t slot = vni_slot_of(entity), generation = (uint32_t)(entity >> 32);
    if (!VNI_RESERVE(NULL, &view->entity_effects, (size_t)slot + 1)) return NULL;
    while (view->entity_effects.count <= slot)
        view->entity_effects.items[view->entity_effects.count++] = (vni_entity_effects){0};
    vni_entity_effects *effects = &view->entity_effects.items[slot];
    if (effects->generation != generation) *effects = (vni_entity_effects){generation};
    return effects;
}

float vni_flash_of(const vni_view *view, const vni_look *look, uint32_t slot) {
    if (look->flash <= 0 || slot >= view->entity_effects.count) return 0;
    const vni_entity_effects *effects = &view->entity_effects.items[slot];
    if (!effects->hit_tick || effects->generation != view->store->slots.items[slot].generation)
        return 0;
    float left = 1 - vni_seconds_since(view, effects->hit_tick) / look->flash;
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
    if (view->camera.has_drawn) { // shake fades with the distance outside the window
        vn_vec3 seen = vni_frustum_project(&view->camera.frustum,
                                           vni_camera_nearest_copy(&view->camera, where));
        amount *= vn_clamp(2 - vni_max(fabsf(seen.x), fabsf(seen.y)), 0, 1);
    }
    uint32_t tick = view->tick;
    if (amount <= shake_after(view, (float)(int32_t)(tick - view->shake_tick) * view->dt)) return;
    view->shake = amount;
    view->shake_tick = tick;
}

void vni_effect_start(vni_view *view, const vni_effect *effect, vni_effect_origin origin) {
    if (!effect) return;
    vni_particles_emit(view, effect, &origin);
    if (effect->shake > 0) add_shake(view, effect->shake, origin.position);
}

static const vni_effect *effect_of(const vni_view *view, const vni_event *happened) {
    const vn_event *event = &happened->event;
    if (event->type == VN_EVENT_CUE)
        return vni_content_record(view->content, VN_TYPE(vni_effect), event->label);
    const vni_look *look = vni_look_for(view, happened->look);
    switch (event->type) {
    case VN_EVENT_HIT: return look->on_hit;
    case VN_EVENT_DEATH: return happened->violent ? look->on_death : NULL;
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

// The record of a body that a hit makes flash, or NULL.
static vni_entity_effects *struck_by(vni_view *view, const vni_event *hit) {
    bool flashes = hit->event.type == VN_EVENT_HIT && vni_look_for(view, hit->look)->flash > 0;
    return flashes ? vni_entity_effects_of(view, hit->event.entity) : NULL;
}

static void flash_hit(vni_view *view, const vni_event *hit) {
    vni_entity_effects *effects = struck_by(view, hit);
    if (!effects || effects->last_hit >= view->tick) return;
    // Where hits come so fast that their flashes would merge, each flash is left to fade.
    float flash = vni_look_for(view, hit->look)->flash;
    float gap = (float)(view->tick - effects->last_hit) * view->dt;
    bool merges = gap < vni_max(flash, 1.5f * view->dt) || vni_is_burn(view->world, &hit->event);
    float seconds = (float)(view->tick - effects->hit_tick) * view->dt;
    bool fading = effects->hit_tick && seconds < vni_max(flash, VNI_BURN_SECONDS);
    if (!fading || !merges) effects->hit_tick = view->tick;
    effects->last_hit = view->tick;
}

// A flash belongs to a handle, which a rollback can change. So a hit that was shown before goes on
// flashing on a handle that has not had it.
static void keep_flashes(vni_view *view) {
    vni_events events = vni_events_of(view->world);
    uint32_t age = vn_world_age(view->world), then = age < view->tick ? age : view->tick;
    for (uint32_t i = 0; i < events.count; i++) {
        vni_entity_effects *effects = struck_by(view, &events.items[i]);
        if (!effects || effects->last_hit >= then) continue;
        if (!effects->last_hit || then - effects->last_hit >= VNI_ONCE_TICKS)
            effects->hit_tick = then;
        effects->last_hit = then;
    }
}

// Moves an origin on an entity, which may be nowhere, to where that is shown.
static vni_effect_origin glided(const vni_view *view, vni_ref ref, vni_effect_origin origin) {
    if (!ref.table || view->correction.is_under_way) return origin;
    origin.position = vn_plus(origin.position, vni_glided_by(view, ref));
    origin.heading += vni_glided_pose(view, ref).rotation.z - vni_lane(ref, VNI_ROTATION + 2).f;
    return origin;
}

static void show_events(vni_view *view) {
    const vni_event *full;
    uint32_t shown = 0;
    for (int i = 0; (full = vni_once_next_event(view->once, view->world, &i)); shown++) {
        const vn_event *event = &full->event;
        const vni_effect *effect = effect_of(view, full);
        vni_effect_origin origin = {event->position, full->velocity, full->heading,
                                    .number = event->amount, .attack = event->attack};
        if (effect && view->glides.all.count)
            origin = glided(view, vni_living(view->store, event->entity), origin);
        if (effect && vni_is_burn(view->world, event)) {
            vni_burns_add(view, event->entity, effect, origin);
        } else {
            vni_effect_start(view, effect, origin);
        }
        flash_hit(view, full);
        if (event->type == VN_EVENT_CUE && !effect) check_cue(view, event->label);
    }
    if (shown < vni_events_of(view->world).count) keep_flashes(view);
}

static vni_effect_origin origin_of(const vni_view *view, vni_ref ref) {
    vni_effect_origin origin = {vni_lanes3(ref, VNI_POSITION),
                                vni_lanes3(vni_root_of(view->world, ref), VNI_VELOCITY),
                                vni_lane(ref, VNI_ROTATION + 2).f};
    return view->glides.all.count ? glided(view, ref, origin) : origin;
}

static bool has_spawn_effect(const void *view, vn_name look) {
    return vni_look_for(view, look)->on_spawn != NULL;
}

static void show_spawns(vni_view *view) {
    const vni_look_filter filter = {has_spawn_effect, view};
    vni_ref ref;
    for (int i = 0; (ref = vni_once_next_spawn(view->once, view->world, filter, &i)).table;)
        vni_effect_start(view, vni_look_for(view, vni_look_of(ref))->on_spawn,
                         origin_of(view, ref));
}

static void emit_at_landing(vni_view *view, const vni_effect *effect, vni_ref ref) {
    const vn_beam *beam = vni_component(ref, VNI_BEAM);
    if (!beam || beam->state != VN_BEAM_BURNING || !beam->landed) return;
    float heading = vni_in_range_or_zero(beam->heading);
    vn_vec3 along = vn_times(vn_direction(heading), vni_beam_measure(beam->reach));
    vni_effect_start(view, effect,
                     (vni_effect_origin){vn_plus(vni_lanes3(ref, VNI_POSITION), along),
                                         .heading = heading + 180, .level = 1, .aimed = true});
}

static void emit_streams_of(vni_view *view, const vni_look *look, vni_ref ref) {
    vni_effect_origin origin = origin_of(view, ref);
    if (look->trail) vni_trails_extend(view, ref, look->trail);
    origin.level = look->on_thrust ? vni_thrust_level(view->world, ref) : 0;
    if (origin.level > 0) vni_effect_start(view, look->on_thrust, origin);
    if (look->on_beam) emit_at_landing(view, look->on_beam, ref);
    origin.level = 1;
    vni_effect_start(view, look->always, origin);
}

// Adds one tick's worth to the effects that no event starts: trails, exhaust, `beam`, `always`.
static void emit_streams(vni_view *view) {
    for (vni_row_range range = {0}; vni_next_row_range(view, &range);) {
        const vni_look *look = range.look;
        if (!look->on_thrust && !look->on_beam && !look->always && !look->trail) continue;
        for (uint32_t row = range.first; row < range.end; row++) {
            if (vni_row_lives(range.table, row))
                emit_streams_of(view, look, (vni_ref){range.table, row});
        }
    }
}

void vni_effects_rewind(vni_view *view, uint32_t tick) {
    vni_particles_prune(&view->particles, tick, view->dt);
    vni_trails_prune(view, tick);
    view->burns.count = 0;
    // At tick 0 the effects of the world's start are gone too, and must be shown anew.
    if (tick > 0 && tick == view->tick)
        vni_once_rewind(view->once, view->world);
    else
        vn_once_forget(view->once);
    for (uint32_t i = 0; i < view->entity_effects.count; i++) {
        vni_entity_effects *effects = &view->entity_effects.items[i];
        if (effects->hit_tick > tick) effects->hit_tick = 0;
        if (effects->last_hit > tick) effects->last_hit = effects->hit_tick;
    }
    if (view->shake_tick > tick || tick == 0) view->shake = 0;
    view->shown_tick = tick;
}

// A stamp of 0 means none, or the start.
static void shift(uint32_t *stamp, int64_t ticks) {
    if (*stamp) *stamp = (uint32_t)(*stamp + ticks > 0 ? *stamp + ticks : 0);
}

void vni_effects_shift(vni_view *view, uint32_t old_tick) {
    int64_t ticks = (int64_t)view->tick - old_tick;
    for (uint32_t i = 0; i < view->particles.all.count; i++)
        shift(&view->particles.all.items[i].tick, ticks);
    view->particles.expired_count = 0;
    for (uint32_t i = 0; i < view->trails.count; i++) {
        vni_trail_path *path = &view->trails.items[i];
        for (uint32_t at = 0; at < path->count; at++) shift(&path->points[at].tick, ticks);
    }
    for (uint32_t i = 0; i < view->burns.count; i++) {
        shift(&view->burns.items[i].first_tick, ticks);
        shift(&view->burns.items[i].last_tick, ticks);
    }
    for (uint32_t i = 0; i < view->entity_effects.count; i++) {
        shift(&view->entity_effects.items[i].hit_tick, ticks);
        shift(&view->entity_effects.items[i].last_hit, ticks);
    }
    shift(&view->shake_tick, ticks);
    view->shown_tick = view->tick;
}

void vni_effects_run(vni_view *view) {
    uint32_t tick = view->tick;
    // A jump back beyond what a rollback can reach is a rewind.
    if (tick + VNI_ONCE_TICKS <= view->shown_tick) vni_effects_rewind(view, vni_last_tick(view));
    bool first_run = tick > view->shown_tick;
    if (first_run) {
        vni_particles_prune(&view->particles, tick, view->dt);
        vni_trails_prune(view, tick);
        view->shown_tick = tick;
    }
    show_events(view);
    if (first_run) vni_burns_show(view);
    if (view->has_spawn_effects) show_spawns(view);
    if (view->has_streams && first_run) emit_streams(view);
}
