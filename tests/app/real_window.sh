#!/bin/sh
# Real keys in a real window: the ship starts from the title screen, fires, scores and moves.
# It waits for what it expects, never for a length of time. Usage: real_window.sh PROBE
set -eu
if [ -z "${REAL_WINDOW_INSIDE:-}" ]; then
    REAL_WINDOW_INSIDE=1 exec xvfb-run -a -s '-screen 0 640x360x24' "$0" "$@"
fi
probe=$1
VERNIER_DATA_DIR=$(mktemp -d)
export VERNIER_DATA_DIR SDL_VIDEODRIVER=x11
"$probe" --size 320x180 --record "$VERNIER_DATA_DIR/played.replay" --save "$VERNIER_DATA_DIR/end.save" &
game=$!
trap 'kill "$game" 2>/dev/null || true; rm -rf "$VERNIER_DATA_DIR"' EXIT

report() {
    "$probe" --headless --ticks 0 --load "$1"
}

# Presses a key and quick-saves, again and again, until the save's report matches a pattern.
press_until() {
    for _ in $(seq 200); do
        xdotool keydown "$1" sleep 0.1 keyup "$1" key F5 sleep 0.1
        save=$(find "$VERNIER_DATA_DIR" -name quick.save)
        if [ -n "$save" ] && report "$save" | grep -q "$2"; then return; fi
    done
    echo "After pressing $1, the report never matched $2" >&2
    exit 1
}

window=$(timeout 120 xdotool search --sync --onlyvisible --name '^PROBE$')
xdotool windowfocus --sync "$window"
press_until Return '"score": 0, "mode": "normal"'
press_until space '"score": [1-9]'
press_until Up '"ship": {"position": \[[^]]*\], "velocity": \[0, [1-9]'
xdotool key Escape Up Return # the pause menu's last item quits
wait "$game"

# What was pressed is in the recording, which ends where the window did.
ended=$(report "$VERNIER_DATA_DIR/end.save")
replayed=$("$probe" --headless --replay "$VERNIER_DATA_DIR/played.replay")
[ "$ended" = "$replayed" ]
