#!/bin/sh
# Draws sprites.png, sprites.xml and icon.png. It needs librsvg2-bin, ImageMagick and pngquant.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
atlas_width=1280 left=0 top=0 bottom=0

# sprite NAME WIDTH HEIGHT reads one figure a line, in world units about its centre, facing up:
#   finish colour copies outline
# finish   plate (bevelled metal), flat, line, or lamp (it glows)
# copies   so many, turned evenly; m adds the mirror image; h joins a right half to its mirror image
# outline  corners, "o X Y RADIUS", or the data of an SVG path
# `density` is the pixels in a unit, and `sun` the angle from which the light comes.
sprite() {
    width=$(($2 * density)) height=$(($3 * density))
    [ $((left + width)) -le $atlas_width ] || left=0 top=$bottom
    awk -v w="$2" -v h="$3" -v sun="$sun" -v density="$density" -f figures.awk |
        rsvg-convert -w $((3 * width)) -h $((3 * height)) |
        convert - -resize "${width}x$height!" -repage "+$left+$top" miff:- >>"$work/all.miff"
    echo " <SubTexture name=\"$1\" x=\"$left\" y=\"$top\" width=\"$width\" height=\"$height\"/>" >>"$work/frames"
    left=$((left + width + 2))
    [ $((top + height + 2)) -le "$bottom" ] || bottom=$((top + height + 2))
}

# Foes are drawn facing up and fly down, so the sun is behind them.
density=14 sun=110
steel=566078 iron=2b3042 rust=d4622a bone=d8d2c4 brass=c8963c glass=1f8f9c
soot=241a30 slate=4a3c64 gold=e8b050 rose=ff4f8b lime=8cff5a frost=7fe4ff

