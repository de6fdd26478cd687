#!/bin/sh
# Two players at one real keyboard. Usage: real_window.sh ASTEROIDS
set -eu
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../../support/window.sh"

open_window "$1" ASTEROIDS --mode two-players --seed 1
hold w 20
expect '"hero": {"position": \[[^]]*\], "velocity": \[0, [1-9]'
expect '"wingman": {"position": \[[^]]*\], "velocity": \[0, 0,'
hold Up 20
expect '"wingman": {"position": \[[^]]*\], "velocity": \[0, [1-9]'
close_window
