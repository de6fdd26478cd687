#!/bin/sh
# Drives `vernier check`, `pack` and `schema` as a user does. Usage: commands.sh VERNIER SAMPLE
set -eu
vernier=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$2" "$work/my game"
cd "$work"

expect() {
    wanted=$1
    shift
    status=0
    "$vernier" "$@" >out 2>err || status=$?
    [ "$status" = "$wanted" ] && return
    echo "vernier $*: status $status, not $wanted" >&2
    cat err >&2
    exit 1
}

expect 0 check "my game/game.yaml" "my game/version-1.pack"
[ ! -s err ]
echo 'entities: [{raduis: 1}]' >wrong.yaml
expect 1 check wrong.yaml lost.yaml
grep -q "^wrong.yaml:1:13: .*'radius'" err
grep -q '^lost.yaml: ' err
expect 1 pack wrong.yaml -o wrong.pack
[ ! -e wrong.pack ]

expect 0 pack "my game/game.yaml" -o here.pack
expect 0 pack -o there.pack "$2/game.yaml"
cmp here.pack there.pack
expect 0 sim "my game/game.yaml" --ticks 30
mv out scene.json
rm -r "my game"
expect 0 sim here.pack --ticks 30
cmp out scene.json
[ "$(grep -c 'left out' err)" = 1 ]

expect 0 schema
grep -q draft-07 out
for command in check pack schema; do
    expect 0 "$command" --help
    grep -q "^usage: vernier $command" out
    expect 2 "$command" --nonsense
done
expect 2 check
expect 2 pack here.pack -o
