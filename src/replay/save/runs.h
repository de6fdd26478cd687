// A table of words, stored column by column, in which a run that is constant or counts evenly
// takes a few bytes. So a save is as sparing as the store: an entity pays for what sets it apart.
#ifndef VNI_RUNS_H
#define VNI_RUNS_H

#include "base/bytes.h"

// No byte stands for more words than this, which bounds the memory that a file can ask for.
enum { VNI_MAX_WORDS_A_BYTE = 512 };

void vni_put_runs(vni_writer *writer, const uint32_t *words, uint32_t rows, uint32_t columns);
void vni_take_runs(vni_reader *reader, uint32_t *words, uint32_t rows, uint32_t columns);

#endif
