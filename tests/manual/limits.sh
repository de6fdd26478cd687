#!/bin/sh
# Each number in docs/limits.md is that of the constant, or the array's length, which its row names.
# Run it from the project's root.
set -eu

rows=$(sed -n 's/.*| \([0-9,]*\)\( MiB\)\{0,1\} <!-- \([a-z_.]*\) \([A-Za-z_]*\) -->.*/\3 \4 \1\2/p' \
    docs/limits.md | tr -d ,)
if [ "$(echo "$rows" | wc -l)" != "$(grep -c '^|.*| [0-9]' docs/limits.md)" ]; then
    echo "docs/limits.md: a row lacks the comment that names its constant"
    exit 1
fi

echo "$rows" | {
    failed=0
    while read -r file constant stated unit; do
        [ -z "$unit" ] || stated=$((stated << 20))
        defined=$(find include src -name "$file" -exec sed -n \
            -e "s/.*[ {]$constant = \([0-9 <*]*\).*/\1/p" -e "s/^    .*[ *]$constant\[\([0-9]*\)\];.*/\1/p" {} +)
        # shellcheck disable=SC2004 # it holds an expression, which dash expands only so
        if [ -z "$defined" ] || [ "$((${defined}))" != "$stated" ]; then
            echo "docs/limits.md says $stated, but $constant in $file is ${defined:-gone}"
            failed=1
        fi
    done
    exit "$failed"
}
