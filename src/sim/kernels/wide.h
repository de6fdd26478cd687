// Vectors as wide as the instruction set, for the loops that compilers will not make from plain C:
// those that turn records into columns, or comparisons into bits. Arithmetic is C's own.
#ifndef VNI_WIDE_H
#define VNI_WIDE_H

#include <stdint.h>
#include <string.h>

#if defined(VNI_PLAIN_KERNELS)
#define WIDTH 1
#elif defined(__AVX2__)
#define WIDTH 8
#include <immintrin.h>
#elif defined(__SSE2__)
#define WIDTH 4
#define WIDE_SSE
#include <emmintrin.h>
#else
#define WIDTH 4
#endif

// A comparison gives `ints` that are -1 where it holds, and 0 elsewhere.
typedef float floats __attribute__((vector_size(4 * WIDTH)));
typedef int32_t ints __attribute__((vector_size(4 * WIDTH)));

// A caller's constant arguments must fold away, so that each case has a loop of its own.
#define WIDE __attribute__((always_inline)) static inline

WIDE floats wide_load(const float *from) {
    floats value;
    memcpy(&value, from, sizeof value);
    return value;
}

WIDE void wide_store(float *to, floats value) { memcpy(to, &value, sizeof value); }

WIDE floats wide_of(float value) { return value - (floats){0}; }
WIDE floats wide_if(ints mask, floats value) { return (floats)((ints)value & mask); }
WIDE floats wide_abs(floats value) { return (floats)((ints)value & INT32_MAX); }
WIDE floats wide_floats(ints value) { return __builtin_convertvector(value, floats); }
WIDE ints wide_ints(floats value) { return __builtin_convertvector(value, ints); }

WIDE floats wide_select(ints mask, floats first, floats second) {
    return (floats)(((ints)first & mask) | ((ints)second & ~mask));
}

#if WIDTH == 8
WIDE floats wide_min(floats a, floats b) { return _mm256_min_ps(a, b); }
WIDE floats wide_max(floats a, floats b) { return _mm256_max_ps(a, b); }
WIDE floats wide_sqrt(floats value) { return _mm256_sqrt_ps(value); }
WIDE uint32_t wide_bits(ints mask) { return (uint32_t)_mm256_movemask_ps((floats)mask); }
#elif defined(WIDE_SSE)
WIDE floats wide_min(floats a, floats b) { return _mm_min_ps(a, b); }
WIDE floats wide_max(floats a, floats b) { return _mm_max_ps(a, b); }
WIDE floats wide_sqrt(floats value) { return _mm_sqrt_ps(value); }
WIDE uint32_t wide_bits(ints mask) { return (uint32_t)_mm_movemask_ps((floats)mask); }
#else
WIDE floats wide_min(floats a, floats b) { return wide_select(a < b, a, b); }
WIDE floats wide_max(floats a, floats b) { return wide_select(a > b, a, b); }

WIDE floats wide_sqrt(floats value) {
    for (int i = 0; i < WIDTH; i++) value[i] = __builtin_sqrtf(value[i]);
    return value;
}

WIDE uint32_t wide_bits(ints mask) {
    uint32_t bits = 0;
    for (int i = 0; i < WIDTH; i++) bits |= (uint32_t)mask[i] & 1U << i;
    return bits;
}
#endif

// Four columns, or as many records of four numbers as a vector is wide.
typedef struct quads {
    floats of[4];
} quads;

#if WIDTH == 8
// Transposes the low halves as one matrix, and the high halves as another.
WIDE quads wide_transposed(quads in) {
    floats a = _mm256_unpacklo_ps(in.of[0], in.of[1]), b = _mm256_unpackhi_ps(in.of[0], in.of[1]);
    floats c = _mm256_unpacklo_ps(in.of[2], in.of[3]), d = _mm256_unpackhi_ps(in.of[2], in.of[3]);
    return (quads){{_mm256_shuffle_ps(a, c, 0x44), _mm256_shuffle_ps(a, c, 0xee),
                    _mm256_shuffle_ps(b, d, 0x44), _mm256_shuffle_ps(b, d, 0xee)}};
}
#elif defined(WIDE_SSE)
WIDE quads wide_transposed(quads in) {
    _MM_TRANSPOSE4_PS(in.of[0], in.of[1], in.of[2], in.of[3]);
    return in;
}
#endif

// As `indices`, for records that follow each other.
static const uint32_t in_turn[] = {0, 1, 2, 3, 4, 5, 6, 7};

// The columns of the records that `indices` pick. Records are `stride` numbers apart.
WIDE quads wide_gather(const void *records, size_t stride, const uint32_t *indices) {
    const float *numbers = records;
    quads out;
#if WIDTH == 8
    for (int i = 0; i < 4; i++) {
        out.of[i] =
            _mm256_loadu2_m128(numbers + indices[i + 4] * stride, numbers + indices[i] * stride);
    }
    return wide_transposed(out);
#elif defined(WIDE_SSE)
    for (int i = 0; i < 4; i++) out.of[i] = wide_load(numbers + indices[i] * stride);
    return wide_transposed(out);
#else
    for (size_t i = 0; i < WIDTH; i++) {
        for (size_t j = 0; j < 4; j++) out.of[j][i] = numbers[indices[i] * stride + j];
    }
    return out;
#endif
}

// Stores columns as the records that `indices` pick.
WIDE void wide_scatter(void *records, size_t stride, const uint32_t *indices, quads columns) {
    float *numbers = records;
#if WIDTH == 8
    columns = wide_transposed(columns);
    for (size_t i = 0; i < 4; i++) {
        _mm256_storeu2_m128(numbers + indices[i + 4] * stride, numbers + indices[i] * stride,
                            columns.of[i]);
    }
#elif defined(WIDE_SSE)
    columns = wide_transposed(columns);
    for (size_t i = 0; i < 4; i++) _mm_storeu_ps(numbers + indices[i] * stride, columns.of[i]);
#else
    for (size_t i = 0; i < WIDTH; i++) {
        for (size_t j = 0; j < 4; j++) numbers[indices[i] * stride + j] = columns.of[j][i];
    }
#endif
}

#endif
