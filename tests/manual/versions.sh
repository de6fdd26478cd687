#!/bin/sh
# Each version in docs/compatibility.md is the one in the source. Run it from the project's root.
set -eu

rows=$(sed -n 's/.*| \([0-9]*\) <!-- \(.*\) -->.*/\1 \2/p' docs/compatibility.md)
[ -n "$rows" ]
echo "$rows" | while read -r version file name; do
    grep -Eq " $name (= )?(\{.*, )?${version}([ ,}]|\$)" "$file" && continue
    echo "$file: $name is not $version, as docs/compatibility.md says"
    exit 1
done
