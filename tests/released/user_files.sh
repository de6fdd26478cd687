#!/bin/sh
# Starts a game on a release's scores, settings and quick-save, and has it write the first two again.
# What it then has written shows what it has read.
# Usage: user_files.sh FOLDER PRINT_USER_FILES PROGRAM
set -eu
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../support/window.sh"
# shellcheck source=tests/released/compare.sh
. "$(dirname "$0")/compare.sh"
folder=$1 print=$2 program=$3
name=$(ls "$folder/data")
data=$VERNIER_DATA_DIR

cp -R "$folder/data/$name" "$data"
"$print" "$name" >"$data/before.json"
keeps "$folder/user_files.json" "$data/before.json"

# F9 loads the quick-save, F11 changes a setting, and leaving a game enters its score.
open_window "$program" '.+'
quit_window F9 F11
"$print" "$name" >"$data/after.json"

jq '.settings.fullscreen |= not' "$folder/user_files.json" >"$data/expected.json"
jq --slurpfile old "$folder/user_files.json" '
    .scores |= map(select(.run | IN($old[0].scores[].run)))' "$data/after.json" >"$data/kept.json"
keeps "$data/expected.json" "$data/kept.json"
if ! jq -e --slurpfile old "$folder/user_files.json" '
    (.scores | length) == ($old[0].scores | length) + 1' "$data/after.json" >/dev/null; then
    fail "$program did not add the quick-save's score to the released ones"
fi
