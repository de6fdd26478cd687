#!/bin/sh
# Adds fields, a lane, ledgers and scene keys to a copy of the engine, as a later release would. They
# must change no hash and refuse no file, until they are used. Usage: growth.sh BUILD_FOLDER
set -eu
here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../.." && pwd)
today=$(cd "$1" && pwd)/bin/vernier
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
grown=$work/build/bin/vernier

fail() {
    echo "$1" >&2
    exit 1
}

# amend FILE TEXT REPLACEMENT, in which & is that text. It must be on exactly one line of the file.
amend() {
    [ "$(grep -cF -e "$2" "$1")" = 1 ] ||
        fail "$1 must have '$2' on exactly one line. If that has moved, mend $here/growth.sh."
    sed -i "s|$2|$3|" "$1"
}

grow() {
    amend include/vernier/weapon.h '} vn_weapon;' 'float grown; &'
    amend src/sim/weapons/weapon.c 'VNI_LAST_IN_V1)' '&, VN_F32(grown)'
    amend include/vernier/part.h '} vn_thruster;' 'float grown; &'
    amend src/sim/parts/thruster.c 'VNI_LAST_IN_V1)' '&, VN_F32(grown)'
    amend src/ecs/lanes.h 'VNI_ANIMATION_START,' '& VNI_GIRTH,'
    amend src/content/keys/properties.c '"The age at which that began."),' \
        '& AMOUNT("girth", VNI_GIRTH, true, "A new lane."),'
    amend src/sim/world.h '} vni_globals;' 'uint32_t grown; &'
    amend src/sim/world.c 'VN_NAME(systems_off, VNI_LAST_IN_V1)' '&, VN_U32(grown)'
    cp "$here/growth/growth.c" src/sim
    # It comes first, so that every other feature, key and component gets another number.
    amend src/sim/features.h '#define VNI_FEATURES(FEATURE, COMPONENT)' \
        '& FEATURE(growth) COMPONENT(VNI_SPROUT)'
}

# scene NAME SETTING WEAPON_KEY ENTITY_KEY writes a small scene with those additions.
scene() {
    cat >"$1.yaml" <<END
$2
prefabs: {bullet: {speed: 5, lifetime: 1}}
entities: [{weapon: {shot: bullet, automatic: true, $3}, $4}]
END
}

# hash_of PROGRAM SCENE FLAG...
hash_of() {
    program=$1
    shift
    "$program" sim "$@" >report.json 2>errors || fail "'$program sim $*' failed: $(cat errors)"
    jq -er .hash report.json
}

# Files of today's formats and rules, and new games, are as safe as released files.
check_today() {
    cp "$here/$(tail -n 1 "$here/commits" | cut -c 1-7)"/tour/* .
    "$today" pack tour.yaml -o tour.pack
    expected=$(hash_of "$today" tour.yaml --ticks 300 --save tour.save --record tour.replay)
    for scene in tour.yaml tour.pack; do
        for flags in '--ticks 300' '--replay tour.replay' '--load tour.save --ticks 0'; do
            # shellcheck disable=SC2086 # one word a flag
            hash=$(hash_of "$grown" $scene $flags)
            [ "$hash" = "$expected" ] || fail "The additions change the hash of $scene $flags"
        done
    done
}

# Each addition is really there: only the grown engine takes it, and it is hashed and saved.
check_additions() {
    scene plain '' '' ''
    plain=$(hash_of "$today" plain.yaml --ticks 9 --record plain.replay)
    scene defaults 'growth: {}' 'grown: 0' ''
    hash=$(hash_of "$grown" defaults.yaml --ticks 9)
    [ "$hash" = "$plain" ] || fail "Additions that have their defaults change the hash"

    scene weapon_field '' 'grown: 1' ''
    scene component '' '' 'sprout: {}'
    scene lane '' '' 'girth: 1'
    scene global_field 'growth: {global: 1}' '' ''
    scene single_ledger 'growth: {single: 1}' '' ''
    scene list_ledger 'growth: {records: 1}' '' ''
    for name in weapon_field component lane global_field single_ledger list_ledger; do
        if "$today" check $name.yaml >/dev/null 2>&1; then fail "Today's engine has the $name"; fi
        hash=$(hash_of "$grown" $name.yaml --ticks 9 --save $name.save)
        [ "$hash" != "$plain" ] || fail "The new $name is not in the hash"
        loaded=$(hash_of "$grown" plain.yaml --ticks 0 --load $name.save)
        [ "$loaded" = "$hash" ] || fail "The new $name is not in the save"
        if "$grown" sim $name.yaml --replay plain.replay >/dev/null 2>errors ||
            ! grep -q 'other game data' errors; then
            fail "The new $name is not in the content's digest"
        fi
    done
}

mkdir "$work/source" "$work/files"
tar -C "$root" -cf - --exclude='./build*' --exclude=.git --exclude=node_modules . |
    tar -C "$work/source" -xf -
cd "$work/source"
grow
# Debug compiles fastest, and asserts.
scripts/build "$work/build" -DCMAKE_BUILD_TYPE=Debug -- released_programs >"$work/log" 2>&1 ||
    fail "The grown engine does not build: $(grep -A 4 -i error "$work/log" | head -n 40)"

cd "$work/files"
check_additions
check_today
ctest --test-dir "$work/build" --output-on-failure --no-tests=error -L released -LE window \
    -j "$(getconf _NPROCESSORS_ONLN)"
