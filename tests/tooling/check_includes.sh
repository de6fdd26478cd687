#!/bin/sh
# The check of folder dependencies refuses what it should, and only that.
set -eu
check=$(dirname "$0")/../../scripts/check-includes
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT
mkdir "$tree/include" "$tree/src" "$tree/cli" "$tree/games" "$tree/examples"

# expect allowed|refused FILE HEADER
expect() {
    mkdir -p "$(dirname "$tree/$2")"
    printf '// A file.\n#include %s\n' "$3" >"$tree/$2"
    verdict=allowed
    "$check" "$tree" 2>"$tree/errors" || { grep -q "^$2:2: " "$tree/errors" && verdict=refused; }
    rm "$tree/$2"
    [ "$verdict" = "$1" ] || { echo "$3 in $2 was $verdict" >&2 && exit 1; }
}

expect allowed src/sim/tick.c '"base/memory.h"'
expect allowed src/sim/kernels/scalar.c '"sim/world.h"'
expect allowed src/import/scene/read.c '<yaml.h>'
expect allowed games/x/main.c '<vernier/vernier.h>'
expect refused src/base/log.c '"ecs/store.h"'
expect refused src/sim/kernels/scalar.c '"../../view/view.h"'
expect refused src/import/scene/read.c '<sim/world.h>'
expect refused src/backend/gl/draw.c '"sim/world.h"'
expect allowed src/view/view.c '"sim/inspect.h"'
expect refused src/view/view.c '"sim/world.h"'
expect refused src/sim/tick.c '<stb/stb_image.h>'
expect refused src/app/loop.c '<yaml.h>'
expect refused include/vernier/world.h '"base/memory.h"'
expect refused cli/main.c '"app/cli/options.h"'
expect refused games/x/main.c '"../../src/sim/world.h"'
