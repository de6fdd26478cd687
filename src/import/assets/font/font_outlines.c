// Cooks a TrueType or OpenType file through FreeType, so that a game needs only its outlines.
#include "import/assets/font/font_reader.h"

#include <freetype/freetype.h>
#include <freetype/ftoutln.h>
#include <freetype/tttables.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MIN_EM = 1000,        // units, so that the midpoints of curves can be whole numbers
    SYMBOL_PAGE = 0xf000, // where a symbol font keeps what is typed as ASCII
};

const char *vni_font_fragment(const char *path) {
    const char *mark = strrchr(path, '#');
    if (!mark || mark - path < 4 || !mark[1] || mark[1 + strspn(mark + 1, "0123456789")])
        return NULL;
    bool is_collection = !strncasecmp(mark - 4, ".ttc", 4) || !strncasecmp(mark - 4, ".otc", 4);
    return is_collection ? mark : NULL;
}

typedef struct tracer {
    vni_importer *im;
    vni_glyph_outline points;
} tracer;

static int add_point(tracer *t, const FT_Vector *at, vni_point_kind kind) {
    return !VNI_SCRATCH_PUSH(t->im, &t->points,
                             (vni_glyph_point){(int32_t)at->x, (int32_t)at->y, kind});
}

static int move_to(const FT_Vector *to, void *t) { return add_point(t, to, VNI_POINT_START); }
static int line_to(const FT_Vector *to, void *t) { return add_point(t, to, VNI_POINT_CORNER); }

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *t) {
    return add_point(t, control, VNI_POINT_QUADRATIC) || line_to(to, t);
}

static int cubic_to(const FT_Vector *a, const FT_Vector *b, const FT_Vector *to, void *t) {
    return add_point(t, a, VNI_POINT_CUBIC) || add_point(t, b, VNI_POINT_CUBIC) || line_to(to, t);
}

static bool trace(tracer *t, FT_Face face, uint32_t glyph, uint32_t scale) {
    static const FT_Outline_Funcs pen = {move_to, line_to, conic_to, cubic_to};
    t->points.count = 0;
    if (FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE)) return false;
    const FT_Matrix enlarge = {.xx = (FT_Fixed)scale << 16, .yy = (FT_Fixed)scale << 16};
    if (scale > 1) FT_Outline_Transform(&face->glyph->outline, &enlarge);
    return FT_Outline_Decompose(&face->glyph->outline, &pen, t) == 0;
}

static bool read_outlines(vni_font_reader *reader, FT_Face face, vni_font *font) {
    vni_importer *im = reader->im;
    tracer t = {im};
    vni_writer out = {im->scratch.allocator};
    uint32_t *traced = vni_scratch_alloc(im, (size_t)face->num_glyphs, sizeof *traced); // 1 + index
    uint32_t kept = 0, first_damaged = 0;
    for (uint32_t i = 0; i < reader->count && !im->result && !out.failed; i++) {
        uint32_t code = reader->characters[i].code, glyph = reader->glyphs[i];
        vni_character *character = &reader->characters[kept];
        if (traced[glyph]) {
            *character = reader->characters[traced[glyph] - 1];
        } else if (trace(&t, face, glyph, reader->scale)) {
            character->advance = (int32_t)(face->glyph->advance.x * reader->scale);
            character->outline = out.bytes.count;
            vni_put_outline(&out, &t.points);
            traced[glyph] = kept + 1;
        } else {
            if (kept == i) first_damaged = code;
            continue;
        }
        character->code = code;
        reader->glyphs[kept++] = glyph;
        if (out.bytes.count > VNI_MAX_ASSET_INPUT)
            vni_import_limit_error(im, reader->location, "bytes of outlines", VNI_MAX_ASSET_INPUT);
    }
    if (out.failed) vni_import_memory_error(im);
    if (kept < reader->count && !im->result) {
        vni_warning(im->desc->log, reader->location,
                    "the glyphs of %u characters are damaged and left out, the first for U+%04X",
                    reader->count - kept, first_damaged);
    }
    font->character_count = reader->count = kept;
    font->outlines_size = out.bytes.count;
    font->outlines = vni_import_copy(im, out.bytes.items, out.bytes.count, 1);
    vni_writer_free(&out);
    return !im->result;
}

typedef struct listing {
    VNI_ARRAY(vni_character) characters;
    VNI_ARRAY(uint32_t) glyphs;
    VNI_ARRAY(vni_code_range) omitted;
} listing;

static void list_character(vni_importer *im, listing *list, uint32_t code, uint32_t glyph) {
    const vni_repertoire *repertoire = im->desc->repertoire;
    uint32_t ranges = list->omitted.count;
    if (!repertoire || !repertoire->is_subset || vni_in_repertoire(repertoire, code)) {
        (void)(VNI_SCRATCH_PUSH(im, &list->characters, (vni_character){code}) &&
               VNI_SCRATCH_PUSH(im, &list->glyphs, glyph));
    } else if (ranges && list->omitted.items[ranges - 1].last + 1 == code) {
        list->omitted.items[ranges - 1].last = code;
    } else {
        (void)VNI_SCRATCH_PUSH(im, &list->omitted, (vni_code_range){code, code});
    }
}

