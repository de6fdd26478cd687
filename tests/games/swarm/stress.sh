#!/bin/sh
# The stress mode holds 100,000 bodies, and they end up alike on any threads and instruction set.
# Usage: stress.sh SWARM
set -eu
program=$1

play() {
    report=$("$program" --headless --autoplay --mode stress --ticks 6 "$@")
    echo "$report" | sed 's/"simd": "[a-z0-9]*"//'
}

alone=$(play --threads 1 --simd baseline)
together=$(play --threads 3)
[ "$alone" = "$together" ] || { echo "The two runs differ." >&2 && exit 1; }
echo "$alone" | grep -Eq '"count": 10[0-9]{4},' || { echo "$alone" | head -n 1 >&2 && exit 1; }
