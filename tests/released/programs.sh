#!/bin/sh
# Compiles the games, examples and template of each release against today's engine, and opens that
# release's files in them. Usage: programs.sh BUILD_FOLDER, where today's tests are built
set -eu
here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../.." && pwd)
build=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CMAKE_GENERATOR=Ninja CMAKE_PREFIX_PATH="$work/prefix"
export HELD_CLOCK="$build/tests/bin/libheld_clock.so"

fail() {
    echo "$1" >&2
    exit 1
}

# quietly COMMAND... shows what it printed only if it fails.
quietly() {
    "$@" >"$work/log" 2>&1 && return
    tail -n 40 "$work/log" >&2
    fail "This failed for the release $release: $*"
}

unpack() {
    git -C "$root" cat-file -e "$commit^{commit}" 2>/dev/null ||
        fail "The release $commit is not in this checkout's history, so its programs cannot be
checked. Use a whole clone, or run 'git fetch --unshallow'."
    mkdir -p "$source"
    git -C "$root" archive -o "$work/source.tar" "$commit"
    tar -xf "$work/source.tar" -C "$source"
}

# A checksum could be changed along with its file. The history cannot.
compare_stored_files() {
    for file in "$source"/tests/replay/games/* "$source"/tests/replay/samples/*; do
        cmp "$file" "$root/${file#"$source/"}" || fail "A released file was changed. Restore it."
    done
}

build_games_and_examples() {
    quietly cmake -S "$here/programs" -B "$programs" "-DRELEASE=$source" -DCMAKE_BUILD_TYPE=Release
    quietly cmake --build "$programs"
    ln -s "$work/prefix/bin/vernier" "$programs/bin/vernier"
}

# Fills in the release's template as its `vernier new` did.
build_template() {
    game=$source/template
    mkdir "$game"
    for file in "$source"/cli/template/*; do
        sed -e "s|@CMAKE_ENGINE@|$work/prefix|" -e 's/@[A-Z_]*NAME@/template/g' "$file" \
            >"$game/$(basename "$file" .in)"
    done
    quietly env CFLAGS=-pedantic-errors make -C "$game" all ship
    ln -s "$game/build/bin/template" "$programs/bin/template"
}

open_files() {
    for folder in "$here/$release"/*; do
        name=${folder##*/}
        # These two are opened by the engine's own programs, in `make test`.
        case $name in tour | arena) continue ;; esac
        echo "$release: $name"
        "$here/open.sh" "$folder" "$programs/bin/$name"
        [ ! -d "$folder/data" ] ||
            "$here/user_files.sh" "$folder" "$build/tests/bin/print_user_files" "$programs/bin/$name"
    done
}

# New games play under today's rules, so here the release's own tests are the judge.
play_anew() {
    echo "$release: examples, tutorial and bots"
    quietly "$source/tests/manual/examples.sh" "$programs"
    quietly "$source/tests/manual/tutorial.sh" "$programs"
    for name in $("$source/scripts/list-games") template; do
        quietly "$source/tests/support/bot.sh" "$programs/bin/$name" 900
    done
}

commits=$(cat "$here/commits")
[ -n "$commits" ] || fail "$here/commits lists no release"
cmake --install "$build" --prefix "$work/prefix" >/dev/null
for commit in $commits; do
    release=$(echo "$commit" | cut -c 1-7)
    source=$work/$release programs=$work/$release-build
    unpack
    compare_stored_files
    build_games_and_examples
    build_template
    open_files
    play_anew
done
