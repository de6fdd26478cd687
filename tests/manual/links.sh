#!/bin/sh
# Each link between the project's pages leads to a file, and to a heading if it names one.
# Run it from the project's root.
set -eu

anchors() {
    sed -n 's/^#\{1,\} //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

failed=0
for page in *.md docs/*.md examples/*.md games/*/*.md; do
    [ -f "$page" ] || continue
    links=$(awk '/^```/ { code = !code } !code' "$page" | grep -o ']([^):]*)' | tr -d '])(')
    for link in $links; do
        file=$(dirname "$page")/${link%%#*}
        case $link in '#'*) file=$page ;; esac
        case $link in
        *'#'*) [ -f "$file" ] && anchors "$file" | grep -qxF -- "${link#*#}" && continue ;;
        *) [ -e "$file" ] && continue ;;
        esac
        echo "$page: the link to $link leads nowhere"
        failed=1
    done
done
exit "$failed"
