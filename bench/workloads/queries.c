#include "harness/stage.h"

void run_queries(Bench *bench) { (void)bench; }
