#ifndef DRIVER_SCENES_H
#define DRIVER_SCENES_H

#include "driver/run.h"

// Reads scene/NAME.yaml. False, with the cause on standard error, if it cannot.
bool read_scene(scene *s, const char *name);
void free_scene(scene *s);

#endif
