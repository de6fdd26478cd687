#include "harness/stage.h"

void run_rewind(Bench *bench) { (void)bench; }
