#!/bin/sh
# The stored models are the ones that the program makes. Usage: models.sh SCULPT FOLDER
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$1" "$work"
for model in "$2"/*.obj; do cmp "$model" "$work/${model##*/}"; done
