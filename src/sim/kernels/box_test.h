// What compilers will not make from plain C: many comparisons into one word of bits.
#ifndef VNI_BOX_TEST_H
#define VNI_BOX_TEST_H

#include <stdint.h>
#include <string.h>

#if defined(__SSE2__) && !defined(VNI_PLAIN_KERNELS)
#include <immintrin.h>
#endif

// A bit for each of sixteen points that lies in a box. Each word holds x and y in 16 bits each, and
// both wrap, so `point - corner <= size` tests the two sides of an axis at once.
static inline uint32_t points_in_box(const uint32_t *points, uint32_t corner, uint32_t size) {
    uint32_t found = 0;
#if defined(__AVX512BW__) && !defined(VNI_PLAIN_KERNELS)
    __m512i offset = _mm512_sub_epi16(_mm512_loadu_si512(points), _mm512_set1_epi32((int)corner));
    __m512i excess = _mm512_subs_epu16(offset, _mm512_set1_epi32((int)size));
    found = _mm512_testn_epi32_mask(excess, excess);
#elif defined(__AVX2__) && !defined(VNI_PLAIN_KERNELS)
    for (int i = 0; i < 2; i++) {
        __m256i offset = _mm256_sub_epi16(_mm256_loadu_si256((const __m256i *)points + i),
                                          _mm256_set1_epi32((int)corner));
        __m256i excess = _mm256_subs_epu16(offset, _mm256_set1_epi32((int)size));
        __m256i inside = _mm256_cmpeq_epi32(excess, _mm256_setzero_si256());
        found |= (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(inside)) << 8 * i;
    }
#elif defined(__SSE2__) && !defined(VNI_PLAIN_KERNELS)
    __m128i inside[4];
    for (int i = 0; i < 4; i++) {
        __m128i offset = _mm_sub_epi16(_mm_loadu_si128((const __m128i *)points + i),
                                       _mm_set1_epi32((int)corner));
        __m128i excess = _mm_subs_epu16(offset, _mm_set1_epi32((int)size));
        inside[i] = _mm_cmpeq_epi32(excess, _mm_setzero_si128());
    }
    found = (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(_mm_packs_epi32(inside[0], inside[1]),
                                                        _mm_packs_epi32(inside[2], inside[3])));
#else
    static const uint32_t bits[] = {1,   2,   4,    8,    16,   32,   64,    128,
                                    256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    for (int i = 0; i < 16; i++) {
        int32_t x = (int32_t)((points[i] - corner) & 0xffff);
        int32_t y = (int32_t)((points[i] - (corner & 0xffff0000)) >> 16);
        found |=
            bits[i] & -(uint32_t)((x <= (int32_t)(size & 0xffff)) & (y <= (int32_t)(size >> 16)));
    }
#endif
    return found;
}

// Packs 64 bytes that are each 0 or 1.
static inline uint64_t bits_of_flags(const uint8_t *flags) {
    uint64_t bits = 0;
    for (size_t i = 0; i < 64; i += 8) {
        uint64_t eight;
        memcpy(&eight, flags + i, sizeof eight);
        bits |= eight * 0x0102040810204080u >> 56 << i; // the product gathers them in its top byte
    }
    return bits;
}

#endif
