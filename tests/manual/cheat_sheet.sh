#!/bin/sh
# Each public function and macro has a place on the cheat sheet, and the manual names none that does
# not exist. Run it from the project's root.
set -eu

# shellcheck disable=SC2016 # the dollars are awk's
awk '
function each_name(text, found) {
    while (match(text, /(^|[^A-Za-z0-9_])(vn|VN)_[A-Za-z0-9_]+/)) {
        name = substr(text, RSTART, RLENGTH)
        text = substr(text, RSTART + RLENGTH)
        sub(/^[^vV]/, "", name)
        found[name] = FILENAME ":" FNR
    }
}
FILENAME ~ /cheat-sheet/ { each_name($0, listed) }
FILENAME ~ /\.md$/ { each_name($0, mentioned); next }

/^\/\// { each_name($0, mentioned); next }
{ each_name($0, declared) }
/^(VN_API|static inline) |^#define (vn|VN)_[A-Za-z0-9_]*\(/ {
    match($0, /(vn|VN)_[A-Za-z0-9_]*\(/)
    name = substr($0, RSTART, RLENGTH - 1)
    if (name ~ /_$/ || name == "VN_PRINTF") next
    sub(/^vn_type_of_/, "", name)
    public[name] = FILENAME ":" FNR
    count++
}
END {
    for (name in public) {
        getter = name
        sub(/^vn_set_/, "vn_", getter)
        if (name in listed || (getter in public && getter in listed)) continue
        print public[name] ": " name " is not in docs/cheat-sheet.md"
        failed = 1
    }
    for (name in mentioned) {
        if (name in declared || name ~ /^vn_X_/) continue
        print mentioned[name] ": there is no " name
        failed = 1
    }
    exit failed || count == 0
}' docs/*.md include/vernier/*.h
