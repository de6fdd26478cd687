#!/bin/sh
# Draws Swarm's models and sprites into this folder. It needs awk and ImageMagick.
set -eu
cd "$(dirname "$0")"

cat >paint.mtl <<END
newmtl steel
Kd 0.62 0.74 0.88
newmtl dark
Kd 0.15 0.13 0.27
newmtl cyan
Kd 0.10 0.55 0.75
newmtl violet
Kd 0.45 0.25 0.85
newmtl magenta
Kd 0.75 0.14 0.45
newmtl amber
Kd 0.80 0.50 0.10
newmtl cyan-light
Kd 0.10 0.20 0.20
Ke 0.21 0.88 1.00
newmtl magenta-light
Kd 0.25 0.20 0.20
Ke 1.00 0.24 0.60
newmtl amber-light
Kd 0.25 0.20 0.20
Ke 1.00 0.62 0.12
newmtl green-light
Kd 0.10 0.20 0.10
Ke 0.30 0.90 0.48
newmtl grid
Kd 0 0 0
Ke 0.20 0.36 0.90
d 0.2
newmtl fence
Kd 0 0 0
Ke 0.20 0.45 1.00
END

# model NAME reads bevelled plates, one a line:
#   paint  copies  foot top taper  x y  x y ...
# Copies are turned evenly about the origin; -2 is the plate and its mirror image. The outline runs
# counter-clockwise at the height `foot`, and shrinks by `taper` towards `top`.
model() {
    awk 'function corner(i, z, size,    x, y) {
             x = flip * (mx + ($(6 + 2 * i) - mx) * size); y = my + ($(7 + 2 * i) - my) * size
             printf "v %.4g %.4g %.4g\n", x * c - y * s, x * s + y * c, z
         }
         BEGIN { print "mtllib paint.mtl" }
         {
             n = (NF - 5) / 2; mx = my = 0
             for (i = 0; i < n; i++) { mx += $(6 + 2 * i) / n; my += $(7 + 2 * i) / n }
             print "usemtl", $1
             for (copy = 0; copy < ($2 < 0 ? 2 : $2); copy++) {
                 flip = $2 < 0 && copy ? -1 : 1; turn = $2 < 0 ? 0 : 6.2831853 * copy / $2
                 c = cos(turn); s = sin(turn)
                 for (i = 0; i < n; i++) corner(flip < 0 ? n - 1 - i : i, $4, $5)
                 face = "f"; for (i = 0; i < n; i++) face = face " " (i - n); print face
                 if ($3 == $4) continue
                 for (i = 0; i < n; i++) corner(flip < 0 ? n - 1 - i : i, $3, 1)
                 for (i = 0; i < n; i++) {
                     j = (i + 1) % n; print "f", i - n, j - n, j - 2 * n, i - 2 * n
                 }
             }
         }' >"$1.obj"
}

# polygon SIDES RADIUS is the outline of a regular one.
polygon() {
    awk -v n="$1" -v r="$2" 'BEGIN {
        for (i = 0; i < n; i++) printf "%.3f %.3f ", -r * sin(6.2831853 * i / n), r * cos(6.2831853 * i / n)
    }'
}

model ship <<END
cyan       -2 0   0.3 0.5  0.4 -1.2  2.3 -1.9  2.0 -0.2  0.4 1.0
steel      -2 0.1 0.6 0.3  1.7 -1.5  2.3 -2.1  2.4 -0.4  1.9 1.5
steel       1 0.1 0.9 0.35 0 2.9  -0.85 0.1  -0.6 -1.7  0.6 -1.7  0.85 0.1
cyan-light  1 0.8 1.2 0.4  0 1.4  -0.38 0.2  0 -0.6  0.38 0.2
cyan-light  1 0.2 0.4 0.8  -0.5 -2.0  0.5 -2.0  0.5 -1.6  -0.5 -1.6
END
model blade <<END
steel       3 0   0.3 0.3  0 0  0.8 0.3  0.9 1.2  -0.3 2.0
cyan-light  1 0.3 0.6 0.5  $(polygon 6 0.6)
END
model spitter <<END
violet       5 0   0.6 0.3  -0.8 1.0  0.8 1.0  0.6 2.2  0 3.2  -0.6 2.2
dark         1 0.2 1.0 0.7  $(polygon 5 1.9)
amber-light  1 1.0 1.5 0.3  $(polygon 5 0.95)
END
model core <<END
violet         8 0   1.0 0.4  -1.5 4.0  1.5 4.0  1.2 6.0  0 7.6  -1.2 6.0
dark           1 0.3 1.8 0.75 $(polygon 8 5.4)
magenta-light  8 1.8 1.9 0.8  -0.5 2.9  0.5 2.9  0.7 3.6  -0.7 3.6
magenta        1 1.8 2.6 0.6  $(polygon 8 2.5)
amber-light    1 2.6 3.2 0.2  $(polygon 4 1.3)
END
model turret <<END
steel       -2 0.6 1.2 0.7  0.3 0.5  0.95 0.5  0.85 3.4  0.4 3.4
amber        1 0.8 1.8 0.65 $(polygon 6 2.4)
dark         1 1.8 2.1 0.8  $(polygon 6 1.4)
amber-light  1 2.1 2.5 0.3  $(polygon 6 0.85)
END
model plate <<END
violet         1 0   1.2 0.55 -2.2 -1.3  2.2 -1.3  3.3 0.6  0 2.3  -3.3 0.6
magenta-light  1 1.2 1.3 0.8  -1.0 -0.2  1.0 -0.2  0 0.7
END
model arm <<END
dark           1 -1   -0.4 0.7 -1.3 -4  1.3 -4  0.9 4  -0.9 4
violet        -2 -1   -0.5 0.3 1.0 -2.5  2.8 0.8  0.9 0.2
magenta-light  1 -0.4 -0.3 0.9 -0.16 -3  0.16 -3  0.16 3  -0.16 3
END
model repair <<END
dark         1 0   0.5 0.85 $(polygon 8 2.0)
green-light  2 0.5 0.8 0.8  -0.45 0  0.45 0  0.45 1.4  -0.45 1.4
green-light  2 0.5 0.8 0.8  0 -0.45  1.4 -0.45  1.4 0.45  0 0.45
END

