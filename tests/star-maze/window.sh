#!/bin/sh
# Real keys in a real window: the ship shoots the turret ahead, and flies. Usage: window.sh PROGRAM
set -eu
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../support/window.sh"

open_window "$1" 'STAR MAZE'
press_until Return '"score": 0, "mode": "voyage"'
press_until space '"score": 150'
press_until Up '"score": [2-9][0-9][0-9]'
close_window
