#!/bin/sh
# coverage.sh LIBRARY OBJECT...: the driver's objects call each public function of the library,
# unless uncalled.txt says why not.
set -eu
library=$1
shift

{
    nm -g --defined-only "$library" | awk '$3 ~ /^vn_/ && $3 !~ /vni_|_$/ { print "public", $3 }'
    nm -u "$@" | awk '$1 == "U" { print "called", $2 }'
    sed -n 's/^vn_/listed &/p' "$(dirname "$0")/uncalled.txt"
} | awk '
function fail(why) { print why; failed = 1 }
$1 == "public" { public[$2]; count++ }
$1 == "called" { called[$2] }
$1 == "listed" { listed[$2]; if (NF < 3) fail("uncalled.txt gives no reason for " $2) }
END {
    if (!count) fail("the library has no public function")
    for (name in public) {
        if (!(name in called) && !(name in listed))
            fail("the driver never calls " name ": see tests/driver/README.md")
    }
    for (name in listed) {
        if (name in called || !(name in public)) fail("take " name " out of uncalled.txt")
    }
    exit failed
}'
