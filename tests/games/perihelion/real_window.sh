#!/bin/sh
# Two players at one real keyboard, and a drag of the mouse. Usage: real_window.sh PERIHELION
set -eu
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../../support/window.sh"

expect_ships() {
    expect '"stage": "tail"'
    "$program" --headless --ticks 0 --all --load "$(find "$VERNIER_DATA_DIR" -name quick.save)" |
        jq -e "[.all[] | select(.pilot) | {x: .position[0], y: .position[1]} + .pilot] | $1" >/dev/null ||
        fail "The ships are not so: $1"
}

open_window "$1" PERIHELION --mode cadet --players 2 --seed 1
ticks 5
hold Left 20
hold w 20
hold e 2
expect_ships '.[0].x < -15 and .[0].y == -30 and .[0].bombs == 3 and .[1].y > -20 and .[1].bombs == 2'

# A unit is two pixels here.
xdotool mousemove --window "$window" 150 60 mousedown 1
ticks 2
xdotool mousemove --window "$window" 150 30
ticks 40
xdotool mouseup 1
expect_ships '.[0].x < -15 and (.[0].y + 15 | fabs) < 0.6'
close_window
