#!/bin/sh
# The public headers pass the check of their comments, and it refuses what it should.
set -eu
check=$(dirname "$0")/../../scripts/check-comments
header=$(mktemp)
trap 'rm -f "$header"' EXIT

# expect NAME LINE...: the check refuses that name alone, or with "" accepts the lines.
expect() {
    wanted=$1
    shift
    printf '%s\n' "$@" >"$header"
    refused=""
    errors=$("$check" "$header" 2>&1) || refused=$(echo "$errors" | cut -d ' ' -f 2)
    [ "$refused" = "$wanted" ] || { echo "refused \"$refused\" in: $*" >&2 && exit 1; }
}

get='VN_API const char *vn_get(void);'
set='VN_API void vn_set(int x);'
expect "" '/// Returns x.' "$get" '' '/// Sets x,' '/// which lasts.' "$set"
expect "" '#define VERNIER_X_H' '#define VN_PRIVATE_(x) x'
expect "" '/// One or two.' '#ifdef X' '#define VN_N 1' '#else' '#define VN_N 2' '#endif'
expect vn_get "$get"
expect vn_get '// Returns x.' "$get"
expect vn_get '/// Returns x.' '' "$get"
expect vn_set '/// Gets or sets x.' "$get" "$set"
expect vn_set '/// Returns x.' "$get" '/// Likewise sets it.' "$set"
expect vn_set '/// Its x.' "$set"
expect vn_twice 'static inline int vn_twice(int x) { return 2 * x; }'
expect VN_TWICE '#define VN_TWICE(x) (2 * (x))'
expect vn_pair 'typedef struct vn_pair {' '} vn_pair;'
expect vn_hook 'typedef void (*vn_hook)(void);'
"$check"
