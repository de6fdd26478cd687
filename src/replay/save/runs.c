// Each piece starts with a varint, twice its length plus one for a run. A run then has its step,
// zigzagged; any other piece has its words as they are.
#include "replay/save/runs.h"

enum { MIN_RUN = 2, MAX_PIECE = 2 * VNI_MAX_WORDS_A_BYTE };

// Walks down each column in turn.
typedef struct walk {
    uint32_t row, column, rows, columns;
} walk;

static size_t next(walk *at) {
    size_t index = (size_t)at->row * at->columns + at->column;
    if (++at->row == at->rows) {
        at->row = 0;
        at->column++;
    }
    return index;
}

static bool more(const walk *at) { return at->rows && at->column < at->columns; }

static uint32_t run_length(walk at, const uint32_t *words, uint32_t last, uint32_t most) {
    uint32_t first = words[next(&at)];
    uint32_t step = first - last;
    uint32_t length = 1;
    while (length < most && more(&at) && words[next(&at)] == first + length * step) length++;
    return length;
}

static uint32_t literal_length(walk at, const uint32_t *words) {
    uint32_t length = 0;
    for (uint32_t last = 0; length < MAX_PIECE && more(&at); length++) {
        if (length && run_length(at, words, last, MIN_RUN) == MIN_RUN) break;
        last = words[next(&at)];
    }
    return length;
}

void vni_put_runs(vni_writer *writer, const uint32_t *words, uint32_t rows, uint32_t columns) {
    uint32_t last = 0;
    for (walk at = {0, 0, rows, columns}; more(&at);) {
        uint32_t length = run_length(at, words, last, MAX_PIECE);
        bool is_run = length >= MIN_RUN;
        if (!is_run) length = literal_length(at, words);
        vni_put_varint(writer, length * 2 + is_run);
        for (uint32_t i = 0; i < length; i++) {
            uint32_t word = words[next(&at)];
            uint32_t step = word - last;
            if (!is_run) vni_put_u32(writer, word);
            if (is_run && i == 0) vni_put_varint(writer, vni_zigzag(step));
            last = word;
        }
    }
}

void vni_take_runs(vni_reader *reader, uint32_t *words, uint32_t rows, uint32_t columns) {
    uint32_t last = 0;
    for (walk at = {0, 0, rows, columns}; more(&at) && !reader->failed;) {
        uint64_t head = vni_take_varint(reader);
        bool is_run = head & 1;
        uint32_t step = is_run ? vni_unzigzag((uint32_t)vni_take_varint(reader)) : 0;
        uint64_t length = head >> 1;
        reader->failed |= length == 0 || length > MAX_PIECE;
        for (; length && more(&at) && !reader->failed; length--) {
            last = is_run ? last + step : vni_take_u32(reader);
            words[next(&at)] = last;
        }
        reader->failed |= length > 0;
    }
}
