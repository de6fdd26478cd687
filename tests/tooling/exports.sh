#!/bin/sh
# exports.sh LIBRARY...: a library defines no name that could clash with one of a user's.
set -eu

for library; do
    nm -g --defined-only "$library" | awk -v library="$library" '
    NF != 3 { next }
    $3 ~ /^vni?_/ { own++; next }
    { print library " exports " $3; foreign++ }
    END { exit foreign || !own }'
done
