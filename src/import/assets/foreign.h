// Names the formats that people may well try and that are not read, for the error that refuses one.
// Each is asked only of a file that is in no supported format, and gives NULL if it cannot tell.
#ifndef VNI_FOREIGN_H
#define VNI_FOREIGN_H

#include "import/assets/tree/tree.h"

const char *vni_foreign_binary(const vni_file_data *data);
const char *vni_foreign_text(const vni_file_data *data); // of UTF-8
const char *vni_foreign_tree(const vni_tree *root);

#endif