static bool list_characters(vni_font_reader *reader, FT_Face face, vni_font *font) {
    vni_importer *im = reader->im;
    listing list = {0};
    FT_UInt glyph;
    for (uint32_t code = ' '; face->charmap->encoding == FT_ENCODING_MS_SYMBOL && code < 256;
         code++) {
        glyph = FT_Get_Char_Index(face, SYMBOL_PAGE + code);
        if (glyph && !FT_Get_Char_Index(face, code)) list_character(im, &list, code, glyph);
    }
    uint32_t listed = list.characters.count;
    FT_ULong last = listed ? list.characters.items[listed - 1].code : 0;
    for (FT_ULong code = FT_Get_Next_Char(face, last, &glyph);
         glyph && code > last && code < VNI_CODE_POINTS && !im->result;
         last = code, code = FT_Get_Next_Char(face, code, &glyph)) {
        list_character(im, &list, (uint32_t)code, glyph);
    }
    reader->count = list.characters.count;
    reader->glyphs = list.glyphs.items;
    font->characters = reader->characters =
        vni_import_copy(im, list.characters.items, reader->count, sizeof(vni_character));
    font->omitted_count = list.omitted.count;
    font->omitted =
        vni_import_copy(im, list.omitted.items, list.omitted.count, sizeof(vni_code_range));
    return !im->result;
}

static uint32_t capital_of(FT_Face face, uint32_t scale) {
    FT_UInt glyph = FT_Get_Char_Index(face, 'H');
    bool has_h = glyph && !FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE) &&
                 face->glyph->metrics.horiBearingY > 0;
    return has_h ? (uint32_t)face->glyph->metrics.horiBearingY * scale
                 : (face->units_per_EM * scale * 7 + 5) / 10;
}

static const char *or_unnamed(const char *name) { return name ? name : "unnamed"; }

static void warn_of_features(const vni_font_reader *reader, FT_Face face) {
    const vni_import_desc *desc = reader->im->desc;
    if (face->num_faces > 1 && !vni_font_fragment(desc->file)) {
        vni_warning(desc->log, reader->location,
                    "the first of its %ld fonts is used, %s %s; end the path with #0 to #%ld to "
                    "choose one",
                    face->num_faces, or_unnamed(face->family_name), or_unnamed(face->style_name),
                    face->num_faces - 1);
    }
    if (FT_HAS_MULTIPLE_MASTERS(face)) {
        vni_warning(desc->log, reader->location,
                    "a variable font is drawn only as its default instance, %s; for another, use a "
                    "static font",
                    or_unnamed(face->style_name));
    }
    if (FT_HAS_COLOR(face) || FT_HAS_SVG(face)) {
        vni_warning(desc->log, reader->location,
                    "its colour glyphs are not supported; only their plain outlines are drawn");
    }
}

static void warn_of_shaping(const vni_font_reader *reader) {
    const vni_import_desc *desc = reader->im->desc;
    for (uint32_t i = 0; i < reader->count; i++) {
        uint32_t code = reader->characters[i].code;
        if (!vni_in_repertoire(desc->repertoire, code) || !vni_needs_shaping(vni_script_of(code)))
            continue;
        char script[5] = "";
        hb_tag_to_string(hb_script_to_iso15924_tag(vni_script_of(code)), script);
        vni_warning(desc->log, reader->location,
                    "the scene has text in a script that needs shaping (%s, U+%04X), but letters "
                    "are drawn from left to right, and are not joined or stacked",
                    script, code);
        return;
    }
}

// What keeps a font from being used, or NULL.
static const char *fault_of(FT_Face face, hb_face_t *tables) {
    // FreeType passes over a table that reaches beyond the file, and HarfBuzz counts it.
    FT_ULong whole = 0;
    if (FT_Sfnt_Table_Info(face, 0, NULL, &whole) ||
        whole < hb_face_get_table_tags(tables, 0, NULL, NULL))
        return "it is cut short: a table lies beyond its end";
    if (!FT_IS_SCALABLE(face) || !face->units_per_EM) {
        return FT_HAS_COLOR(face) ? "it is a colour font of bitmaps, with no outlines"
                                  : "it has no outlines";
    }
    if (!face->charmap && FT_Select_Charmap(face, FT_ENCODING_MS_SYMBOL))
        return "it has no Unicode cmap table";
    return NULL;
}

static bool read_face(vni_font_reader *reader, FT_Face face, vni_font *font) {
    const char *fault = fault_of(face, reader->face);
    if (fault)
        return vni_import_error(reader->im, reader->location, "the font cannot be used: %s", fault);
    reader->scale = (MIN_EM + face->units_per_EM - 1u) / face->units_per_EM;
    font->capital = capital_of(face, reader->scale);
    if (!list_characters(reader, face, font) || !read_outlines(reader, face, font)) return false;
    warn_of_features(reader, face);
    warn_of_shaping(reader);
    return vni_read_kerning(reader, font);
}

bool vni_read_font(vni_importer *im, const vni_file_data *data, vni_font *font) {
    vni_font_reader reader = {im, VNI_IN_FILE(data->file)};
    const char *fragment = vni_font_fragment(im->desc->file);
    unsigned long index = fragment ? strtoul(fragment + 1, NULL, 10) : 0;
    FT_Library library;
    if (FT_Init_FreeType(&library)) return vni_import_memory_error(im);
    hb_blob_t *blob =
        hb_blob_create(data->bytes, (unsigned)data->size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    FT_Face face;
    if (index && index >= hb_face_count(blob)) {
        vni_import_error(im, reader.location,
                         "there is no font %s among its %u, which count from 0", fragment,
                         hb_face_count(blob));
    } else if (FT_New_Memory_Face(library, (const FT_Byte *)data->bytes, (FT_Long)data->size,
                                  (FT_Long)index, &face)) {
        vni_import_error(im, reader.location, "the font is cut short or damaged");
    } else {
        reader.face = hb_face_create(blob, (unsigned)index);
        read_face(&reader, face, font);
        hb_face_destroy(reader.face);
    }
    hb_blob_destroy(blob);
    FT_Done_FreeType(library);
    return !im->result;
}
