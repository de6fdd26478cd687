#include "base/assert.h"
#include "content/keys/hud_keys.h"
#include "view/state.h"

enum { HUD_WIDTH = 1280, HUD_HEIGHT = 720 };

vni_view *vni_view_create(const vn_log *log) {
    vni_view *view = vni_alloc_zeroed(NULL, 1, sizeof *view);
    if (view) view->once = vn_once_create(NULL);
    if (!view || !view->once) {
        vni_free(NULL, view);
        return NULL;
    }
    if (log) view->log = *log;
    view->hud_size = vn_xy(HUD_WIDTH, HUD_HEIGHT);
    view->camera.frustum = vni_frustum_of((vn_camera){.height = 2}, (float)HUD_WIDTH / HUD_HEIGHT);
    return view;
}

void vni_view_reload(vni_view *view) {
    vni_looks_free(view);
    vni_mesh_cache_free(&view->mesh_cache);
    vni_glyphs_free(&view->glyphs);
    vni_terrain_art_free(&view->terrain);
    vni_backdrop_art_free(&view->backdrop);
    vni_pictures_free(&view->pictures);
    vni_draw_list_reset(&view->list);
    vni_map_free(&view->warned, NULL);
    vni_free(NULL, view->nebula);
    view->warned = (vni_map){0};
    view->nebula = NULL;
    view->trails.count = view->burns.count = 0;
    vni_glides_clear(&view->glides);
    view->content = NULL;
}

void vni_view_free(vni_view *view) {
    if (!view) return;
    vni_view_reload(view);
    vn_once_free(view->once);
    vni_draw_list_free(&view->list);
    vni_particles_free(&view->particles);
    vni_free(NULL, view->trails.items);
    vni_free(NULL, view->burns.items);
    vni_free(NULL, view->beams.slots.items);
    vni_free(NULL, view->beams.path.items);
    vni_free(NULL, view->entity_effects.items);
    vni_changes_free(&view->correction.changes);
    vni_glides_free(&view->glides);
    vni_entity_scratch_free(view->entity_scratch);
    vni_free(NULL, view->text.items);
    vni_arena_free(&view->worded);
    vni_free(NULL, view);
}

const void *vni_view_setting(const vni_view *view, const vn_type *type) {
    const void *value = vni_setting_of(view->world, type);
    return value ? value : type->defaults;
}

bool vni_view_first_warning(vni_view *view, vn_name about, vn_name name) {
    uint64_t key = (uint64_t)(about | 1) << 32 | name;
    return vni_map_get(&view->warned, key) == VNI_MISSING &&
           vni_map_put(&view->warned, NULL, key, 0);
}

// Particles are kept, and show only in their own stage, so that a rewind finds them again.
static void forget_stage(vni_view *view) {
    vni_terrain_art_free(&view->terrain);
    vni_backdrop_art_free(&view->backdrop);
    view->camera = (vni_camera){.frustum = view->camera.frustum};
    view->trails.count = view->burns.count = 0;
    view->shake = 0;
    vni_glides_clear(&view->glides);
    view->shown_visit = view->stage.visit;
}

// Points the view at a world, which may be a new one. False if memory ran out for its looks.
static bool bind_world(vni_view *view, const vn_world *world) {
    VNI_ASSERT(!vni_is_ticking(world));
    bool other = world != view->world;
    view->world = world;
    view->store = vni_store_of(world);
    view->tick = vn_world_age(world);
    view->age_clock = vni_age_clock(world);
    view->dt = vn_dt(world);
    if (view->content != vni_content_of(world) || !view->look_count) {
        vni_view_reload(view);
        view->content = vni_content_of(world);
        vni_looks_make(view);
    }
    vni_stage_motion_track(&view->stage, world);
    if (other) view->correction.is_under_way = false;
    // A correction may pass through the stage before, and come back.
    if (view->stage.visit != view->shown_visit && !view->correction.is_under_way)
        forget_stage(view);
    if (other) {
        vni_glides_clear(&view->glides);
        view->shown_count = 0;
        vni_effects_rewind(view, 0);
        view->camera.has_focus = view->camera.has_fit = view->camera.has_drawn = false;
    }
    return view->look_count > 0;
}

void vni_view_tick(vni_view *view, const vn_world *world) {
    if (!bind_world(view, world)) return;
    if (view->correction.is_under_way) {
        view->tick = view->correction.age; // what is new starts now, so that all of it is seen
        vni_effects_run(view);
        return;
    }
    // A jump back within a pause leaves `tick` as it is, so the effects cannot see it themselves.
    uint32_t count = vn_tick_count(world);
    if (count + VNI_ONCE_TICKS <= view->shown_count) {
        vni_effects_rewind(view, vni_pace_of(world) == VNI_PACE_MOVING ? vni_last_tick(view)
                                                                       : view->tick);
        view->shown_count = count;
    }
    if (count > view->shown_count) view->shown_count = count;
    vni_effects_run(view);
}

void vni_view_before_correction(vni_view *view, const vn_world *world) {
    if (bind_world(view, world)) vni_correction_begin(view);
}

void vni_view_after_correction(vni_view *view, const vn_world *world) {
    bool has_begun = view->correction.is_under_way && world == view->world;
    view->correction.is_under_way = false;
    if (bind_world(view, world) && has_begun) vni_correction_end(view);
}

void vni_view_set_insets(vni_view *view, float left, float right, float top, float bottom) {
    view->low_inset = vn_xy(left, bottom);
    view->high_inset = vn_xy(right, top);
}

