// FLAC and MP3, and what a sound file has that is not played.
#include "fixture.h"

#include "audio/sound_files.h"

enum {
    FLAC = SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
    MP3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III,
    FRAMES = 20001,
};

static vni_file_data written(fixture *fx, sound_file desc) {
    vni_file_data data = {SCRATCH "sound"};
    write_sound(data.file, desc);
    data.bytes = bytes_of(fx, data.file, &data.size);
    return data;
}

static vni_sound sound_of(fixture *fx, vni_file_data data) {
    if (import_bytes(fx, "a", data.bytes, data.size)) fail_msg("%s", fx->messages);
    return fx->asset.sound;
}

// With a tag of 256 bytes, and more padding than that admits to.
static vni_file_data tagged(fixture *fx, vni_file_data data, const char *text) {
    enum { SIZE = 300 };
    char *bytes = vni_arena_alloc(&fx->arena, SIZE + data.size, 1);
    memcpy(bytes, (char[]){'I', 'D', '3', 3, 0, 0, 0, 0, 2, 0}, 10);
    memcpy(bytes + 10, text, strlen(text) + 1);
    memcpy(bytes + SIZE, data.bytes, data.size);
    return (vni_file_data){data.file, bytes, SIZE + data.size};
}

// The mean difference of their samples.
static double difference(vni_sound a, vni_sound b) {
    assert_true(a.rate == b.rate && a.channels == b.channels);
    assert_int_equal(a.frame_count, b.frame_count);
    double sum = 0;
    for (uint32_t i = 0; i < a.frame_count * a.channels; i++)
        sum += abs(a.samples[i] - b.samples[i]);
    return sum / (a.frame_count * a.channels);
}

TEST(flac_and_mp3_have_the_length_and_the_samples_of_the_wav) {
    fixture *fx = *state;
    const int rates[] = {44100, 22050, 8000}; // one of each version of MPEG
    for (int i = 0; i < 3; i++) {
        sound_file desc = {WAV, rates[i], 1 + i % 2, FRAMES};
        vni_sound wav = sound_of(fx, written(fx, desc));
        for (int lossy = 0; lossy < 2; lossy++) {
            desc.format = lossy ? MP3 : FLAC;
            vni_file_data data = written(fx, desc);
            vni_sound bare = sound_of(fx, data);
            // Shifted by one frame, the tone would differ by 190 or more.
            assert_true(difference(wav, bare) < (lossy ? 120 : 1));
            assert_true(difference(bare, sound_of(fx, tagged(fx, data, "TIT2"))) == 0);
            assert_string_equal(fx->messages, "");
            assert_int_equal(import_bytes(fx, "a", data.bytes, data.size * 3 / 4), VN_ERROR_DATA);
            assert_contains(fx->messages, "cut short");
        }
    }
}

TEST(a_file_that_does_not_state_its_length_is_read_to_its_end) {
    fixture *fx = *state;
    vni_file_data flac = written(fx, (sound_file){FLAC, 44100, 2, FRAMES});
    memset(flac.bytes + 22, 0, 4);
    assert_int_equal(sound_of(fx, flac).frame_count, FRAMES);

    // The first frame holds only the length. Those after it have several bitrates.
    vni_file_data mp3 = written(fx, (sound_file){MP3, 44100, 1, FRAMES});
    do mp3 = (vni_file_data){mp3.file, mp3.bytes + 1, mp3.size - 1};
    while (!vni_has_magic(&mp3, 0, "\xff\xfb"));
    assert_in_range(sound_of(fx, mp3).frame_count, FRAMES + 576, FRAMES + 3 * 1152);
}

TEST(flac_has_loop_points_as_ogg_does) {
    fixture *fx = *state;
    sound_file desc = {FLAC, 8000, 1, FRAMES, {"LOOPSTART=9000", "loop_end=0:02.5"}};
    vni_sound sound = sound_of(fx, written(fx, desc));
    assert_true(sound.loop_from == 9000 && sound.loop_to == 20000);
    desc.comments[1] = "LOOPLENGTH=100";
    assert_int_equal(sound_of(fx, tagged(fx, written(fx, desc), "")).loop_to, 9100);
    desc.comments[1] = "LOOPLENGTH=long";
    assert_int_equal(sound_of(fx, written(fx, desc)).loop_to, 0);
    assert_contains(fx->messages, "LOOPLENGTH must be");
}

TEST(what_is_not_played_is_warned_of) {
    fixture *fx = *state;
    sound_of(fx, tagged(fx, written(fx, (sound_file){MP3, 8000, 1, 2000}), "TXXX LOOPSTART"));
    assert_contains(fx->messages, "the loop in its ID3 tag is ignored");

    vni_file_data wav = written(fx, (sound_file){WAV, 8000, 1, 99, .loop_start = 1, .loop_end = 9});
    sound_of(fx, wav);
    assert_string_equal(fx->messages, "");
    assert_true(vni_has_magic(&wav, 36, "smpl"));
    wav.bytes[36 + 48] = 1; // back and forth
    sound_of(fx, wav);
    assert_contains(fx->messages, "always forwards");

    vni_file_data ogg = written(fx, (sound_file){VORBIS, 8000, 1, 2000});
    write_bytes(ogg.file, "ab", ogg.bytes, ogg.size);
    load(fx, ogg.file);
    assert_contains(fx->messages, "only the first of its chained streams");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(flac_and_mp3_have_the_length_and_the_samples_of_the_wav),
        CASE(a_file_that_does_not_state_its_length_is_read_to_its_end),
        CASE(flac_has_loop_points_as_ogg_does),
        CASE(what_is_not_played_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
