#!/bin/sh
# Two players at one real keyboard. Usage: keys.sh ASTEROIDS
set -eu
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../support/window.sh"

open_window "$1" ASTEROIDS --mode two-players --seed 1
press_until w '"hero": {"position": \[[^]]*\], "velocity": \[0, [1-9]'
press_until Up '"wingman": {"position": \[[^]]*\], "velocity": \[0, [1-9]'
close_window
