// The preview of one model, sheet or map, framed to fill the window.
#include "content/assets/clip.h"
#include "view/scenery/tiles.h"

static const vn_color label_color = 0xffd257ff;

// Aims at the origin, so that a box of that size fits, and then zooms and pans.
static void frame_box(vni_view *view, float width, float height, vn_projection projection) {
    vni_orbit orbit = view->preview_orbit;
    float factor = 1.08f / exp2f(vn_clamp(orbit.zoom, -8, 12));
    vn_camera camera = {(int32_t)projection, .fov = 30, .area = {width * factor, height * factor}};
    vni_frustum *frustum = &view->camera.frustum;
    *frustum = vni_frustum_of(camera, (float)view->frame.width / (float)view->frame.height);
    vn_vec3 pan = vn_times(vn_xy(orbit.x, orbit.y), 2 * frustum->half_height);
    frustum->eye = vn_plus(frustum->eye, pan);
    frustum->target = vn_plus(frustum->target, pan);
    view->list.world = vni_frustum_transform(frustum, view->frame.height);
}

// Whether most of an open model's surface faces away, as a room's may. A closed model is balanced.
static bool opens_backwards(const vni_baked_mesh *mesh) {
    float sum = 0, total = 0;
    for (uint32_t p = 0; p < mesh->submesh_count; p++) {
        const vni_mesh *submesh = &mesh->submeshes[p];
        for (uint32_t i = 0; submesh->primitive == VNI_TRIANGLES && i + 2 < submesh->index_count;
             i += 3) {
            const vni_baked_vertex *corners = &mesh->vertices[submesh->first_index + i];
            const float *a = corners[0].position, *b = corners[1].position,
                        *c = corners[2].position;
            float area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
            sum += area;
            total += fabsf(area);
        }
    }
    return sum < -total / 3;
}

static void show_model(vni_view *view, const vni_model *model) {
    uint32_t mesh = vni_mesh_index(&view->mesh_cache, &view->list, model, &(vni_model_style){0});
    if (mesh == VNI_NO_INDEX) return;
    vn_vec3 low = {model->min[0], model->min[1], model->min[2]};
    vn_vec3 high = {model->max[0], model->max[1], model->max[2]};
    float scale = 1 / vni_max(vn_length(vn_minus(high, low)), 1e-20f);
    frame_box(view, 1, 1, VN_PROJECTION_PERSPECTIVE);

    float front = opens_backwards(&view->list.meshes.items[mesh]) ? 195 : -25;
    // Yaw comes before pitch, so that up stays up.
    vni_basis yaw = vni_basis_of(vn_xy(0, view->preview_orbit.yaw + front));
    vni_basis pitch = vni_basis_of(vn_xy(view->preview_orbit.pitch + 20, 0));
    vni_basis turn = {vni_rotate(&pitch, yaw.x), vni_rotate(&pitch, yaw.y),
                      vni_rotate(&pitch, yaw.z)};
    vn_vec3 center = vni_rotate(&turn, vn_times(vn_plus(low, high), -scale / 2));
    vni_model_instance instance = {center, scale, vni_angles_of(turn), VNI_WHITE};
    vni_push_models(&view->list, VNI_PASS_MODELS, mesh, &instance, 1);
}

static void show_frame(vni_view *view, const vni_sheet *sheet, uint32_t index, vn_vec3 at,
                       const char *prefix, const char *name) {
    const vni_frame *frame = &sheet->frames[index];
    float width = (float)frame->full_width, height = (float)frame->full_height;
    vni_push_rect(&view->list, VNI_PASS_UNDER, at, vn_xy(0.96f, 0.96f),
                  &(vn_pen){.color = 0x343a4cff, .rounding = 0.04f});
    vni_quad quad = vni_frame_quad(frame, width, height, 0.5f, 0.5f);
    quad.pixelated = true;
    vni_push_quad(&view->list, VNI_PASS_OVER,
                  vni_texture_index(&view->list, &sheet->images[frame->image], false),
                  vni_instance_at(vn_plus(at, vn_xy(0, 0.05f)), 0,
                                  0.76f / vni_max(vni_max(width, height), 1), VNI_WHITE),
                  &quad);
    vn_pen pen = {.color = prefix[0] ? label_color : 0xc0c8e0ff, .size = 0.06f};
    float length = vn_text_size(&view->canvas, &pen, "%s%s", prefix, name).x;
    pen.size *= vni_min(0.9f / vni_max(length, 0.1f), 1);
    vn_draw_text(&view->canvas, vn_plus(at, vn_xy(0, -0.4f)), &pen, "%s%s", prefix, name);
}