sprite icebreaker 24 28 <<END
plate $iron  h 0 -9  9 -9  11.4 -6  11.4 -3  7 -1  0 -1
plate $steel m 2 -8  5.5 -8  5 -13  2.6 -13
lamp  ff9a50 m 2.9 -12.6  4.7 -12.6  4.7 -13.2  2.9 -13.2
plate $steel h 0 13.4  3.4 9  4.2 3  7 0  7 -7  4 -10.5  0 -10.5
plate $rust  m 0.3 12.4  3 8.6  3.5 4  0.3 6.4
plate $rust  m 4.2 1.6  6.4 -0.6  6.4 -6.6  4.6 -8.6  4.2 -4
line  $iron  m M4.6 -1.6L6.2 -2.6M4.6 -3.2L6.2 -4.2M4.6 -4.8L6.2 -5.8M0.8 10L2.6 8.2M0.8 8.6L2.8 6.6
plate $bone  h 0 -5.2  2.6 -5.6  3 -8.6  0 -9.6
lamp  $frost h 0 -6.5  1.9 -6.7  2 -7.3  0 -7.1
plate $iron  1 o 0 0 4
plate $bone  8 -0.8 2.7  0.8 2.7  1.1 3.7  -1.1 3.7
lamp  $rose  1 o 0 0 1.9
lamp  $rose  m 8 -7.6  10.2 -5.6  10.2 -5  8 -7
END
sprite jaw 10 24 <<END
plate $bone  1 -1 9  -4.4 7.4  -1 6  -4.2 4  -1 2.8  -3.8 0.6  -1 -0.4  0 4
plate $steel 1 -2.4 11.6  1.6 8  4 1.5  4.4 -6  2.4 -11.2  -2 -11.2  -3 -7  -1.4 -2  -1 7
plate $rust  1 -1.2 9.8  1.3 7.2  3.3 1.3  3.6 -4.6  1 -3  0.3 3
line  $iron  1 M0.6 5L2.2 4.4M0.9 2.4L3 1.6M1.2 -0.2L3.2 -1.2
plate $iron  1 o 0.4 -8 2.4
plate $bone  1 o 0.4 -8 1.1
lamp  $rose  1 -0.6 -4.2  0 -4.2  -0.2 4  -0.5 4
END
sprite heliostat 22 22 <<END
plate $brass 6 -0.8 4  0.8 4  0.6 10.6  -0.6 10.6
plate $iron  1 M-9.4 0A9.4 9.4 0 0 0 9.4 0A9.4 9.4 0 0 0 -9.4 0M-7.8 0A7.8 7.8 0 0 1 7.8 0A7.8 7.8 0 0 1 -7.8 0
lamp  $lime  24 -0.14 8.3  0.14 8.3  0.14 8.9  -0.14 8.9
plate $brass 12 -1 4  1 4  0 7.4
END
sprite mirror 10 16 <<END
plate $brass h 0 7.7  4.6 2  3.6 -3.4  1 -6  1 -7.7  0 -7.7
plate $glass m 0.25 6.2  3.7 1.8  0.25 0.4
plate 17677c m 0.25 -0.1  3.7 1.3  2.9 -3  0.25 -5.4
flat  d8ffff70 1 -0.7 4.8  -2.8 2  -2 1.7  -0.7 3.4
flat  d8ffff40 1 0.8 -0.6  2.8 0.2  0.8 -2.4
lamp  $lime  1 o 0 0.2 0.55
END
sprite phoenix 14 28 <<END
plate $slate m M1 -4Q7 -7 6.4 -12.6Q3 -10 0.6 -6Z
plate $gold  m M0.6 -5Q4.4 -9 3 -13.4Q1 -10 0 -6Z
plate $soot  h 0 -13.7  1.3 -9  0.8 -4  0 -4
plate $soot  h 0 9  2 7  2.4 4.6  5.8 2.6  5.6 -2  3 -6.4  0 -7.8
plate $gold  m 0.4 5.4  5 2.2  4.8 -1.4  3.6 -3.4  3.6 1  0.4 3.6
plate $slate m 0.2 -3.4  2.8 -2.6  2.4 -5.6  0.2 -6.8
plate $slate h 0 12  2.2 9.4  3.6 5.4  1.4 6.6  0 5.6
plate $gold  h 0 13.7  0.9 11  0 9.2
lamp  $frost m 0.9 9.8  1.7 9.2  2 8  1.1 8.8
plate $slate 1 o 0 0 3
lamp  $frost 1 o 0 0 1.9
END
sprite wing 14 14 <<END
plate $slate 1 -5.6 -1  -4.4 5  -2.6 0  -1.4 6.2  0.4 0  2 6.6  3.2 0  5.4 6.2  6 -3
lamp  $frost 1 M-4.4 3L-4.6 -1L-4.1 -1ZM-1.4 4.2L-1.6 -1L-1.1 -1ZM1.9 4.6L1.3 -1L1.8 -1ZM5.2 4L4.2 -1L4.7 -1Z
plate $soot  1 -6.6 0.6  -2 0.4  2 0  6.6 -1.4  6.4 -5.6  0 -5.2  -6.6 -2.4
plate $gold  1 -6 -2  0 -4.7  5.8 -5  5.8 -3.8  0 -3.2
plate $slate 1 o 4.6 -2.4 1.6
lamp  $frost 1 o 4.6 -2.4 0.7
END
sprite pinion 14 18 <<END
plate $slate 1 M-6 -5Q-4 1 -4.4 6Q-2 1 -2.4 -4Z
plate $slate 1 M-4 -6Q-0.6 0 -0.4 8.4Q2 1 -0.4 -5Z
plate $slate 1 M-2 -6.4Q3 -1 4 7.4Q5 -1 1 -6Z
plate $gold  1 M-6 -8.4Q7.6 -9 6.6 4Q4.6 -5 -6 -5.6Z
lamp  $frost 1 M-3.9 3L-4 -3L-3.5 -3ZM0 5L-1 -3L-0.4 -3ZM3.9 4L1.8 -3L2.4 -3Z
plate $soot  1 M-6.6 -7.4Q1 -7.4 3.4 -3Q-1 -4 -6.6 -2.8Z
END
sprite harrow 22 14 <<END
plate $bone  m 3 1  4 5  5 1  6 1  7.2 5.6  8 1
plate $steel 1 M0 -5Q11 -5 10.4 6.6Q8.6 0.6 0 1.6Q-8.6 0.6 -10.4 6.6Q-11 -5 0 -5Z
plate $rust  m M3.4 -3.8Q9.6 -2.8 9.8 3Q7.6 -0.6 3.4 -0.6Z
line  $iron  m M5.2 -3.2L4.8 -0.6M7 -2.2L6.2 0M8.4 -0.8L7.6 0.6
plate $iron  h 0 4.6  2 3  3.2 -1  2.4 -6.4  0 -5.6
lamp  $rose  1 o 0 0 1.4
lamp  ff9a50 m 0.8 -5.7  2 -6.1  2 -5.3  0.8 -5
END
sprite gnomon 18 18 <<END
plate $iron  3 -1.2 0  1.2 0  2 -5.6  -2 -5.6
plate $brass 3 0 8.7  1.6 5.6  4 1  -4 1  -1.6 5.6
plate $glass 3 0 6.6  2.2 2.4  -2.2 2.4
plate $bone  1 o 0 0 3.2
line  $iron  12 M0 2.2L0 2.9
lamp  $lime  1 o 0 0 1.4
lamp  $lime  3 o 0 -4.7 0.4
END
sprite sundog 14 14 <<END
plate $gold  5 M-1.4 2Q0 6 3.6 5.7Q1.6 4.4 1.6 2Z
plate $slate 5 M0.6 2Q4 4.6 6 2Q3.6 2.4 2 0.4Z
plate $soot  1 o 0 0 3.4
lamp  $frost 10 -0.12 2.3  0.12 2.3  0.12 2.9  -0.12 2.9
lamp  $frost 1 o 0 0 1.5
END
sprite eye 12 12 <<END
plate $bone  1 o 0 0 5.6
line  $iron  16 M0 4.3L0 5.3
plate $iron  1 o 0 0 3.9
plate $brass 6 0 3.7  2.6 2.4  1.2 1.6  -0.6 2.2
lamp  $lime  1 o 0 0 1.7
END
sprite barge 12 14 <<END
plate $iron  m 2 4  5.6 2.6  5.6 -5  2 -6.6
plate $glass m 3 2.8  5 2  5 -0.8  3 -0.8
plate $glass m 3 -1.3  5 -1.3  5 -4.4  3 -5.3
plate $bone  h 0 6.7  2 5  2.8 0  2.2 -5.6  0 -5
plate $brass h 0 3.6  1.4 2.4  1.4 -2.4  0 -3.4
lamp  $lime  1 o 0 0 0.8
END
sprite trawler 10 10 <<END
plate $iron  h 0 1  4 1  4 -1.4  0 -2
plate $rust  m 3.4 4.6  4.7 2  4.7 -3  3.6 -4.2  2.7 -2  2.7 2
line  $iron  m M3 0.6L4.4 0.6M3 -0.4L4.4 -0.4M3 -1.4L4.4 -1.4
plate $steel h 0 3.8  1.6 2.6  2 -2  1 -4  0 -4
plate $bone  h 0 -1.2  1.2 -1.4  0.7 -3.2  0 -3.2
lamp  $rose  1 o 0 0.8 0.8
END
sprite berg 10 10 <<END
plate 6c9cc8 1 -1 4.6  2.8 3.6  4.6 0.4  3.4 -3.2  0 -4.6  -3.8 -3  -4.6 1.4
flat  b4dcf4 1 0 -4.3  -3.5 -2.8  -1.4 -0.6  1.4 -1.4
flat  8cc0e4 1 -1.4 -0.6  1.4 -1.4  2 1.4  -0.6 2
flat  48709c 1 -0.6 2  2 1.4  2.7 3.3  -0.9 4.3
flat  d8f2ff 1 0 -4.3  3.2 -3  1.4 -1.4
END
sprite base 8 8 <<END
plate $iron  4 -1.2 1  1.2 1  0.8 3.8  -0.8 3.8
plate $brass 1 -1.3 3  1.3 3  3 1.3  3 -1.3  1.3 -3  -1.3 -3  -3 -1.3  -3 1.3
END
sprite turret 6 8 <<END
plate $steel m 0.25 0  0.95 0  0.85 3.8  0.35 3.8
plate $bone  h 0 1.6  1.6 1.4  2.3 -0.4  1.4 -2.2  0 -2.2
lamp  $rose  1 o 0 -0.3 0.7
END
sprite prism 8 8 <<END
plate $brass m 1 -1  3.7 -2.4  3.2 2  2.2 3.2  2.2 0
plate $glass h 0 3.7  1.9 -0.6  0 -3.7
flat  d8ffff70 1 0 3  1.4 -0.6  0 -0.2
lamp  $lime  1 o 0 -0.6 0.6
END
sprite censer 8 8 <<END
plate $gold  6 -0.7 2  0.7 2  0 3.9
plate $soot  1 o 0 0 2.6
plate $slate 3 0.2 0.6  0.2 2.3  1.6 1.7  2.1 -1  0.6 -0.2
lamp  $frost 1 o 0 0 0.9
END
sprite raptor 8 8 <<END
plate $slate m 0 1.4  2.4 0  3.8 2.4  3.6 -1.6  1.4 -2.6  0 -1.6
plate $gold  m 2.6 -0.4  3.5 1.2  3.3 -1.4  1.8 -2
plate $soot  h 0 3.8  1.1 1  0.9 -2  0 -3.8
lamp  $frost h 0 2  0.45 0.7  0 -0.6
END
sprite gnat 6 6 <<END
plate $rust  m 0.4 0.8  2 0.4  2.2 2.3  2.8 -0.4  1.8 -2  0.4 -1.2
plate $steel h 0 2.2  0.9 1  0.9 -1.4  0 -2.2
lamp  $rose  1 o 0 0.4 0.5
END
sprite skiff 6 6 <<END
plate $brass m 0.3 1.6  2.8 -1.2  2.4 -2.4  0.3 -1
plate $bone  h 0 2.8  1 0.2  0.6 -1.8  0 -1.4
lamp  $lime  h 0 1.2  0.4 0  0 -0.6
END
sprite ember 6 6 <<END
plate $gold  m M0.4 1.4Q3 0.6 2.4 -2.7Q1.6 -0.6 0.4 -0.8Z
plate $soot  h 0 2.6  1.3 0.6  0.8 -1  0 -2.6
lamp  $frost 1 o 0 0.5 0.55
END

