#!/bin/sh
# Real keys in a real window: the ship shoots the turret ahead, and flies.
# Usage: real_window.sh PROGRAM
set -eu
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../../support/window.sh"

open_window "$1" 'STAR MAZE' --seed 1
xdotool key Return
expect '"score": 0, "mode": "voyage"'
hold space 120
expect '"score": 150'
hold Up 120
expect '"score": [2-9][0-9][0-9]'
close_window
