#!/bin/sh
# Stores files that a release's own programs write, with their reports. It only ever adds files.
# Usage: record.sh COMMIT BUILD_FOLDER TOUR_FOLDER
# That commit was built there, with its tests. TOUR_FOLDER has tour.yaml, a scene that uses as many
# of the release's keys as it can, and the files that it names.
set -eu
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../support/window.sh"
build=$(cd "$2" && pwd)
HELD_CLOCK=$build/tests/bin/libheld_clock.so
tour=$(cd "$3" && pwd)
cd "$(dirname "$0")"
commit=$(git rev-parse --verify "$1^{commit}")
release=$(echo "$commit" | cut -c 1-7)
here=$PWD
if [ -e "$release" ] || grep -qsx "$commit" commits; then
    echo "$release is released already, and its files are never recorded anew." >&2
    exit 1
fi

# begin NAME PROGRAM starts the folder of a program.
begin() {
    program=$2 player=--autoplay scene=''
    mkdir -p "$here/$release/$1"
    cd "$here/$release/$1"
    ln -s "$here/../replay" replay
}

# Ends the folder with the pack of the program's scene.
finish() {
    # shellcheck disable=SC2086 # no scene is no word
    "$program" $scene --pack game.pack
    gzip -9n game.pack
}

run() {
    # shellcheck disable=SC2086
    "$program" $scene --headless "$@"
}

# keep REPORT FLAG... stores a run, which must give that report from the scene and from the pack.
keep() {
    report=$1.json
    shift
    run "$@" >"$report"
    printf '%s\n' "$report $*${scene:+ $scene}" "$report $* --scene game.pack" >>runs
}

# keep_game NAME TICKS FLAG... stores the way to a save, and two ways on: left alone, and played.
# The save must also outlive being written again, in whatever format is then the newest.
keep_game() {
    name=$1 ticks=$2
    shift 2
    run $player "$@" --seed 3 --ticks "$ticks" --record "$name.replay" --save "$name.save" >/dev/null
    run $player --load "$name.save" --ticks 300 --record "$name-onward.replay" >/dev/null
    keep "$name" --replay "$name.replay"
    keep "$name" --load "$name.save" --ticks 0 --save again.save
    keep "$name-alone" --load "$name.save" --ticks 300
    keep "$name-alone" --load again.save --ticks 300
    keep "$name-onward" --replay "$name-onward.replay"
    rm again.save
}

# keep_user_files SAVE... changes options and a key by the menus, and scores with each save.
keep_user_files() {
    open_window "$program" '.+'
    xdotool key Up Up Return Left Left Left Up Up Up Return Up Return # volume, flashing, bloom
    xdotool key Down Down Return Right Down Return k Escape Escape Up Return
    wait "$game"
    own=$(find "$VERNIER_DATA_DIR" -name settings -exec dirname {} +)
    for save in "$@" "$1"; do
        cp "$save" "$own/quick.save"
        open_window "$program" '.+'
        quit_window F9
    done
    "$build/tests/bin/print_user_files" "${own##*/}" >user_files.json
    mkdir data
    mv "$own" data
}

# Each game, and the modes in which it is saved.
while read -r target modes; do
    begin "$target" "$build/bin/$target"
    for mode in $modes; do keep_game "$mode" 900 --mode "$mode"; done
    [ -n "$modes" ] || keep_game game 900
    keep long --replay "replay/games/$target.replay"
    keep_user_files ./*.save
    finish
done <<'END'
asteroids one-player two-players
invaders
star-maze voyage uncharted
swarm survival
END

begin lander "$build/bin/lander"
keep_game game 900
finish

work=$VERNIER_DATA_DIR/source/template
"$build/bin/vernier" new "$work" >/dev/null
make -C "$work" >/dev/null
begin template "$work/build/bin/template"
cp "$work/main.c" "$work/game.yaml" .
keep_game game 900
keep_user_files game.save
finish

vernier_run() { "$build/bin/vernier" run "$@"; }
begin tour vernier_run
cp "$tour"/* .
player='' scene='--scene tour.yaml'
keep_game game 400
keep events --load game.save --ticks 60 --events
finish

# The test game, whose pack is among the samples, has the one replay with a large crowd.
begin arena "$build/tests/bin/arena"
flags='--scene replay/samples/v1.pack --replay replay/games/arena.replay'
# shellcheck disable=SC2086 # one word a flag
run $flags >long.json
echo "long.json $flags" >runs

cd "$here/../.."
rm "tests/released/$release"/*/replay
echo "$commit" >>tests/released/commits
find "tests/released/$release" tests/replay/games tests/replay/samples -type f | LC_ALL=C sort |
    xargs sha256sum | cat - tests/released/SHA256SUMS | LC_ALL=C sort -u -k 2 -k 1 \
    -o tests/released/SHA256SUMS
