#include "harness/stage.h"

void run_crowd(Bench *bench) { (void)bench; }
