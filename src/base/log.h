// Formats messages and hands them to a vn_log, which may be NULL.
#ifndef VNI_LOG_H
#define VNI_LOG_H

#include <vernier/base.h>

typedef struct vni_place {
    const char *file;
    int line, column;
} vni_place;

#define VNI_NOWHERE ((vni_place){NULL, 0, 0})
#define VNI_IN_FILE(path) ((vni_place){path, 0, 0})

void vni_error(const vn_log *log, vni_place place, const char *format, ...) VN_PRINTF(3);
void vni_warning(const vn_log *log, vni_place place, const char *format, ...) VN_PRINTF(3);

// Writes "file:line:column: text", without the parts that the message lacks.
void vni_message_format(const vn_message *message, char *line, size_t size);

#endif
