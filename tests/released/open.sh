#!/bin/sh
# Opens a release's saves, replays and pack in a program, which must report what the release did.
# Usage: open.sh FOLDER PROGRAM [ARGUMENT...]
# Each line of FOLDER/runs names a report, and then the flags that gave it.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/released/compare.sh
. "$here/compare.sh"
folder=$1
shift
[ -s "$folder/runs" ] || { echo "$folder has no runs" >&2 && exit 1; }

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$folder/." "$work"
cd "$work"
find . -name '*.gz' -exec gunzip {} +
ln -s "$here/../replay" replay

status=0
while read -r report flags; do
    # shellcheck disable=SC2086 # one word a flag
    if ! "$@" --headless $flags >today.json </dev/null || ! keeps "$report" today.json; then
        echo "In $folder, '$* $flags' no longer gives $report" >&2
        status=1
    fi
done <runs
exit $status
