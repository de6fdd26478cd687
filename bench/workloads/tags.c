#include "harness/stage.h"

void run_tags(Bench *bench) { (void)bench; }
