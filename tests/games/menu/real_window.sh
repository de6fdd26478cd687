#!/bin/sh
# With real keys: each card of the menu starts its game, and the menu comes back when that is quit.
# Usage: real_window.sh MENU
set -eu
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../../support/window.sh"

open_window "$1" Vernier
for title in PERIHELION INVADERS "STAR MAZE" ASTEROIDS SWARM; do
    [ "$title" = PERIHELION ] || hold Right 1
    xdotool key Return
    ticks 1
    focus "$title"
    xdotool key Up Return # the title screen's last item quits
    focus Vernier
done
xdotool key Escape
wait "$game"
