// The containers of sound files. libsndfile plays what it can of a damaged one without an error.
#ifndef VNI_SOUND_CONTAINER_H
#define VNI_SOUND_CONTAINER_H

#include "import/assets/importer.h"

typedef enum vni_container { VNI_NO_SOUND, VNI_WAV, VNI_OGG, VNI_FLAC, VNI_MP3 } vni_container;

// Of a file without its ID3 tags.
vni_container vni_container_of(const vni_file_data *data);

// What is wrong with it, such as "cut short", or NULL.
const char *vni_container_error(const vni_file_data *data);

// The size of an Ogg file without whatever follows its pages, such as a tag.
uint32_t vni_size_of_pages(const vni_file_data *data);
// Whether another stream starts after the first has ended.
bool vni_is_chained(const vni_file_data *data);

#endif
