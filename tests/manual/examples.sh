#!/bin/sh
# Runs each example, and checks what it shows. Usage: examples.sh BUILD_FOLDER
set -eux
build=$1
sources=$(cd "$(dirname "$0")/../../examples" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# prints EXAMPLE LINE...: it succeeds, and those lines are all that it prints.
prints() {
    "$build/examples/$1" >out 2>&1
    shift
    printf '%s\n' "$@" | diff - out
}

prints first_hit 'hit at y = 999 after 8 ticks, leaving a defense of 2'
prints batches 'after a second, 25000 are at x = -10 and 25000 are back at x = 10'
prints entity_sets 'tank 1 is low: 2' 'tank 1 is lower: 1' 'tank 1 is gone: 0' 'tank 2 is low: 2'
prints save_and_rewind 'landed: tick 240, height -0.3' 'rewound: tick 120, height 19.8' \
    'loaded: tick 120, height 19.8'
prints rollback '18 rollbacks, 49 of 49 hits heard, and the hashes agree'
prints own_network '38 rollbacks, 76 and 76 hits, and the hashes agree'

"$build/examples/job_system" >out
grep -x 'the host ran [1-9][0-9]* tasks, and the hashes agree' out

# SDL's driver without a display writes each frame into a file.
if [ -x "$build/examples/plain_sdl" ]; then
    SDL_VIDEODRIVER=dummy SDL_RENDER_DRIVER=software SDL_VIDEO_DUMMY_SAVE_FRAMES=1 \
        "$build/examples/plain_sdl" 8
    set -- SDL_window*.bmp
    [ $# = 8 ]
    [ "$(tr -cd '\340' <"$8" | wc -c)" -gt 5000 ] # the green of 200 outlines
    [ "$(cksum <"$1")" != "$(cksum <"$8")" ]
fi

"$build/bin/vernier" sim "$sources/patterns.yaml" --ticks 100 >out
grep '"amber": 20[,}]' out | grep '"pink": 100[,}]' | grep '"violet": 72[,}]'

# The gallery's skip key leads through all its patterns, and none of them stops with an error.
cp "$sources"/gallery/* .
for pattern in 1 2 3 4 5 6 7 8 9 10; do
    echo "- {action: skip, from: $((pattern * 200)), to: $((pattern * 200 + 1))}"
done | sed '1i script:' | cat gallery.yaml - >tour.yaml
"$build/bin/vernier" sim tour.yaml --ticks 2010 --events >out 2>err
[ ! -s err ]
[ "$(grep -c '"name": "curtain"' out)" = 10 ]
grep '"prefabs": {}' out

# The boss beats a ship that stays put. A sturdier one sees its three phases, and wins.
"$build/bin/vernier" sim "$sources/boss.yaml" --ticks 900 --events >out
grep '"name": "lost"' out
sed 's/defense: 5$/defense: 500/; $a script: [{action: fire}]' "$sources/boss.yaml" >sturdy.yaml
"$build/bin/vernier" sim sturdy.yaml --ticks 4500 --events --sync-test >out 2>err
[ ! -s err ]
grep -m 1 '"type": "fire", "entity": "boss/left"' out
grep -m 1 '"type": "fire", "entity": "scout"' out
grep -m 1 '"type": "fire", "entity": "boss/eye"' out
grep '"name": "won"' out

# The horde comes round the walls into the hero's fire, and its gems fly to the hero.
"$build/bin/vernier" sim "$sources/horde/horde.yaml" --ticks 400 --events --sync-test >out 2>err
[ ! -s err ]
grep -m 1 '"entity": "ghoul", "cause": "damage"' out
grep -m 1 '"entity": "gem", "cause": "spent"' out

# Breakout's bot clears the wall. Over a floor, so does a ball that crosses the field 25 times a tick,
# which the frame holds as well.
"$build/bin/breakout" --headless --ticks 12000 --autoplay --sync-test >out
grep '"score": 500, "lost": [0-2], "over": true, "won": true' out
sed 's/^    speed: 40/    speed: 1e5/; /max_speed/d; s/mode: destroy/mode: bounce/' \
    "$sources/breakout/game.yaml" >fast.yaml
"$build/bin/breakout" --scene fast.yaml --headless --ticks 120 --autoplay --all >out
grep '"score": 500, "lost": 0, "over": true, "won": true' out
grep '"prefab": "ball"' out | grep -E '"position": \[-?([12]?[0-9]|3[0-5])[.,]'

# Voyage starts in any of its stages, and a replay brings that along.
"$build/bin/voyage" --headless --stage deep --ticks 200 --record deep.replay >out
grep '"stage": "deep"' out
grep '"menus": .*"CHOOSE A SHIP".*"Manta"' out
"$build/bin/voyage" --headless --replay deep.replay | cmp - out
if "$build/bin/voyage" --headless --stage depe --ticks 1 2>err; then exit 1; fi
grep "there is no stage 'depe'; the scene has reef, dock, deep" err

# Left alone, the lander crashes. Its bot lands on all five pads, and wins.
"$build/bin/lander" --headless --ticks 600 --events >out
grep '"entity": "hero", "cause": "damage"' out
grep '"score": 0, "over": true, "won": false' out
"$build/bin/lander" --headless --ticks 6000 --autoplay --sync-test >out
grep '"score": [5-9][0-9][0-9], "over": true, "won": true' out

# A tank of 20 seconds runs dry: after them at 11 - 4 units a second squared, it only slows.
cat "$sources/lander/game.yaml" - >burn.yaml <<'END'
script: [{action: thrust}]
END
"$build/bin/lander" --scene burn.yaml --headless --ticks 1500 >out
grep -E '"hero": .*"velocity": \[6, 1(19\.[89]|20\.[0-2])[0-9]*, 0\].*"fuel": 0}' out
