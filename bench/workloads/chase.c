#include "harness/stage.h"

void run_chase(Bench *bench) { (void)bench; }
