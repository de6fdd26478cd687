#!/bin/sh
# Real keys and a real mouse in a real window: the ship moves, aims, fires and scores.
# Usage: real_window.sh SWARM
set -eu
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../../support/window.sh"

open_window "$1" SWARM --seed 1
xdotool key Return
expect '"score": 0,'
hold space 240
expect '"score": [1-9]'
hold Left 10
expect '"aim": 90,'
hold a 20
expect '"hero": {"position": \[-[1-9]'
xdotool mousemove --window "$window" 250 90 mousemove_relative 1 0
ticks 1
expect '"mousing": [1-9]'
expect '"novas": 2'
hold e 1
expect '"novas": 1'
close_window
