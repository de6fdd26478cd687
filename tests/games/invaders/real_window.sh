#!/bin/sh
# Real keys and a real mouse in a real window: the ship moves, fires and scores.
# Usage: real_window.sh INVADERS
set -eu
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../../support/window.sh"

hero='"hero": {"position": \['
open_window "$1" INVADERS --seed 1
xdotool key Return
expect '"score": 0, "wave": 1'
hold space 240
expect '"score": [1-9]'
hold Left 20
expect "$hero-[1-9]"
hold d 40
expect "${hero}[1-9]"
xdotool mousemove --window "$window" 110 150 mousemove_relative 1 0
ticks 60
expect "$hero-[1-9]"
close_window
