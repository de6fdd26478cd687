#include "harness/stage.h"

void run_seekers(Bench *bench) { (void)bench; }
