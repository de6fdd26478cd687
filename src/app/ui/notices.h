// Messages for a player who sees no terminal. Each goes to standard error as well.
#ifndef VNI_NOTICES_H
#define VNI_NOTICES_H

#include "app/ui/ui.h"

enum { VNI_NOTICE_SIZE = 512, VNI_PROBLEMS_SHOWN = 6 };

// Zeroed notices are empty.
typedef struct vni_notices {
    // A toast fades by itself.
    char toast[VNI_NOTICE_SIZE];
    bool toast_is_bad;
    double toast_seconds_left;
    // Problems are the errors of a failed reload, and stay until one succeeds.
    char problems[VNI_PROBLEMS_SHOWN][VNI_NOTICE_SIZE];
    int problem_count;
} vni_notices;

// A log that shows each message as a toast.
vn_log vni_toast_log(vni_notices *notices);
// A log that adds each error to the problems.
vn_log vni_problem_log(vni_notices *notices);

// Shows a toast that is not an error. It does not go to standard error.
void vni_toast(vni_notices *notices, const char *format, ...) VN_PRINTF(2);

void vni_notices_draw(const vni_notices *notices, const vni_ui *ui);

#endif
