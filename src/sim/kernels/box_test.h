// The one step that compilers will not make from plain C: sixteen comparisons into sixteen bits.
#ifndef VNI_BOX_TEST_H
#define VNI_BOX_TEST_H

#include <stdint.h>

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

#endif
