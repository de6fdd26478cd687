// Has HarfBuzz set each pair of characters, so that it does not matter which table a font keeps its
// kerning in. Characters that turn out to kern alike then share a class.
#include "import/assets/font/font_reader.h"

#include "base/hash.h"
#include "base/map.h"

#include <hb-ot.h>

enum {
    MAX_KERNED = 2048, // characters; the work grows with the square of this
    // HarfBuzz gets glyphs in the guise of private characters, which it will not compose or hide.
    FIRST_GLYPH = 0xf0000,
    NO_GLYPH = 0xffff, // stands between pairs, so that none sees its neighbours
};

bool vni_needs_shaping(hb_script_t script) {
    static const hb_script_t scripts[] = {
        HB_SCRIPT_DEVANAGARI, HB_SCRIPT_BENGALI,  HB_SCRIPT_GURMUKHI, HB_SCRIPT_GUJARATI,
        HB_SCRIPT_ORIYA,      HB_SCRIPT_TAMIL,    HB_SCRIPT_TELUGU,   HB_SCRIPT_KANNADA,
        HB_SCRIPT_MALAYALAM,  HB_SCRIPT_SINHALA,  HB_SCRIPT_THAI,     HB_SCRIPT_LAO,
        HB_SCRIPT_TIBETAN,    HB_SCRIPT_MYANMAR,  HB_SCRIPT_KHMER,    HB_SCRIPT_MONGOLIAN,
        HB_SCRIPT_BALINESE,   HB_SCRIPT_JAVANESE, HB_SCRIPT_TAI_THAM, HB_SCRIPT_SUNDANESE};
    for (size_t i = 0; i < VNI_COUNT_OF(scripts); i++) {
        if (script == scripts[i]) return true;
    }
    return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL;
}

typedef struct candidate {
    vni_character *character;
    uint32_t glyph;
    hb_script_t script;
    uint64_t kerning[2]; // the hashes of its pairs as the first, and as the second
    bool leads[2];       // it is the first of its class
} candidate;

typedef struct kerner {
    const vni_font_reader *reader;
    hb_font_t *font;
    hb_buffer_t *buffer;
    VNI_ARRAY(candidate) candidates;
    int16_t *amounts; // a row for each candidate, and in it a column for each
} kerner;

// Without substitutions a character keeps its own glyph, as it does in the game.
static hb_blob_t *table_but_substitutions(hb_face_t *self, hb_tag_t tag, void *face) {
    (void)self;
    bool substitutes = tag == HB_OT_TAG_GSUB || tag == HB_TAG('m', 'o', 'r', 'x') ||
                       tag == HB_TAG('m', 'o', 'r', 't');
    return substitutes ? NULL : hb_face_reference_table(face, tag);
}

static hb_bool_t glyph_in_guise(hb_font_t *font, void *data, hb_codepoint_t code,
                                hb_codepoint_t *glyph, void *user) {
    (void)font, (void)data, (void)user;
    *glyph = code - FIRST_GLYPH;
    return code >= FIRST_GLYPH;
}

static hb_position_t no_advance(hb_font_t *font, void *data, hb_codepoint_t glyph, void *user) {
    (void)font, (void)data, (void)glyph, (void)user;
    return 0;
}

// A font whose positions are nothing but its kerning.
static hb_font_t *kerning_font(hb_face_t *whole) {
    hb_face_t *face = hb_face_create_for_tables(table_but_substitutions, whole, NULL);
    hb_font_t *font = hb_font_create(face);
    hb_font_funcs_t *functions = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(functions, glyph_in_guise, NULL, NULL);
    hb_font_funcs_set_glyph_h_advance_func(functions, no_advance, NULL, NULL);
    hb_font_set_funcs(font, functions, NULL, NULL);
    hb_font_funcs_destroy(functions);
    hb_face_destroy(face);
    return font;
}

// HarfBuzz cannot list the glyphs of the older tables. The usual kind has them among its 16-bit
// numbers, and a glyph too many only costs time. False for Apple's kinds, which may kern any.
static bool collect_older_glyphs(hb_face_t *face, hb_set_t *glyphs) {
    enum { VERSION = 1, FIRST_FORMAT = 8 }; // their offsets
    hb_blob_t *kern = hb_face_reference_table(face, HB_TAG('k', 'e', 'r', 'n'));
    hb_blob_t *kerx = hb_face_reference_table(face, HB_TAG('k', 'e', 'r', 'x'));
    unsigned size;
    const uint8_t *bytes = (const uint8_t *)hb_blob_get_data(kern, &size);
    for (unsigned at = 0; at + 1 < size; at += 2)
        hb_set_add(glyphs, (hb_codepoint_t)(bytes[at] << 8 | bytes[at + 1]));
    bool listed = !hb_blob_get_length(kerx) &&
                  (size <= FIRST_FORMAT || (bytes[VERSION] == 0 && bytes[FIRST_FORMAT] == 0));
    hb_blob_destroy(kern);
    hb_blob_destroy(kerx);
    return listed;
}

