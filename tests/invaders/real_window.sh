#!/bin/sh
# Real keys and a real mouse in a real window: the ship moves, fires and scores.
# Usage: real_window.sh INVADERS
set -eu
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../support/window.sh"

hero='"hero": {"position": \['
open_window "$1" INVADERS --seed 1
press_until Return '"score": 0, "wave": 1'
press_until space '"score": [1-9]'
press_until Left "$hero-[1-9]"
press_until d "${hero}[1-9]"
do_until "$hero-[1-9]" mousemove --window "$window" 110 150 mousemove_relative 1 0
close_window
