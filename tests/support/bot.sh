#!/bin/sh
# What holds for every game: its bot scores, seeds differ, and all its state is in the world.
# Usage: bot.sh PROGRAM TICKS [FLAG...]
set -eu
program=$1 ticks=$2
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# play NAME FLAG... keeps the report under that name.
play() {
    name=$1
    shift
    "$program" --headless --autoplay "$@" >"$work/$name"
}

fail() {
    echo "${program##*/}: $1" >&2
    exit 1
}

"$program" --check
play whole --seed 1 --ticks "$ticks" "$@"
grep -Eq '"state": .*"score": \[?[1-9]' "$work/whole" || fail "the bot did not score"

# The hash holds the seed itself, so only what happened is compared.
play other --seed 2 --ticks "$ticks" "$@"
[ "$(sed 1d "$work/whole")" != "$(sed 1d "$work/other")" ] || fail "two seeds played alike"

play first --seed 1 --ticks $((ticks / 2)) --save "$work/half.save" "$@"
play resumed --load "$work/half.save" --ticks $((ticks - ticks / 2))
cmp -s "$work/whole" "$work/resumed" || fail "a loaded game went another way"

play synced --seed 1 --ticks "$ticks" --sync-test "$@"
cmp -s "$work/whole" "$work/synced" || fail "rolling back changed the game"