static void collect_kerned_glyphs(hb_face_t *face, hb_set_t *glyphs) {
    static const hb_tag_t features[] = {HB_TAG('k', 'e', 'r', 'n'), HB_TAG('d', 'i', 's', 't'), 0};
    hb_set_t *lookups = hb_set_create();
    hb_ot_layout_collect_lookups(face, HB_OT_TAG_GPOS, NULL, NULL, features, lookups);
    for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID; hb_set_next(lookups, &lookup);) {
        hb_ot_layout_lookup_collect_glyphs(face, HB_OT_TAG_GPOS, lookup, glyphs, glyphs, glyphs,
                                           NULL);
    }
    hb_set_destroy(lookups);
}

// Japanese mixes its three scripts within a word, and they need no shaper of their own.
static hb_script_t run_of(hb_script_t script) {
    if (script == HB_SCRIPT_KATAKANA || script == HB_SCRIPT_HAN) return HB_SCRIPT_HIRAGANA;
    return script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_COMMON : script;
}

// The scene's own characters come first, in case there are too many.
static bool choose_candidates(kerner *k) {
    const vni_font_reader *reader = k->reader;
    vni_importer *im = reader->im;
    hb_set_t *kerned = hb_set_create();
    collect_kerned_glyphs(reader->face, kerned);
    bool unlisted = hb_set_is_empty(kerned) && !collect_older_glyphs(reader->face, kerned);
    uint32_t first_left_out = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < reader->count && !first_left_out; i++) {
            candidate c = {&reader->characters[i], reader->glyphs[i]};
            uint32_t code = c.character->code;
            hb_script_t script = vni_script_of(code);
            bool may_kern = unlisted ? script != HB_SCRIPT_HAN && script != HB_SCRIPT_HANGUL
                                     : hb_set_has(kerned, c.glyph);
            if (!may_kern || script == HB_SCRIPT_INHERITED || vni_needs_shaping(script) ||
                vni_in_repertoire(im->desc->repertoire, code) == pass)
                continue;
            c.script = run_of(script);
            if (k->candidates.count == MAX_KERNED) first_left_out = code;
            if (!first_left_out) (void)VNI_SCRATCH_PUSH(im, &k->candidates, c);
        }
    }
    hb_set_destroy(kerned);
    if (first_left_out) {
        vni_warning(im->desc->log, reader->location,
                    "only %d of its characters are kerned, the scene's first, and not those from "
                    "U+%04X on; `font_subset` keeps fewer",
                    MAX_KERNED, first_left_out);
    }
    return !im->result;
}

// A text is set in runs of one script, which digits and punctuation join.
static hb_script_t script_of_pair(const candidate *a, const candidate *b) {
    if (a->script == HB_SCRIPT_COMMON)
        return b->script == HB_SCRIPT_COMMON ? HB_SCRIPT_LATIN : b->script;
    return b->script == a->script || b->script == HB_SCRIPT_COMMON ? a->script : HB_SCRIPT_INVALID;
}

