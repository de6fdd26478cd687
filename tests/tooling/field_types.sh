#!/bin/sh
# field_types.sh COMPILER [FLAG...]: the field macros take each right type, and refuse wrong ones.
set -eu
here=$(dirname "$0")
set -- "$@" -fsyntax-only -I "$here/../../include" "$here/field_types.c"

"$@" -Wall -Wextra -Wpedantic -Wconversion -Wno-missing-field-initializers -Werror

status=0
while IFS='|' read -r field member; do
    if errors=$("$@" "-DFIELD=$field" "-DMEMBER=$member" 2>&1 </dev/null); then
        echo "$field compiles for: $member" >&2
        status=1
    elif ! echo "$errors" | grep -q "error.*wrong.type.for.this.field.macro"; then
        echo "$field fails without saying why, for: $member" "$errors" >&2
        status=1
    fi
done <<'CASES'
VN_F32(m)|double m
VN_F32(m)|double m[2][2][2]
VN_F32(m)|int32_t m
VN_F32(m)|float *m
VN_F32(m)|float *m[2]
VN_VEC3(m)|double m[3]
VN_VEC3(m)|float m[2]
VN_ANGLES(m)|int m[3]
VN_BOOL(m)|int m
VN_U8(m)|uint32_t m
VN_BOOL(m)|uint16_t m
VN_I32(m)|float m
VN_I32(m)|int64_t m
VN_I32(m)|vn_vec3 m
VN_U32(m)|uint16_t m[2]
VN_U64(m)|float m[2]
VN_ENUM(m)|uint8_t m
VN_DURATION(m)|meters m
VN_COLOR(m)|float m[4]
VN_ENTITY(m)|uint32_t m[2]
VN_NAME(m)|const char *m
VN_PREFAB(m)|char m[16]
VN_STRUCT(Pair, m)|Cell m
VN_STRUCT(Pair, m)|double m
CASES
exit $status
