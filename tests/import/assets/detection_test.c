// No file is taken for another format, and one that is not read is refused by its name.
#include "fixture.h"

typedef struct sample {
    const char *name, *bytes;
    size_t size, at;
} sample;
#define BYTES(literal) literal, sizeof(literal) - 1

TEST(binary_formats_are_refused_by_name) {
    static const sample samples[] = {
        {"WebP", BYTES("RIFF\x24\0\0\0WEBPVP8 ")},
        {"PSD", BYTES("8BPS\0\1")},
        {"DDS", BYTES("DDS |")},
        {"KTX", BYTES("\xabKTX 20\xbb\r\n\x1a\n")},
        {"TIFF", BYTES("MM\0*\0\0\0\x08")},
        {"AVIF", BYTES("\0\0\0 ftypavif")},
        {"cursor", BYTES("\0\0\2\0\1\0\x20\x20\0\0\0\0\0\0\xa8\x10\x08\0\x16")},
        {"WOFF font", BYTES("wOFF\0\1\0\0")},
        {"WOFF2", BYTES("wOF2OTTO")},
        {"BMFont", BYTES("BMF\3\1\x14\0\0\0\x20\0\xc0\0\x64\0\1")},
        {"FBX", BYTES("Kaydara FBX Binary  ")},
        {"Blender", BYTES("BLENDER-v300")},
        {"Blender", BYTES("\x28\xb5\x2f\xfd")},
        {"M4A", BYTES("\0\0\0 ftypM4A ")},
        {"AAC", BYTES("\xff\xf1\x50\x80")},
        {"AAC", BYTES("ID3\4\0\0\0\0\0\2ab\xff\xf1\x50\x80")},
        {"AIFF", BYTES("FORM\0\0\1\0AIFF")},
        {"MIDI", BYTES("MThd\0\0\0\6")},
        {"(XM)", BYTES("Extended Module: ")},
        {"(S3M)", BYTES("SCRM"), 44},
        {"(MOD)", BYTES("M.K."), 1080},
        {"holds FLAC", BYTES("OggS\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\x33\177FLAC")},
    };
    fixture *fx = *state;
    for (size_t i = 0; i < VNI_COUNT_OF(samples); i++) {
        char file[2048] = "";
        memcpy(file + samples[i].at, samples[i].bytes, samples[i].size);
        assert_int_equal(import_bytes(fx, "a", file, sizeof file), VN_ERROR_DATA);
        assert_contains(fx->messages, samples[i].name);
    }
    const unsigned char aseprite[256] = {'<', 0, 0, 0, 0xe0, 0xa5, [132] = 0xfa, 0xf1};
    assert_int_equal(import_bytes(fx, "a", aseprite, sizeof aseprite), VN_ERROR_DATA);
    assert_contains(fx->messages, "Aseprite's own file");
}

TEST(text_formats_are_refused_by_name) {
    static const char *const samples[][2] = {
        {"BMFont", "info face=\"Arial\" size=32\ncommon lineHeight=32\n"},
        {"BMFont", "<?xml version='1.0'?><font><info face='a'/><chars/></font>"},
        {"BMFont", "{\"pages\": [\"a.png\"], \"chars\": [{\"id\": 32}]}"},
        {"SVG", "<?xml version='1.0'?><svg xmlns='http://www.w3.org/2000/svg'/>"},
        {"FBX", "; FBX 7.4.0 project file\n"},
        {"COLLADA", "<COLLADA/>"},
        {"Ogmo", "{\"ogmoVersion\": \"3.4.0\", \"layers\": [{}]}"},
        {"MTL", "# Blender\nnewmtl a\n"},
        {"Git LFS", "version https://git-lfs.github.com/spec/v1\n"},
    };
    for (size_t i = 0; i < VNI_COUNT_OF(samples); i++)
        assert_refused(*state, "a", samples[i][1], samples[i][0]);
}

TEST(the_image_of_an_atlas_is_refused_by_name) {
    const char webp[] = "RIFF\x24\0\0\0WEBPVP8 ";
    assert_int_equal(vni_write_file(SCRATCH "a.webp", webp, sizeof webp, NULL), VN_OK);
    assert_refused(*state, SCRATCH "webp.xml",
                   "<TextureAtlas imagePath='a.webp'><SubTexture name='a' x='0' y='0' width='1' "
                   "height='1'/></TextureAtlas>",
                   "a.webp: this is a WebP image, not");
}

// Sizes, samples and comments can spell any signature that is not at the start.
TEST(a_signature_within_a_valid_file_means_nothing) {
    static char wav[8 + 0xa5e0] = "RIFF\xe0\xa5\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x40\x1f"
                                  "\0\0\1\0\x08\0data\xbc\xa5\0\0SCRM";
    memcpy(wav + 132, (unsigned char[]){0xfa, 0xf1}, 2);
    fixture *fx = *state;
    assert_int_equal(import_bytes(fx, "a", wav, sizeof wav), VN_OK);
    assert_int_equal(fx->asset.sound.frame_count, 0xa5bc);
    const unsigned char tga[50] = {
        [2] = 3, [12] = 32, [14] = 1, [16] = 8, [44] = 'S', 'C', 'R', 'M'};
    assert_int_equal(import_bytes(fx, "a", tga, sizeof tga), VN_OK);
    const char *obj = "#   ftypAIFF\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    assert_int_equal(load_text(fx, "a", obj)->kind, VNI_ASSET_MODEL);
}

TEST(indented_utf16_is_no_tga) {
    const char *text = "{\n        \"frames\": {\"a\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, "
                       "\"h\": 1}}}, \"meta\": {\"image\": \"ramp.png\"}}";
    char wide[512] = "";
    for (size_t i = 0; text[i]; i++) wide[2 * i] = text[i];
    fixture *fx = *state;
    assert_int_equal(import_bytes(fx, SAMPLES "atlas/a.json", wide, 2 * strlen(text)), VN_OK);
    assert_int_equal(fx->asset.kind, VNI_ASSET_SHEET);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(binary_formats_are_refused_by_name),
        CASE(text_formats_are_refused_by_name),
        CASE(the_image_of_an_atlas_is_refused_by_name),
        CASE(a_signature_within_a_valid_file_means_nothing),
        CASE(indented_utf16_is_no_tga),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
