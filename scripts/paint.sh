# shellcheck shell=sh
# For the scripts that draw art. It needs awk and ImageMagick.

# paint NAME WIDTH HEIGHT CODE: the code sets r, g, b and a, from 0 to 1, for the point u, v.
# The noise repeats, so that the pictures do.
paint() {
    awk -v width="$2" -v height="$3" '
    function abs(x) { return x < 0 ? -x : x }
    function clamp(x) { return x < 0 ? 0 : x > 1 ? 1 : x }
    function ramp(from, to, x) { x = clamp((x - from) / (to - from)); return x * x * (3 - 2 * x) }
    function grey(x) { r = g = b = x }
    function hash(i, j, n, seed,   h) {
        h = sin((i + 9 * n) % n * 127.1 + (j + 9 * n) % n * 311.7 + seed * 74.7) * 43758.5453
        return abs(h - int(h))
    }
    function noise(x, y, n, seed,   i, j, top, bottom) {
        x = (x + 2) * n; y = (y + 2) * n; i = int(x); j = int(y)
        x = ramp(0, 1, x - i); y = ramp(0, 1, y - j)
        top = hash(i, j, n, seed) * (1 - x) + hash(i + 1, j, n, seed) * x
        bottom = hash(i, j + 1, n, seed) * (1 - x) + hash(i + 1, j + 1, n, seed) * x
        return top * (1 - y) + bottom * y
    }
    function cloud(x, y, n, seed,   k, sum) {
        for (k = 0; k < 4; k++) sum += noise(x + k * 0.13, y + k * 0.29, n * 2 ^ k, seed + k) / 2 ^ k
        return sum / 1.875
    }
    # How far a point is from the border between the cells of scattered points.
    function border(x, y, n,   i, j, d, first, second) {
        x = (x + 2) * n; y = (y + 2) * n; first = second = 9
        for (i = int(x) - 1; i <= int(x) + 1; i++) for (j = int(y) - 1; j <= int(y) + 1; j++) {
            d = sqrt((i + hash(i, j, n, 1) - x) ^ 2 + (j + hash(i, j, n, 2) - y) ^ 2)
            if (d < first) { second = first; first = d } else if (d < second) second = d
        }
        return second - first
    }
    function byte(x) { return int(clamp(x) * 255 + 0.5) }
    BEGIN {
        print "# ImageMagick pixel enumeration: " width "," height ",255,srgba"
        for (row = 0; row < height; row++) for (column = 0; column < width; column++) {
            u = (column + 0.5) / width; v = (row + 0.5) / height; a = 1
            '"$4"'
            if (byte(a) == 0) grey(0)
            printf "%d,%d: (%d,%d,%d,%d)\n", column, row, byte(r), byte(g), byte(b), byte(a)
        }
    }' | convert txt:- -depth 8 -strip -define png:compression-level=9 "$1.png"
}
