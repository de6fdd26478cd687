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
