#include "harness/stage.h"

void run_sets(Bench *bench) { (void)bench; }
