#include <vernier/import.h>
