// Which frame of its sheet a sprite shows, and how large.
#include "base/log.h"
#include "view/state.h"

static vni_clip find_clip(vni_view *view, const vni_look *look, vn_name name) {
    const char *text = vni_content_text(view->content, name);
    vni_clip clip = vni_clip_find(look->sheet, look->sprite, name, text);
    if (clip.count == 0 && vni_view_first_warning(view, look->sprite->sheet, name)) {
        vni_warning(&view->log, VNI_IN_FILE(vni_content_text(view->content, look->sprite->sheet)),
                    "there is no frame or animation \"%s\" for the sprite of \"%s\"", text,
                    vni_content_text(view->content, look->prefab->id));
    }
    return clip;
}

static const vni_clip *clip_named(vni_view *view, vni_look *look, vn_name name) {
    if (!name) name = look->sprite->animation ? look->sprite->animation : look->sprite->frame;
    for (uint32_t i = 0; i < look->clips.count; i++) {
        if (look->clips.items[i].name == name) return &look->clips.items[i];
    }
    if (!VNI_RESERVE(NULL, &look->clips, look->clips.count + 1)) return NULL;
    look->clips.items[look->clips.count] = find_clip(view, look, name);
    return &look->clips.items[look->clips.count++];
}

static vni_quad quad_of(const vni_look *look, const vni_frame *frame) {
    const vni_sprite *sprite = look->sprite;
    float width = (float)frame->full_width * look->sprite_size[0];
    float height = (float)frame->full_height * look->sprite_size[1];
    vni_quad quad =
        vni_frame_quad(frame, sprite->flip_x ? -width : width, sprite->flip_y ? -height : height,
                       sprite->pivot[0] < 0 ? frame->pivot_x : sprite->pivot[0],
                       sprite->pivot[1] < 0 ? frame->pivot_y : sprite->pivot[1]);
    quad.angle = sprite->angle;
    quad.color = sprite->tint;
    quad.additive = sprite->additive;
    quad.pixelated = sprite->pixelated;
    return quad;
}

uint32_t vni_sprite_quad(vni_view *view, vni_look *look, vn_name clip, float seconds,
                         vni_quad *quad) {
    const vni_clip *found = clip_named(view, look, clip);
    if (found && found->count == 0) found = clip_named(view, look, 0);
    if (!found || found->count == 0) return VNI_NO_INDEX;
    vni_clip played = *found;
    if (look->sprite->once) played.repeat = 1;
    vni_frame frame;
    if (!vni_sprite_frame(look->sheet, look->sprite,
                          vni_clip_frame(look->sheet, &played, seconds, look->sprite->fps), &frame))
        return VNI_NO_INDEX;
    *quad = quad_of(look, &frame);
    return vni_texture_index(&view->list, &look->sheet->images[frame.image], false);
}

// The sprite's own first frame sets the size of a pixel, which then holds for all others.
void vni_sprite_prepare(vni_view *view, vni_look *look, float radius) {
    const vni_sprite *sprite = look->sprite;
    const vni_asset *asset = vni_content_asset(view->content, VNI_ASSET_SHEET, sprite->sheet);
    look->sheet = asset && asset->sheet.frame_count ? &asset->sheet : NULL;
    const vni_clip *clip = look->sheet ? clip_named(view, look, 0) : NULL;
    vni_frame frame;
    if (!clip || !clip->count ||
        !vni_sprite_frame(look->sheet, look->sprite, vni_clip_frame(look->sheet, clip, 0, 0),
                          &frame)) {
        look->sprite = NULL;
        return;
    }
    float width = vni_max((float)frame.full_width, 1),
          height = vni_max((float)frame.full_height, 1);
    float across = sprite->size[0] / width, down = sprite->size[1] / height;
    float fallback = radius > 0 ? 2 * radius / vni_max(width, height) : 1;
    look->sprite_size[0] = across > 0 ? across : (down > 0 ? down : fallback);
    look->sprite_size[1] = down > 0 ? down : look->sprite_size[0];
    look->animated = clip->count > 1 || sprite->burn;
    look->layer = sprite->layer;
    look->extent = vni_max(width * look->sprite_size[0], height * look->sprite_size[1]);
    for (uint32_t i = 0; i < vni_sprite_frame_count(look->sheet, sprite) &&
                         vni_sprite_frame(look->sheet, look->sprite, i, &frame);
         i++) {
        vni_quad quad = quad_of(look, &frame);
        look->cull_radius = vni_max(look->cull_radius, vni_quad_radius(&quad));
    }
}

void vni_sprite_free(vni_look *look) {
    for (uint32_t i = 0; i < look->clips.count; i++) vni_clip_free(&look->clips.items[i]);
    vni_free(NULL, look->clips.items);
}