static vn_vec3 hud_corner(const vni_view *view, vn_vec3 inset) {
    return vn_xy((0.5f - inset.x) * view->hud_size.x, (0.5f - inset.y) * view->hud_size.y);
}

static void fit_hud(vni_view *view) {
    const vni_hud_layout *layout = vni_setting_of(view->world, VN_TYPE(vni_hud_layout));
    float aspect = (float)view->frame.width / (float)view->frame.height;
    float width = layout && aspect < 1 ? layout->upright : HUD_WIDTH;
    vni_frustum frustum = vni_frustum_of((vn_camera){.area = {width, HUD_HEIGHT}}, aspect);
    view->hud_size = vn_xy(2 * frustum.half_width, 2 * frustum.half_height);
    view->hud_low = vn_times(hud_corner(view, layout ? view->low_inset : (vn_vec3){0}), -1);
    view->hud_high = hud_corner(view, layout ? view->high_inset : (vn_vec3){0});
    view->list.hud = vni_frustum_transform(&frustum, view->frame.height);
}

static void show_glides(vni_view *view) {
    bool had_any = view->glides.all.count > 0;
    vni_glides_advance(view, view->frame.elapsed);
    if (had_any) vni_trails_follow(view);
    view->stage.scrolled = vn_plus(view->stage.scrolled, view->glides.scroll.offset.position);
}

vn_canvas *vni_view_begin(vni_view *view, const vn_world *world, const vni_frame_desc *frame) {
    view->correction.is_under_way = false;
    bind_world(view, world);
    view->frame = *frame;
    if (frame->width < 1) view->frame.width = 1;
    if (frame->height < 1) view->frame.height = 1;
    view->frame.lag = vni_world_lag(world, vn_clamp(frame->lag, 0, 1));
    view->fade = vni_stage_fade(world, vn_clamp(frame->lag, 0, 1));
    vni_stage_motion_show(&view->stage, view->frame.lag, view->dt);
    view->clock += frame->elapsed;
    view->preview_asset = NULL;
    // A rollback ends before the next frame, so a frame of an earlier tick means a rewind or a
    // load.
    if (view->tick < view->shown_tick || vn_tick_count(world) < view->shown_count) {
        vni_effects_rewind(view, view->tick);
        view->shown_count = vn_tick_count(world);
        vni_glides_clear(&view->glides);
    }
    show_glides(view);

    vni_arena_free(&view->worded);
    vni_draw_list_clear(&view->list);
    vni_glyphs_begin(&view->glyphs);
    view->list.width = view->frame.width;
    view->list.height = view->frame.height;
    fit_hud(view);
    view->canvas.view = view;
    vn_canvas_hud(&view->canvas, VN_CENTER);
    const vn_camera *camera = VNI_SETTING(view, vn_camera);
    vn_canvas_set_camera(&view->canvas, camera ? *camera : (vn_camera){0});
    return &view->canvas;
}

void vni_view_preview_asset(vni_view *view, const struct vni_asset *asset, vni_orbit orbit) {
    view->preview_asset = asset;
    view->preview_orbit = orbit;
}

// The batches stay, empty, so that no later quad joins a batch from which it lies apart.
void vni_view_drop_hud(vni_view *view) {
    vni_draw_list *list = &view->list;
    for (uint32_t i = 0; i < list->batches.count; i++) {
        vni_batch *batch = &list->batches.items[i];
        if (batch->pass != VNI_PASS_HUD) continue;
        batch->count = 0;
        if (batch->mesh == VNI_NO_INDEX) batch->first = list->instances.count;
    }
}

const vni_draw_list *vni_view_end(vni_view *view) {
    VNI_ASSERT(view->tick == vn_world_age(view->world)); // as at vni_view_begin
    VNI_ASSERT(view->content == vni_content_of(view->world));
    const vni_bloom *bloom = vni_setting_of(view->world, VN_TYPE(vni_bloom));
    view->list.bloom = bloom && !view->frame.no_bloom ? *bloom : (vni_bloom){0};
    view->list.light = *VNI_SETTING(view, vni_light);
    vni_camera_commit(view);
    if (view->preview_asset) {
        vni_draw_asset_preview(view);
        return &view->list;
    }
    vni_draw_sky(view);
    vni_draw_backdrop(view);
    vni_draw_walls(view);
    vni_draw_terrain(view);
    vni_draw_entities(view);
    vni_trails_draw(view);
    vni_particles_draw(view);
    vni_draw_cover(view);
    return &view->list;
}

vn_vec3 vni_view_world_point(const vni_view *view, float x, float y) {
    const vni_frustum *frustum = &view->camera.frustum;
    return vni_frustum_unproject(frustum, 2 * x - 1, 1 - 2 * y, frustum->target.z);
}

vn_vec3 vni_view_hud_point(const vni_view *view, float x, float y) {
    return vn_xy((x - 0.5f) * view->hud_size.x, (0.5f - y) * view->hud_size.y);
}

vni_view_counts vni_view_count(const vni_view *view) {
    const vni_draw_list *list = &view->list;
    vni_view_counts counts = {0, list->model_instances.count, view->particles.all.count,
                              list->batches.count};
    for (uint32_t i = 0; i < list->batches.count; i++) {
        const vni_batch *batch = &list->batches.items[i];
        if (batch->mesh == VNI_NO_INDEX) counts.quads += batch->count;
    }
    return counts;
}