# The hangar shows the players' ships close up. Parts are drawn where they sit on a hull.
density=32 sun=250
pearl=dfe8f5 navy=3c4c6c cyan=50e0ff
sprite swift 6 7 <<END
plate $navy  m 0.4 0.6  2.7 -1.3  2.8 -2.5  1.6 -1.8  0.4 -1.9
plate $pearl m 0.5 0.9  2.5 -1.2  2.55 -1.8  1.5 -1.2  0.5 -1.2
plate $pearl h 0 3.3  0.5 2  0.85 0  0.7 -1.9  0 -2.2
line  $navy  m M0.25 -1L0.25 -1.8M0.1 2.1L0.35 1.9
END
sprite moth 7 7 <<END
plate $gold  m M0.4 -0.4Q2.8 -0.6 2.4 -2.9Q1 -2.4 0.4 -1.6Z
plate $navy  m M0.4 1Q2 0.6 3 2.7Q3.9 -0.6 1.8 -1.3L0.4 -1.4Z
plate $pearl m M0.6 0.6Q2.2 0.3 2.95 1.8Q3.2 -0.5 1.7 -0.9L0.6 -1Z
plate $gold  m o 2.3 0.1 0.35
plate $pearl h 0 2.4  0.7 1.6  0.9 0  0.6 -1.9  0 -2.2
END
sprite livery 4 4 <<END
flat  ffffff m 0.95 0.1  1.7 -0.7  1.7 -1.05  0.95 -0.45
plate ffffff h 0 1.4  0.42 0.5  0.42 -0.3  0 -0.7
END
sprite twin 4 4 <<END
plate $steel m 0.75 -1.8  1.25 -1.8  1.2 0.4  1.1 1.2  0.9 1.2  0.8 0.4
lamp  $cyan  m o 1 1.2 0.1
END
sprite fan 6 4 <<END
plate $brass m 1.2 -1.8  1.7 -1.9  2.7 0.3  2.35 0.5
plate $brass m 0.6 -1.7  1.15 -1.8  1.5 1.2  1.1 1.3
lamp  ffe080 m o 2.5 0.4 0.15
lamp  ffe080 m o 1.3 1.25 0.15
END
sprite lance 4 7 <<END
plate 7c64c8 m 0.3 3.3  0.7 2.2  0.85 -0.4  1.4 -1.4  1.3 -3.2  0.35 -3.2
lamp  c8a0ff m 0.22 2.6  0.32 2.6  0.36 0.2  0.24 0.2
END
sprite seekers 9 4 <<END
plate $iron  h 0 0.2  3.2 0  3.2 -0.5  0 -0.5
plate d84848 m 2.9 0.6  3.15 1.6  3.4 0.6  3.5 0.6  3.75 1.6  4 0.6
plate $pearl m 2.75 0.8  4.15 0.8  4.15 -0.8  3.8 -1.4  3.1 -1.4  2.75 -0.8
line  $navy  m M3.45 0.6L3.45 -1
END
sprite outriders 10 4 <<END
plate $iron  h 0 0.2  3.6 0  3.6 -0.4  0 -0.5
plate $steel m 3.75 0  4.15 0  4.1 1.8  3.8 1.8
plate 38b888 m 3.95 0.9  4.8 -0.4  4.5 -1.7  3.95 -1.1  3.4 -1.7  3.1 -0.4
lamp  80ffd0 m o 3.95 -0.2 0.22
END
sprite putter 2 2 <<END
plate $steel h 0 0.8  0.4 0.8  0.55 -0.6  0 -0.6
END
sprite ion 4 3 <<END
plate $steel m 0.3 1.2  1.1 1.2  1.35 0  1.25 -0.9  0.35 -0.9
lamp  $cyan  m 0.5 -0.75  1.1 -0.75  1.1 -0.95  0.5 -0.95
END
sprite torch 6 4 <<END
plate $rust  m 1 1.4  1.8 1.2  2.7 -1.6  2 -0.8  1 -0.8
plate $steel h 0 1.6  0.6 1.6  0.6 0.2  1.1 -1.3  0 -1.3
lamp  ffb060 h 0 -1.15  0.85 -1.15  0.9 -1.4  0 -1.4
END
sprite tender 6 6 <<END
plate $navy  m 0.6 1.4  2.7 0.8  2.7 -2.2  2 -2.7  0.6 -2
plate $pearl m 1.5 2  2.3 1.6  2.3 -1.9  1.5 -1.9
plate $pearl h 0 2.8  0.7 2.4  1 -1  0.6 -2.4  0 -2.4
lamp  $cyan  h 0 1.9  0.45 1.7  0.5 1.3  0 1.4
END
sprite berth 11 11 <<END
flat  10141e 1 o 0 0 5.3
flat  b08820 24 -0.1 4.55  0.5 4.5  0.2 5.1  -0.45 5.1
plate 2c3448 1 o 0 0 4.4
line  485470 4 M0 2.2L0 4M-0.5 3.9L0.5 3.9
lamp  2888b0 4 o 2.7 2.7 0.16
END
sprite scrap 2 2 <<END
plate ffd860 1 0 0.92  0.8 0.46  0.8 -0.46  0 -0.92  -0.8 -0.46  -0.8 0.46
flat  583808 1 o 0 0 0.34
END
sprite gem 2 2 <<END
flat  ffc030 h 0 0.95  0.55 0  0 -0.95
flat  fff0b0 1 0 0.95  -0.55 0  0 -0.2
flat  d07810 1 0 -0.95  0.55 0  0 -0.2
END

