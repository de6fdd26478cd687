// What every other header shares: results, messages, memory and names.
//
// A function that can fail returns a vn_result, or NULL or VN_NONE in place of what it makes.
// Any details go to a vn_log. The library never exits.
#ifndef VERNIER_BASE_H
#define VERNIER_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Declares a function of the library, with C linkage.
#ifdef __cplusplus
#define VN_API extern "C"
#else
#define VN_API extern
#endif

/// Lets the compiler check a function whose argument number `format_at` is a printf format.
#if defined(__GNUC__) && !defined(_WIN32)
#define VN_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define VN_PRINTF(format_at)
#endif

/// The library's version, as "major.minor.patch".
#define VN_VERSION "1.0.0"

/// The outcome of a call: VN_OK, or the kind of error.
typedef enum vn_result {
    VN_OK,
    VN_ERROR_MEMORY,   // the allocator refused
    VN_ERROR_DEAD,     // the entity is not alive
    VN_ERROR_ARGUMENT, // out of range, not finite, or an unknown name or type
    VN_ERROR_LIMIT,    // past one of the documented limits
    VN_ERROR_BUSY,     // not allowed while a tick runs
    VN_ERROR_FILE,     // a file could not be read or written
    VN_ERROR_DATA,     // damaged or wrong content, or that of another game or a newer version
} vn_result;

/// Returns a few words that describe a result, such as "out of memory". The string is static.
VN_API const char *vn_result_text(vn_result result);

/// One error or warning. Its strings last only for the call that hands it over.
typedef struct vn_message {
    const char *file; // NULL where no file is at fault
    int line, column; // from 1; 0 where unknown
    const char *text;
    bool warning;
} vn_message;

/// Where messages go. A zeroed log, or a NULL pointer to one, prints to standard error.
typedef struct vn_log {
    void (*write)(void *user, const vn_message *message);
    void *user;
} vn_log;

/// Where memory comes from. A zeroed allocator uses the C library's.
typedef struct vn_allocator {
    /// Works like realloc, and frees when `size` is 0. Only the calling thread uses it.
    void *(*resize)(void *user, void *memory, size_t size);
    void *user;
} vn_allocator;

/// A 32-bit hash of a string, the same on every machine. Components hold names, not strings.
typedef uint32_t vn_name;

/// Hashes a string into a name. NULL and "" give 0, which means no name.
VN_API vn_name vn_name_of(const char *text);

/// A handle to an entity. It stays harmless after the entity's death, and is never given out again.
typedef uint64_t vn_entity;

/// The null handle, which no entity has.
#define VN_NONE ((vn_entity)0)

/// Red, green, blue and opacity, written 0xRRGGBBAA.
typedef uint32_t vn_color;

/// Returns a colour with its opacity multiplied by `share`, from 0 to 1. The result is never 0,
/// which a vn_pen takes for white.
static inline vn_color vn_fade(vn_color color, float share) {
    float opacity = (float)(color & 255) * (share > 0 ? (share < 1 ? share : 1) : 0);
    vn_color faded = (color & ~255u) | (vn_color)opacity;
    return faded ? faded : 0x100;
}

/// Everything that decides a game's future. See world.h.
typedef struct vn_world vn_world;

#endif
