#!/bin/sh
# Draws the templates' pictures into their folders. It needs awk and ImageMagick.
set -eu
cd "$(dirname "$0")"
# shellcheck source=scripts/paint.sh
. ../../../scripts/paint.sh

# sheet NAME CELL COLUMNS <TEXT: each paragraph is a row of frames, and each letter a pixel of the
# palette. A | adds the mirror image of what is before it. Each frame gets a dark outline.
sheet() {
    awk -v cell="$2" -v columns="$3" '
    function mirrored(half,   i, whole) {
        for (i = length(half); i > 0; i--) whole = substr(half, i, 1) whole substr(half, i, 1)
        return whole
    }
    function place(frame, line, word,   i, left) {
        if (sub(/\|$/, "", word)) word = mirrored(word)
        left = frame * cell + int((cell - length(word)) / 2)
        for (i = 1; i <= length(word); i++)
            if (substr(word, i, 1) != ".") pixel[left + i - 1, line] = substr(word, i, 1)
    }
    function filled(i, j) { return int(i / cell) == int(x / cell) && int(j / cell) == int(y / cell) && (i, j) in pixel }
    BEGIN {
        while ((getline < "palette.txt") > 0) palette[$1] = $2
        RS = ""
    }
    {
        count = split($0, lines, "\n")
        for (j = 2; j <= count; j++) {
            frames = split(lines[j], words, " ")
            for (f = 1; f <= frames; f++) place(f - 1, rows * cell + int((cell - count + 1) / 2) + j - 2, words[f])
        }
        rows++
    }
    END {
        print "# ImageMagick pixel enumeration: " columns * cell "," rows * cell ",255,srgba"
        for (y = 0; y < rows * cell; y++) for (x = 0; x < columns * cell; x++) {
            edge = filled(x - 1, y) || filled(x + 1, y) || filled(x, y - 1) || filled(x, y + 1)
            print x "," y ": (" (filled(x, y) ? palette[pixel[x, y]] ",255" : edge ? palette["k"] ",255" : "0,0,0,0") ")"
        }
    }' | convert txt:- -depth 8 -strip -define png:compression-level=9 "$1.png"
}

sheet ../survivors/sprites 16 4 <survivors.txt
sheet ../shooter/sprites 32 4 <shooter.txt

# Grass in a few shades, with tufts, pebbles and patches of earth.
paint ../survivors/ground 192 192 '
    speck = hash(column, row, 192, 3); tuft = hash(column, int((row + column % 2) / 2), 192, 5)
    h = cloud(u, v, 4, 1) + 0.05 * speck; shade = int(h * 7) / 7 + 0.3 * (tuft > 0.975)
    r = 0.06 + 0.05 * shade; g = 0.09 + 0.13 * shade; b = 0.14 + 0.08 * shade
    if (h < 0.37) { r = 0.11; g = 0.1; b = 0.15; if (speck > 0.97) { r = 0.17; g = 0.16; b = 0.23 } }'

# Islands with surf, beaches and woods, in a dark sea on which shots stand out.
paint ../shooter/sea 256 256 '
    h = cloud(u, v, 3, 4) + 0.008 * hash(column, row, 256, 1); depth = int(ramp(0.3, 0.64, h) * 5) / 5
    r = 0.03 + 0.02 * depth; g = 0.11 + 0.14 * depth; b = 0.24 + 0.13 * depth
    if (hash(int((column + 3 * row) / 4), row, 64, 2) > 0.988) { g += 0.06; b += 0.08 }
    if (h > 0.628) { r = 0.16; g = 0.36; b = 0.44 }
    if (h > 0.64) { r = 0.4; g = 0.37; b = 0.29 }
    if (h > 0.66) { s = int(4 * noise(u, v, 64, 6)) / 4 + (h > 0.73); r = 0.08 + 0.03 * s; g = 0.2 + 0.07 * s; b = 0.17 }'

paint ../shooter/clouds 128 128 '
    a = int(ramp(0.54, 0.8, cloud(u, v, 3, 7)) * 4) / 4'

# The plated walls of a trench, with lamps, and girders across it.
paint ../shooter/trench 240 160 '
    x = abs(column - 119.5); plate = hash(int(x / 20), int(row / 20), 8, column > 119); y = row % 80
    edge = 80 + 10 * int(2 * hash(1, int(row / 40), 4, 2 + (column > 119))); a = x > edge || y < 8
    grey(0.13 + 0.05 * int(3 * plate) / 2 + 0.06 * (row % 20 == 1) - 0.07 * (int(x) % 20 == 0 || row % 20 == 0))
    if (plate > 0.7 && row % 20 > 4 && row % 20 < 16 && int(x) % 20 > 3 && int(x) % 20 < 17 && row % 2) grey(0.07)
    if (x < edge + 2) grey(0.3)
    if (x < edge) { grey(y == 0 || y == 7 ? 0.15 : 0.1); a = y < 8 && (y % 7 == 0 || abs(int(x) % 14 - 7) == y) }
    r *= 1.05; g *= 0.9; b *= 1.6
    if (x > edge + 4 && x < edge + 6 && row % 20 > 7 && row % 20 < 13) { r = 0.2; g = 0.7; b = 0.7 }'