# Shots have a dark rim and a white heart, so that they read on anything.
density=20
for shot in rose:ff3d8a amber:ff7a28 lime:48e040 violet:b45cff frost:28b8ff; do
    name=${shot%:*} color=${shot#*:}
    sprite "$name-orb" 3 3 <<END
flat 0a0414d0 1 o 0 0 1.45
flat $color   1 o 0 0 1.2
flat ffffff70 1 o 0 0 0.9
flat ffffff   1 o 0 0 0.68
END
    sprite "$name-seed" 2 4 <<END
flat 0a0414d0 1 M0 1.95Q1.9 -0.2 0 -1.95Q-1.9 -0.2 0 1.95Z
flat $color   1 M0 1.65Q1.45 -0.2 0 -1.65Q-1.45 -0.2 0 1.65Z
flat ffffff   1 M0 1.1Q0.7 -0.1 0 -1Q-0.7 -0.1 0 1.1Z
END
done

convert -size "${atlas_width}x$bottom" xc:none "$work/all.miff" -background none -flatten -depth 8 png32:- |
    pngquant --nofs --speed 1 --strip - >sprites.png
{ echo '<TextureAtlas imagePath="sprites.png">' && cat "$work/frames" && echo '</TextureAtlas>'; } >sprites.xml

# The icon is the Swift against the sun.
swift=$(sed -n 's/.*"swift" x="\(.*\)" y="\(.*\)" width="\(.*\)" height="\(.*\)".*/\3x\4+\1+\2/p' sprites.xml)
convert -size 256x256 xc:none -fill '#a02808' -draw 'circle 128,128 128,2' -fill '#f07818' -draw 'circle 128,128 128,24' \
    \( sprites.png -crop "$swift" +repage \) -gravity center -geometry +0-6 -composite -depth 8 -strip png32:icon.png