// Measures those of a candidate's pairs that are set in `script`.
static bool measure(kerner *k, uint32_t first, hb_script_t script) {
    static const hb_feature_t features[] = {{HB_TAG('m', 'a', 'r', 'k'), 0, 0, UINT32_MAX},
                                            {HB_TAG('m', 'k', 'm', 'k'), 0, 0, UINT32_MAX},
                                            {HB_TAG('c', 'u', 'r', 's'), 0, 0, UINT32_MAX}};
    const candidate *all = k->candidates.items;
    hb_buffer_clear_contents(k->buffer);
    hb_buffer_set_content_type(k->buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
    hb_buffer_set_direction(k->buffer, HB_DIRECTION_LTR);
    hb_buffer_set_script(k->buffer, script);
    for (uint32_t second = 0; second < k->candidates.count; second++) {
        if (script_of_pair(&all[first], &all[second]) != script) continue;
        hb_buffer_add(k->buffer, FIRST_GLYPH + all[first].glyph, second);
        hb_buffer_add(k->buffer, FIRST_GLYPH + all[second].glyph, second);
        hb_buffer_add(k->buffer, FIRST_GLYPH + NO_GLYPH, second);
    }
    hb_shape(k->font, k->buffer, features, VNI_COUNT_OF(features));
    if (!hb_buffer_allocation_successful(k->buffer)) return vni_import_memory_error(k->reader->im);
    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(k->buffer, &count);
    const hb_glyph_position_t *at = hb_buffer_get_glyph_positions(k->buffer, NULL);
    for (unsigned i = 0; i + 2 < count; i += 3) {
        k->amounts[first * k->candidates.count + glyphs[i].cluster] =
            (int16_t)(at[i].x_advance - at[i].x_offset + at[i + 1].x_offset);
    }
    return true;
}

static bool measure_all(kerner *k) {
    const candidate *all = k->candidates.items;
    uint32_t count = k->candidates.count;
    k->amounts = vni_scratch_alloc(k->reader->im, (size_t)count * count, sizeof *k->amounts);
    hb_set_t *scripts = hb_set_create();
    hb_set_add(scripts, HB_SCRIPT_LATIN);
    for (uint32_t i = 0; i < count; i++) hb_set_add(scripts, all[i].script);
    hb_set_del(scripts, HB_SCRIPT_COMMON);
    bool measured = k->amounts != NULL;
    for (hb_codepoint_t script = HB_SET_VALUE_INVALID; hb_set_next(scripts, &script);) {
        for (uint32_t i = 0; measured && i < count; i++) {
            if (all[i].script == script || all[i].script == HB_SCRIPT_COMMON)
                measured = measure(k, i, (hb_script_t)script);
        }
    }
    hb_set_destroy(scripts);
    return measured;
}

// Numbers the classes of one side from 1, in the order of their leaders.
static bool classify(kerner *k, int side) {
    const vn_allocator *allocator = &k->reader->im->scratch.allocator;
    vni_map classes = {0};
    bool done = true;
    for (uint32_t i = 0; done && i < k->candidates.count; i++) {
        candidate *c = &k->candidates.items[i];
        if (!c->kerning[side]) continue;
        c->leads[side] = vni_map_get(&classes, c->kerning[side]) == VNI_MISSING;
        if (c->leads[side])
            done = vni_map_put(&classes, allocator, c->kerning[side], classes.count + 1);
        *(side ? &c->character->second_class : &c->character->first_class) =
            vni_map_get(&classes, c->kerning[side]);
    }
    vni_map_free(&classes, allocator);
    return done || vni_import_memory_error(k->reader->im);
}

static bool list_pairs(kerner *k, vni_font *font) {
    vni_importer *im = k->reader->im;
    candidate *all = k->candidates.items;
    uint32_t count = k->candidates.count;
    for (uint32_t a = 0; a < count; a++) {
        for (uint32_t b = 0; b < count; b++) {
            uint32_t amount = (uint16_t)k->amounts[a * count + b];
            if (!amount) continue;
            all[a].kerning[0] = vni_hash_word(all[a].kerning[0], b << 16 | amount);
            all[b].kerning[1] = vni_hash_word(all[b].kerning[1], a << 16 | amount);
        }
    }
    if (!classify(k, 0) || !classify(k, 1)) return false;
    VNI_ARRAY(vni_kerned_pair) pairs = {0};
    for (uint32_t a = 0; a < count; a++) {
        for (uint32_t b = 0; all[a].leads[0] && b < count; b++) {
            vni_kerned_pair pair = {all[a].character->first_class, all[b].character->second_class,
                                    k->amounts[a * count + b] * (int32_t)k->reader->scale};
            if (all[b].leads[1] && pair.amount && !VNI_SCRATCH_PUSH(im, &pairs, pair)) return false;
        }
    }
    font->pair_count = pairs.count;
    font->pairs = vni_import_copy(im, pairs.items, pairs.count, sizeof *pairs.items);
    return !im->result;
}

bool vni_read_kerning(const vni_font_reader *reader, vni_font *font) {
    kerner k = {reader, kerning_font(reader->face), hb_buffer_create()};
    bool read = choose_candidates(&k) && measure_all(&k) && list_pairs(&k, font);
    hb_buffer_destroy(k.buffer);
    hb_font_destroy(k.font);
    return read;
}
