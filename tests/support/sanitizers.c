// Linked into every program of a sanitizer build, so that only our own leaks are reported.
#include <dlfcn.h>

// Mesa keeps memory in its globals, which would look leaked once it was unloaded.
int dlclose(void *handle) {
    (void)handle;
    return 0;
}

const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) { return "leak:libdbus\n"; }

const char *__lsan_default_options(void);
const char *__lsan_default_options(void) { return "print_suppressions=0"; }

// The runtime guesses where a loaded library's thread-local storage lies. Now and then it guesses
// wrong, and the leak check crashes.
const char *__asan_default_options(void);
const char *__asan_default_options(void) { return "intercept_tls_get_addr=0"; }
