#!/bin/sh
# The bot wins the whole game, with every tick rolled back. Usage: whole_game.sh PERIHELION FOLDER
set -eu
"$1" --headless --autoplay --ticks 30000 --sync-test | jq -e '.state.won and .profile.moth'

lines=$(cat "$2"/*.[ch] | wc -l)
[ "$lines" -le 300 ] || { echo "It has $lines lines of C, and may have 300" >&2 && exit 1; }