# The arena has radius 1: a fence, and a faint web that shows how the ship moves.
awk 'function dot(r, turn) { printf "v %.4f %.4f 0\n", r * cos(turn), r * sin(turn) }
     function ring(r,    i, line) {
         for (i = 0; i < 72; i++) { dot(r, i * step); line = line " " (i - 72) }
         print "l" line, -72
     }
     BEGIN {
         step = 6.2831853 / 72
         print "mtllib paint.mtl\nusemtl grid"
         for (r = 1; r < 6; r++) ring(r / 6)
         for (i = 0; i < 72; i += 3) { dot(1 / 6, i * step); dot(1, i * step); print "l -1 -2" }
         print "usemtl fence"
         for (i = 0; i < 72; i++) {
             dot(1, i * step); dot(1.005, i * step); dot(1.005, (i + 0.85) * step); dot(1, (i + 0.85) * step)
             print "f -4 -3 -2 -1"
         }
     }' >arena.obj

# creature NAME DRAWING mirrors the drawing of a right half, which faces up in a box of +-100.
# A dark rim keeps each apart from its neighbours in a crowd.
creature() {
    convert -size 200x200 xc:none -draw "translate 99.5,99.5 stroke-linejoin round $2" \
        \( +clone -crop 100x200+100+0 +repage -flop -modulate 112 \) -compose Copy -composite \
        \( +clone -fill '#0a0414' -colorize 100 -channel A -morphology Dilate Disk:5 +channel \) \
        -compose DstOver -composite -resize 64x64 -depth 8 -strip "PNG32:$1.png"
}

# mite NAME LEGS DARK MIDDLE BRIGHT
mite() {
    creature "$1" "stroke $2 stroke-width 11 fill none
        polyline 20,-30 52,-52 40,-84  polyline 30,0 74,-6 84,-32  polyline 28,28 68,42 78,76
        stroke none fill $3 polygon 0,-30 42,-4 36,46 0,86
        fill $4 polygon 0,-24 24,0 18,42 0,70
        fill $5 polygon 0,-78 32,-46 24,-12 0,-2
        fill #ffe4f4 polygon 0,-58 11,-42 0,-24"
}

mite mite '#c81870' '#840a4a' '#f82488' '#ff3d9a'
mite nymph '#6830e0' '#3c14a0' '#8440ff' '#9d5cff'
creature wasp "fill #c86a00 polygon 8,-30 86,30 78,62 10,22
    fill #ffa010 polygon 8,-30 86,30 10,0
    fill #ffb020 polygon 0,-90 24,-34 18,34 0,90
    fill #5a2c08 polygon 0,16 20,8 18,28 0,36
    fill #fff6d8 polygon 0,-62 11,-38 0,-18"
creature beetle "stroke #c9a4ff stroke-width 10 fill none
    polyline 50,-16 82,-28  polyline 56,16 88,18  polyline 46,46 76,68
    stroke none fill #c9a4ff polygon 14,-52 44,-50 46,-74 14,-92 28,-68
    fill #241048 polygon 0,-62 34,-54 42,-28 0,-20
    fill #241048 polygon 3,-26 52,-34 68,10 46,62 3,86
    fill #45208c polygon 3,-20 36,-22 44,12 30,48 3,66
    fill #ffd070 polygon 0,-14 19,14 0,48  circle 17,-44 23,-44"
creature mote "fill #1fa858 polygon 0,-88 56,0 0,88  fill #5dff8f polygon 0,-88 56,0 0,14
    fill #e0ffe8 polygon 0,-44 20,-4 0,14"

# A pool of darkness sets a large enemy off from the horde.
convert -size 64x64 xc:'#05060f00' -draw 'fill #05060fe8 circle 31.5,31.5 54,31.5' \
    -channel A -blur 0x4 -depth 8 -strip PNG32:shadow.png

# An enemy shot is a white ring, as nothing in the horde is, and has a wide dark rim to stand out
# from whatever it flies over.
convert -size 200x200 xc:none -draw "translate 99.5,99.5
    fill #05060fd0 circle 0,0 97,0  fill #05060f circle 0,0 88,0  fill #ffffff circle 0,0 60,0
    fill #f00018 circle 0,0 40,0" \
    -blur 0x3 -resize 64x64 -depth 8 -strip PNG32:orb.png
