// Invariants are checked in debug and sanitizer builds. Input is never asserted: it gets an error.
#ifndef VNI_ASSERT_H
#define VNI_ASSERT_H

#include <assert.h>

#ifdef NDEBUG
// Still compiled, so that an assertion cannot go stale or leave a variable unused.
#define VNI_ASSERT(condition) ((void)(0 && (condition)))
#else
#define VNI_ASSERT(condition) assert(condition)
#endif

#endif
