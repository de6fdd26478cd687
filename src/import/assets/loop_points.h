// Gives a sound, whose length is known, the loop that its file names.
#ifndef VNI_LOOP_POINTS_H
#define VNI_LOOP_POINTS_H

#include "import/assets/importer.h"

#include <sndfile.h>

// From the first loop of the `smpl` chunk.
void vni_read_wav_loop(vni_importer *im, const vni_file_data *data, SNDFILE *file,
                       vni_sound *sound);

// From the comments LOOPSTART, and LOOPLENGTH or LOOPEND.
void vni_read_ogg_loop(vni_importer *im, const vni_file_data *data, vni_sound *sound);
void vni_read_flac_loop(vni_importer *im, const vni_file_data *data, vni_sound *sound);

// Taggers put the same words into ID3, but decoders disagree on where an MP3's frame 0 is.
void vni_warn_of_id3_loop(vni_importer *im, const vni_file_data *tags);

#endif
