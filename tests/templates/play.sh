#!/bin/sh
# Has a template's bot play it, and checks what the template promises.
# Usage: play.sh TEMPLATE PROGRAM FOLDER
set -eux
template=$1
program=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$3/." "$work"
cd "$work"

# play SCENE FLAG... writes the report. A warning is a failure.
play() {
    "$program" --headless --autoplay --scene "$@" >report 2>warnings || echo "status $?" >>warnings
    diff /dev/null warnings
}

state() { sed -n "s/^ \"state\":.*\"$1\": \([a-z0-9]*\).*/\1/p" report; }
# The tick of the first event that matches.
tick_of() { grep -m1 "$1" report | sed 's/^ {"tick": \([0-9]*\),.*/\1/' | grep .; }

arena() {
    play game.yaml --ticks 600 --sync-test
    [ "$(state score)" -gt 0 ]
}

shooter() {
    play game.yaml --ticks 6600 --events --sync-test
    [ "$(state won)" = true ]
    grep -q '"type": "overlap", "entity": "capsule", "other": "ship"' report
    [ "$(state power)" -ge 2 ]
    fortress=$(tick_of '"type": "stage", "name": "fortress"')
    turret=$(tick_of '"type": "death", "entity": "turret", "cause": "damage"')
    beam=$(tick_of '"type": "fire", "entity": "boss/eye"')
    boss=$(tick_of '"type": "death", "entity": "boss", "cause": "damage"')
    [ "$fortress" -lt "$turret" ]
    [ "$beam" -lt "$boss" ]
    [ "$(grep -c '"type": "cue", "name": "blast"' report)" = 2 ] # between its three phases
}

survivors() {
    play game.yaml --ticks 5300 --save late.save
    grep '"profile": {"witch": false}' report
    [ $(($(state wand) + $(state flames) + $(state bell) + $(state bombs))) -ge 8 ]
    play game.yaml --load late.save --ticks 240 --events
    grep '"profile": {"witch": true}' report
    unlock=$(tick_of '"type": "cue", "name": "fanfare"')
    play game.yaml --load late.save --ticks $((unlock - 5300)) --all --save full.save
    [ "$(grep '"defense"' report | grep -c '"chase": {"target": "hero"')" -ge 5000 ]
    play game.yaml --load full.save --ticks 12 --sync-test

    # The hero stands still. The straight way to it leads into a corner of the walls.
    cat >cornered.yaml <<EOF
include: game.yaml
script: [{action: up}, {action: down}, {action: left}, {action: right}]
entities: [{name: cornered, prefab: zombie, position: [31, -31], defense: 1000}]
EOF
    play cornered.yaml --ticks 1500 --events
    grep -m1 '"attacker": "cornered", "defender": "hero"' report

    sed -i 's/times: 181/times: 10/' game.yaml
    play game.yaml --ticks 800 --sync-test
    [ "$(state level)" -ge 2 ]
    [ "$(state horde)" = 0 ]
    [ "$(state won)" = true ]
}

[ "$(wc -l <main.c)" -le 120 ]
"$template"
