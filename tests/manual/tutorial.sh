#!/bin/sh
# Follows docs/tutorial.md as a reader does, with the page's own code and commands, and checks what
# each step promises. Usage: tutorial.sh BUILD_FOLDER
# The last step needs other compilers: tests/install/run builds a page, and tests/release/run a release.
set -eux
PATH=$(cd "$1/bin" && pwd):$PATH
page=$(cd "$(dirname "$0")/../../docs" && pwd)/tutorial.md
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export VERNIER_DATA_DIR="$work/data"

# code LANGUAGE STEP prints a step's blocks. Step 0 is what comes before the first.
code() {
    awk -v fence="\`\`\`$1" -v wanted="$2" '
        /^## [0-9]+\./ { step = $2 + 0 }
        $0 == "```" { inside = 0 }
        inside && step == wanted
        $0 == fence { inside = 1 }' "$page"
}

# Adds YAML to game.yaml: each line goes under the lines that it is indented below.
add_to_scene() {
    touch game.yaml
    awk '
        function show(node,    i) {
            if (node) print text[node]
            for (i = 1; i <= children[node]; i++) show(child[node, i])
        }
        NF {
            depth = (match($0, /[^ ]/) - 1) / 2
            parent = depth ? path[depth - 1] : 0
            if (!((parent, $0) in known)) {
                known[parent, $0] = child[parent, ++children[parent]] = ++nodes
                text[nodes] = $0
            }
            path[depth] = known[parent, $0]
        }
        END { show(0) }' game.yaml - >merged.yaml
    mv merged.yaml game.yaml
}

# try STEP FLAGS LINE... runs a step's command without a window, with more lines in the scene.
try() {
    command=$(code sh "$1")
    flags="--headless $2"
    shift 2
    cp game.yaml kept.yaml
    printf '%s\n' "$@" | add_to_scene
    case $command in
    make*ARGS=*) eval "$command' $flags'" >report ;;
    make*) $command ARGS="$flags" >report ;;
    *) eval "$command $flags" >report ;;
    esac
    mv kept.yaml game.yaml
}

eval "$(code sh 0)"

code yaml 1 | add_to_scene
try 1 '--ticks 60' entities: '  - {name: east, prefab: rock, position: [60, 0], rotation: 270}'
grep '"rock": 6' report
grep -E '"east": \{"position": \[-(60\.00|59\.99)[0-9]*, 0, 0\]' report

code yaml 2 | add_to_scene
try 2 '--ticks 60' 'script: [{action: thrust}]'
grep -E '"hero": .*"velocity": \[0, (40|40\.00[0-9]*|39\.99[0-9]*), 0\]' report
try 2 '--ticks 60' 'script: [{action: left, to: 10}]'
grep -E '"hero": .*"rotation": \[0, 0, 3[0-9]\.[0-9]*\], "spin": \[0, 0, 0\]' report
try 2 '--ticks 60' 'script: [{action: right}]'
grep -E '"hero": .*"spin": \[0, 0, -(240|239\.99)' report

target='  - {name: target, prefab: rock, position: [0, 10], speed: 0}'
two_shots='script: [{action: fire, to: 13}]'
code yaml 3 | add_to_scene
try 3 '--ticks 20 --events' entities: "$target" "$two_shots"
[ "$(grep -c '"entity": "bullet", "cause": "spent"' report)" = 2 ]
grep '"entity": "target", "cause": "damage"' report
grep '"pebble": 3' report
try 3 '--ticks 50' entities: '  - {prefab: rock, count: 3, speed: 0}'
grep '"hero": .*"defense": 2' report

# Looks change the picture, and not what happens.
try 3 '--ticks 20 --size 160x90 --screenshot plain.png' entities: "$target" "$two_shots"
mv report plain-report
code yaml 4 | add_to_scene
try 4 '--ticks 20 --size 160x90 --screenshot lit.png' entities: "$target" "$two_shots"
cmp report plain-report
[ "$(cksum <lit.png)" != "$(cksum <plain.png)" ]

code c 5 >main.c
code yaml 5 | add_to_scene
vernier check game.yaml
CFLAGS='-Wextra -Wno-missing-field-initializers -Werror' make
try 5 '--ticks 20 --sync-test' entities: "$target" "$two_shots"
grep '"score": 50, "over": false' report
try 5 '--ticks 130' entities: '  - {prefab: rock, count: 3, speed: 0}'
grep '"over": true' report

sed -i '/prefab: rock, count: 5/d' game.yaml
code yaml 6 | add_to_scene
try 6 '--ticks 60'
grep '"stage": "belt"' report
grep '"rock": 5' report
try 6 '--ticks 300' prefabs: '  rock:' '    lifetime: 2' '  ship:' '    invulnerable: 9'
grep '"stage": "lair"' report
grep '"hero": {"position": \[0, -18, 0\]' report
grep '"pebble": [1-4]' report

# With no pebbles in the way, a ship that holds fire lands five bullets a second.
fight() {
    try 7 "$1" prefabs: '  rock:' '    max_age: 1' '  ship:' '    invulnerable: 99' 'script: [{action: fire}]'
}
code yaml 7 | add_to_scene
vernier check game.yaml
try 7 '--ticks 240'
grep '"prefabs": {"ship": 1, "pebble": [1-4], "boss": 1}' report
fight '--ticks 420'
grep '"boss": 1' report | grep -E '"orb": (3|6)[,}]'
fight '--ticks 680'
grep '"boss": 1' report | grep -E '"orb": [2-4][0-9][,}]'
fight '--ticks 1000 --sync-test'
grep -E '"score": 1[0-9]{3}, "over": true, "won": true' report

make ship
build/bin/rocks --headless --ticks 600 >report
build/ship/rocks/rocks --headless --ticks 600 | cmp - report
for target in $(code sh 8 | sed 's/^make //'); do grep "^$target:" Makefile; done
[ "$target" = release ]
