#!/usr/bin/env bash
# Online games between real processes on loopback. They keep real time, so all cases run at once, and
# none is judged by the clock. Usage: scripts/broker run.sh DUEL BAD_NETWORK [CASE...]
set -euo pipefail
duel=$1 bad_network=$2
shift 2
scene=$(cd "$(dirname "$0")" && pwd)/duel.yaml
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
declare -A pids
code='twelve or more'
for_ever=2000000000

fail() {
    echo "$1" >&2
    tail -n 5 ./*.errors >&2
    exit 1
}

# eventually COMMAND...: the limit only ends a run that has failed.
eventually() {
    for _ in $(seq 600); do
        "$@" && return
        sleep 0.2
    done
    fail "this never came true: $*"
}

# peer NAME TICKS FLAG...
peer() {
    VERNIER_DATA_DIR=$PWD/$1 "$duel" --headless --autoplay --ticks "$2" --record "$1.replay" "${@:3}" \
        >"$1.json" 2>"$1.errors" &
    pids[$1]=$!
}
host() { peer host "$1" --host "127.0.0.1:$port" --seed 5 --players "${@:2}"; }
guest() { peer "$1" "$2" --join "127.0.0.1:$port" "${@:3}"; }

# far_guest NAME TICKS LOSS_PERCENT: at a ping of 100 ms.
far_guest() {
    last_port=$((last_port + 1))
    "$bad_network" $last_port "$port" 100 "$3" >"$1.network" &
    pids[$1.network]=$!
    eventually test -s "$1.network"
    peer "$1" "$2" --join "127.0.0.1:$last_port"
}

holds() { jq -e "$2" "$1.json" >/dev/null || fail "$1 fails $2: $(cat "$1.json")"; }
ends_well() { wait "${pids[$1]}" || fail "$1 has failed"; }
says() { grep -qF -e "$2" "$1.errors"; }

# ends_saying NAME TEXT
ends_saying() {
    local status=0
    wait "${pids[$1]}" || status=$?
    [[ $status == 1 && ! -s $1.json ]] || fail "$1 ended with the status $status"
    says "$@" || fail "$1 did not say '$2'"
}

replayed() { "$duel" --headless --replay "$@" 2>/dev/null; }
recorded_tick() { replayed "$1.replay" | jq .tick; }
has_reached() { (($(recorded_tick "$1") + 0 >= $2)); }

# agrees NAME...: each ends on the hash that the host's recording has for that tick.
agrees() {
    for name; do
        ends_well "$name"
        tick=$(jq .tick "$name.json")
        eventually has_reached host "$tick"
        holds "$name" ".totals.hits > 0 and .hash == $(replayed host.replay --ticks "$tick" | jq .hash)"
        holds "$name" ".hash == $(replayed "$name.replay" | jq .hash)"
    done
}

four_players_on_a_bad_network() {
    DUEL_HURRIES=1 host 300 4
    for name in second third fourth; do far_guest $name 300 25; done
    agrees host second third fourth
    for name in host second third fourth; do
        holds $name '.tick == 300 and .seed == 5 and .state.players == 4 and .net.rollbacks > 0'
    done
    [[ $(jq -sc 'map(.net.player) | sort' ./*.json) == '[1,2,3,4]' ]] || fail "the seats are wrong"
}

an_outage_and_then_a_longer_way() {
    host $for_ever 2
    far_guest second 360 10
    eventually has_reached host 60
    kill -USR1 "${pids[second.network]}"
    kill -USR2 "${pids[second.network]}"
    agrees second
    holds second '.net.rollbacks > 0'
}

# visits NAME FLAG...: joins for some seconds. False if it came only after those, as it may under load.
visits() {
    guest "$1" $(($(recorded_tick host) + 200)) "${@:2}"
    wait "${pids[$1]}" && return
    says "$1" 'is already at' || fail "$1 has failed"
    return 1
}

all_have_played_since() { replayed host.replay | jq -e ".state.played[:3] | min > $1" >/dev/null; }

a_player_vanishes_and_comes_back() {
    host $for_ever 3
    guest second $for_ever
    guest third $for_ever
    eventually has_reached third 60
    kill -KILL "${pids[second]}"
    wait "${pids[second]}" 2>/dev/null || true
    eventually has_reached third $(($(recorded_tick host) + 120))
    since=$(recorded_tick host)
    eventually visits again
    eventually visits watcher --spectate
    agrees again watcher
    holds watcher '.net.player == 0 and .net.rollbacks == 0'
    holds again '.net.player > 1'
    guest once_more $for_ever
    eventually all_have_played_since "$since"
}

guests_are_refused_with_the_cause() {
    host $for_ever 2 --code "$code"
    guest second $for_ever --code "$code"
    eventually has_reached host 60
    sed 's/speed: 40/speed: 41/' "$scene" >other.yaml
    guest other 9 --code "$code" --scene other.yaml
    guest third 9 --code "$code"
    guest stranger 9 --code 'another code, %s'
    ends_saying other 'other game data'
    ends_saying third 'The game is full'
    ends_saying stranger 'code'
    eventually says host 'a guest was refused: it has other game data'
    eventually says host 'a guest was refused: the game is full'
}

a_desync_names_the_field_and_leaves_a_replay() {
    host 600 2
    DUEL_CHEATS=1 guest second 600
    for name in host second; do ends_saying $name 'field luck: 7 against 13'; done
    replayed "$(find host -name desync.replay)" | jq -e '.tick >= 50' >/dev/null
}

in_room() { peer "$1" "$2" --broker "$VERNIER_BROKER" --room "$code" "${@:3}"; }

a_room_relays() {
    in_room second 180 --relay --name '%s%n <b>'
    in_room host 180 --players 2
    agrees host second
    holds second '.net.route == "relay"'
}

a_room_finds_a_direct_way() {
    in_room host 420 --players 2
    in_room second 420
    agrees host second
    holds second '.net.route == "udp"'
}

a_room_that_is_not_there_says_so() {
    in_room lost 9
    peer cut_off 9 --room "$code" --broker "127.0.0.1:$port"
    ends_saying cut_off 'broker'
    ends_saying lost 'code'
}

(($#)) || set -- four_players_on_a_bad_network an_outage_and_then_a_longer_way \
    a_player_vanishes_and_comes_back guests_are_refused_with_the_cause \
    a_desync_names_the_field_and_leaves_a_replay a_room_relays a_room_finds_a_direct_way \
    a_room_that_is_not_there_says_so
# Below the ports that the system hands out, and apart from those of another run.
port=$((12000 + $$ % 400 * 50))
cases=()
for title; do
    (
        trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
        mkdir "$work/$title" && cd "$work/$title"
        last_port=$port code="$code $title"
        "$title"
        echo "ok $title"
    ) &
    cases+=($!)
    port=$((port + 5))
done
status=0
for each in "${cases[@]}"; do wait "$each" || status=1; done
((status == 0))
