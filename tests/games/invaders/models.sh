#!/bin/sh
# The stored models are those that the sculptor writes. Usage: models.sh SCULPTOR FOLDER
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
(cd "$work" && "$1")
diff -rq "$work" "$2"
