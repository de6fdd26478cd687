#!/bin/sh
# Real keys in a real window: the ship starts from the title screen, fires, scores and moves.
# Usage: real_window.sh PROBE
set -eu
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../support/window.sh"

open_window "$1" PROBE
press_until Return '"score": 0, "mode": "normal"'
press_until space '"score": [1-9]'
press_until Up '"ship": {"position": \[[^]]*\], "velocity": \[0, [1-9]'
close_window