// Each frame, then each animation, fills a cell of a grid that is about as wide as the window.
static void show_sheet(vni_view *view, const vni_sheet *sheet) {
    float aspect = (float)view->frame.width / (float)view->frame.height;
    uint32_t count = sheet->frame_count + sheet->animation_count;
    if (count == 0) return;
    uint32_t columns = (uint32_t)vn_clamp(ceilf(sqrtf((float)count * aspect)), 1, (float)count);
    uint32_t rows = (count + columns - 1) / columns;
    frame_box(view, (float)columns, (float)rows, VN_PROJECTION_ORTHOGRAPHIC);
    vn_canvas_world(&view->canvas);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t column = i % columns, row = i / columns;
        vn_vec3 at =
            vn_xy((float)column - (float)(columns - 1) / 2, (float)(rows - 1) / 2 - (float)row);
        if (i < sheet->frame_count) {
            show_frame(view, sheet, i, at, "", sheet->frames[i].name);
            continue;
        }
        const vni_animation *animation = &sheet->animations[i - sheet->frame_count];
        vni_clip clip = {
            .frames = animation->frames, .count = animation->frame_count, .timed = true};
        show_frame(view, sheet, vni_clip_frame(sheet, &clip, (float)view->clock, 0), at, "▶ ",
                   animation->name);
    }
}

// Points, rectangles and the like have no picture, but they are what spawns prefabs.
static void outline_objects(vni_view *view, const vni_tilemap *map, const vni_map_layer *layer,
                            vn_vec3 top_left) {
    float unit = view->camera.frustum.half_height / 360; // about a pixel of a usual window
    for (uint32_t i = 0; i < layer->object_count; i++) {
        const vni_map_object *object = &map->objects[layer->first_object + i];
        if (!object->visible || object->cell) continue;
        vn_vec3 at = vn_plus(top_left, vn_xy(object->x, -object->y));
        vn_vec3 half =
            vn_xy(vni_max(object->width / 2, 3 * unit), vni_max(object->height / 2, 3 * unit));
        vn_draw_rect(&view->canvas, vn_minus(at, half), vn_plus(at, half),
                     &(vn_pen){label_color, .width = 1.5f * unit, .heading = object->rotation});
        const char *label = object->type[0] ? object->type : object->name;
        if (!label[0]) continue;
        const vn_pen pen = {label_color, 9 * unit};
        at.y += half.y + 12 * unit;
        half = vn_xy(vn_text_size(&view->canvas, &pen, "%s", label).x / 2 + 4 * unit, 9 * unit);
        vn_draw_rect(&view->canvas, vn_minus(at, half), vn_plus(at, half), &(vn_pen){0x070a18d0});
        vn_draw_text(&view->canvas, at, &pen, "%s", label);
    }
}

static void show_map(vni_view *view, const vni_tilemap *map) {
    float width = (float)map->width * (float)map->tile_width;
    float height = (float)map->height * (float)map->tile_height;
    frame_box(view, width, height, VN_PROJECTION_ORTHOGRAPHIC);
    vni_wall_grid place = {{(int32_t)map->width, (int32_t)map->height, (float)map->tile_width,
                            (float)map->tile_height, vn_xy(-width / 2, -height / 2)}};
    vni_draw_map(view, map, &place);
    vn_canvas_world(&view->canvas);
    for (uint32_t i = 0; i < map->layer_count; i++) {
        if (map->layers[i].visible)
            outline_objects(view, map, &map->layers[i], vn_xy(-width / 2, height / 2));
    }
}

void vni_draw_asset_preview(vni_view *view) {
    const vni_asset *asset = view->preview_asset;
    view->list.background = 0x1a1e2aff;
    view->list.light.ambient = 0x6c6c74ff;
    view->list.bloom.strength = 0;
    if (asset->kind == VNI_ASSET_MODEL) show_model(view, &asset->model);
    if (asset->kind == VNI_ASSET_SHEET) show_sheet(view, &asset->sheet);
    if (asset->kind == VNI_ASSET_MAP) show_map(view, &asset->map);
}
