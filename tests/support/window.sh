# shellcheck shell=sh
# For scripts that press real keys in a real window. Sourcing it runs the script again under Xvfb.
# These functions wait for what is expected, never for a length of time.
if [ -z "${REAL_WINDOW_INSIDE:-}" ]; then
    REAL_WINDOW_INSIDE=1 exec xvfb-run -a -s '-noreset -screen 0 640x360x24' "$0" "$@"
fi
VERNIER_DATA_DIR=$(mktemp -d)
export VERNIER_DATA_DIR SDL_VIDEODRIVER=x11
game=''
trap '[ -z "$game" ] || kill "$game" 2>/dev/null || true; rm -rf "$VERNIER_DATA_DIR"' EXIT

# focus TITLE waits for a window. A search fails if any window closes meanwhile, so it is repeated.
focus() {
    for _ in $(seq 1200); do
        window=$(xdotool search --onlyvisible --name "^$1\$" 2>/dev/null) &&
            xdotool windowfocus --sync "$window" 2>/dev/null && return
        sleep 0.1
    done
    echo "No window called '$1' appeared" >&2
    exit 1
}

# open_window PROGRAM TITLE [FLAG...] starts a game, which is recorded, and gives it the focus.
open_window() {
    program=$1 title=$2
    shift 2
    "$program" --size 320x180 --record "$VERNIER_DATA_DIR/played.replay" \
        --save "$VERNIER_DATA_DIR/end.save" "$@" &
    game=$!
    focus "$title"
}

report() {
    "$program" --headless --ticks 0 --load "$1"
}

# do_until PATTERN XDOTOOL_COMMAND... acts and quick-saves, until the save's report matches.
do_until() {
    pattern=$1
    shift
    for _ in $(seq 200); do
        xdotool "$@" key F5 sleep 0.1
        save=$(find "$VERNIER_DATA_DIR" -name quick.save)
        if [ -n "$save" ] && report "$save" | grep -q "$pattern"; then return; fi
    done
    echo "After '$*', the report never matched $pattern" >&2
    exit 1
}

# press_until KEY PATTERN
press_until() {
    do_until "$2" keydown "$1" sleep 0.1 keyup "$1"
}

# quit_window [KEY...] presses those keys, and quits by the pause menu.
# shellcheck disable=SC2120 # the keys are optional
quit_window() {
    xdotool key "$@" Escape Up Return # the pause menu's last item quits
    wait "$game"
    game=''
}

# Quits. What was pressed is in the recording, which must end where the window did.
close_window() {
    quit_window
    ended=$(report "$VERNIER_DATA_DIR/end.save")
    replayed=$("$program" --headless --replay "$VERNIER_DATA_DIR/played.replay")
    [ "$ended" = "$replayed" ]
}
