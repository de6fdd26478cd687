#!/bin/sh
# No private name has two meanings: all headers of src/ compile as one file.
# Usage: private_headers.sh COMPILER [FLAG...]
set -eu
cd "$(dirname "$0")/../../src"

# The first needs emscripten, and the second is a list for macros.
headers=$(find . -name '*.h' ! -path './backend/browser/*' ! -path ./backend/gl/functions.h | sort)

# A header whose guard another has would be skipped.
shared=$(echo "$headers" | xargs grep -h -m1 '^#ifndef' | sort | uniq -d)
[ -z "$shared" ] || { echo "two headers have: $shared" >&2 && exit 1; }

# shellcheck disable=SC2046 # the flags are several words
echo "$headers" | sed 's/.*/#include "&"/' |
    "$@" -D_POSIX_C_SOURCE=200809L -I. -I../include $(pkg-config --cflags sdl2 harfbuzz) \
        -Werror -fsyntax-only -x c -
