#!/bin/sh
# Released files never change, and each has its checksum in SHA256SUMS.
set -eu
cd "$(dirname "$0")/../.."
sums=tests/released/SHA256SUMS

if ! sha256sum --check --quiet --strict $sums; then
    echo "Restore these files. If they no longer open, mend the engine: see docs/compatibility.md" >&2
    exit 1
fi
folders=$(cut -c 1-7 tests/released/commits | sed 's|^|tests/released/|')
# shellcheck disable=SC2086 # one word a folder
files=$(find $folders -type f)
if echo "$files" | grep -Fvx "$(cut -c 67- $sums)"; then
    echo "These files have no checksum in $sums" >&2
    exit 1
fi
