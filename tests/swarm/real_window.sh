#!/bin/sh
# Real keys and a real mouse in a real window: the ship moves, aims, fires and scores.
# Usage: real_window.sh SWARM
set -eu
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../support/window.sh"

swarm=$1
# shellcheck disable=SC2317 # window.sh calls it, always in a subshell
nursed() {
    exec "$swarm" --scene "$(dirname "$0")/nursed.yaml" "$@"
}

open_window nursed SWARM --seed 1
press_until Return '"score": 0,'
press_until space '"score": [1-9]'
press_until Left '"aim": 90,'
press_until a '"hero": {"position": \[-[1-9]'
do_until '"mousing": [1-9]' mousemove --window "$window" 250 90 mousemove_relative 1 0
press_until e '"novas": [01]'
close_window
