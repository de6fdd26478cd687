#include "harness/stage.h"

void run_horde(Bench *bench) { (void)bench; }
