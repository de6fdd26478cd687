#!/bin/sh
# Draws the backdrops. It needs librsvg2-bin, ImageMagick and pngquant.
set -eu
cd "$(dirname "$0")"

# picture NAME WIDTH HEIGHT COLOURS reads the body of an SVG file. Few colours keep the page small.
picture() {
    { echo "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 $2 $3'>" && cat && echo '</svg>'; } |
        rsvg-convert | pngquant --nofs --speed 1 --strip "$4" - >"$1.png"
}

# fold_edge WIDTH HEIGHT fades what hangs below that size in at the top, and turns the picture over.
fold_edge() {
    strip=$1x$(($2 / 4))
    convert - \( +clone -crop "$strip+0+$2" +repage -size "$strip" gradient: -alpha off -compose CopyOpacity -composite \) \
        -compose Over -composite -crop "$1x$2+0+0" +repage -transpose png24:-
}

# noise SIDE KIND FREQUENCY OCTAVES SEED LEVELS is a square of grey noise that repeats.
noise() {
    all=$(($1 + $1 / 4))
    printf '<image width="%s" height="%s" href="data:image/png;base64,' "$1" "$1"
    echo "<svg xmlns='http://www.w3.org/2000/svg' width='$all' height='$all'>
      <filter id='n' x='0' y='0' width='1' height='1' color-interpolation-filters='sRGB'>
      <feTurbulence type='$2' baseFrequency='$3' numOctaves='$4' seed='$5'/>
      <feColorMatrix values='0 0 0 1 0  0 0 0 1 0  0 0 0 1 0  0 0 0 0 1'/>
      <feComponentTransfer><feFuncR type='table' tableValues='$6'/><feFuncG type='table' tableValues='$6'/>
        <feFuncB type='table' tableValues='$6'/></feComponentTransfer></filter>
      <rect width='100%' height='100%' filter='url(#n)'/></svg>" |
        rsvg-convert | fold_edge "$all" "$1" | fold_edge "$1" "$1" | base64 -w 0
    echo '"/>'
}

# scatter ID COUNT SIDE SMALLEST LARGEST TURN strews a figure over a square that repeats. Most are small.
scatter() {
    awk -v id="$1" -v count="$2" -v side="$3" -v low="$4" -v high="$5" -v turn="$6" '
    function draw() { seed = (seed * 16807 + 11) % 2147483647; return seed / 2147483647 }
    BEGIN {
        seed = 7919 * count
        for (i = 0; i < count; i++) {
            x = side * draw(); y = side * draw(); angle = turn * draw()
            size = low + (high - low) * (1 - i / count) ^ 7
            for (u = -side; u <= side; u += side) for (v = -side; v <= side; v += side)
                if ((x + u - side / 2) ^ 2 < (side / 2 + 2 * size) ^ 2 && (y + v - side / 2) ^ 2 < (side / 2 + 2 * size) ^ 2)
                    printf "<use href=\"#%s\" transform=\"translate(%g %g) scale(%g) rotate(%g)\"/>\n", id, x + u, y + v, size, angle
        }
    }'
}

noise 256 fractalNoise 0.016 5 3 '0 0 0 0.12 0.45 0.9 1 1' | picture mist 256 256 64
noise 384 turbulence 0.016 5 8 '1 0.62 0.34 0.18 0.1 0.05 0 0 0' | picture plasma 384 384 48

picture sun 384 384 256 <<END
<radialGradient id='g'><stop stop-color='#fff'/><stop offset='0.2' stop-color='#fff8e0'/>
  <stop offset='0.23' stop-color='#ffc860'/><stop offset='0.32' stop-color='#b86020'/>
  <stop offset='0.5' stop-color='#482010'/><stop offset='0.75' stop-color='#120606'/><stop offset='1'/></radialGradient>
<rect width='384' height='384' fill='url(#g)'/>
END

picture floes 512 512 32 <<END
<defs><g id='floe'><path d='M-0.2 -1L0.7 -0.7L1 0.1L0.5 0.9L-0.5 0.8L-1 -0.1Z' fill='#667'/>
  <path d='M-0.2 -1L0.7 -0.7L0.3 -0.2L-0.4 -0.3Z' fill='#fff'/><path d='M-0.2 -1L-0.4 -0.3L-1 -0.1Z' fill='#ccd'/>
  <path d='M0.3 -0.2L0.7 -0.7L1 0.1L0.4 0.4Z' fill='#99a'/><path d='M-0.4 -0.3L0.3 -0.2L0.4 0.4L-0.3 0.4Z' fill='#aab'/>
  <path d='M-0.3 0.4L0.4 0.4L0.5 0.9L-0.5 0.8Z' fill='#445'/></g></defs>
$(scatter floe 46 512 2.5 34 70)
END

picture craters 512 512 32 <<END
$(noise 512 fractalNoise 0.008 7 5 '0.1 0.2 0.35 0.5 0.62 0.7 0.8')
<defs><linearGradient id='bowl' x2='0' y2='1'><stop stop-opacity='0.85'/><stop offset='0.45' stop-opacity='0.35'/>
    <stop offset='0.7' stop-color='#888' stop-opacity='0.25'/><stop offset='1' stop-color='#fff' stop-opacity='0.7'/></linearGradient>
  <linearGradient id='rim' x2='0' y2='1'><stop stop-color='#fff' stop-opacity='0.55'/><stop offset='0.5' stop-color='#888' stop-opacity='0.2'/>
    <stop offset='1' stop-opacity='0.6'/></linearGradient>
  <filter id='worn' x='-0.2' y='-0.2' width='1.4' height='1.4'><feGaussianBlur stdDeviation='0.045'/></filter>
  <g id='crater' filter='url(#worn)'><circle r='1.08' fill='none' stroke='url(#rim)' stroke-width='0.2'/><circle r='1' fill='url(#bowl)'/></g></defs>
$(scatter crater 130 512 2.5 46 20)
END

# Mirrors on trusses, at both sides, with a span across.
picture array 640 640 48 <<END
<defs><linearGradient id='glass' x2='1' y2='1'><stop stop-color='#58c8d0'/><stop offset='0.45' stop-color='#1c6878'/>
    <stop offset='0.5' stop-color='#3898a8'/><stop offset='1' stop-color='#103848'/></linearGradient>
  <path id='pane' d='M0 -30L26 -15V15L0 30L-26 15V-15Z' fill='url(#glass)' stroke='#8a6c38' stroke-width='3'/>
  <g id='bloom'>$(for at in '0 0' '56 0' '-56 0' '28 48.5' '-28 48.5' '28 -48.5' '-28 -48.5'; do
    echo "<use href='#pane' transform='translate($at)'/>"; done)</g>
  <g id='truss' fill='none' stroke='#6c7080'><path d='M-12 0V640M12 0V640' stroke-width='5'/>
    <path d='M-12 0$(for _ in $(seq 16); do printf 'l24 20l-24 20'; done)' stroke-width='2.5' stroke='#484c5c'/></g>
  <g id='side'><use href='#truss' x='56'/><use href='#bloom' x='56' y='100'/><use href='#bloom' x='56' y='420'/>
    <use href='#pane' x='56' y='260'/><use href='#pane' x='56' y='580'/></g></defs>
<use href='#truss' transform='translate(640 260) rotate(90)'/>
<use href='#side'/><use href='#side' transform='translate(640 0) scale(-1 1)'/>
END

# Loops of plasma that rise from the edges.
picture loops 256 512 64 <<END
<rect width='256' height='512'/>
<filter id='flame' x='0' y='0' width='256' height='512' filterUnits='userSpaceOnUse' color-interpolation-filters='sRGB'>
  <feTurbulence type='fractalNoise' baseFrequency='0.035' numOctaves='3'/>
  <feDisplacementMap in='SourceGraphic' scale='18' xChannelSelector='R' yChannelSelector='G' result='strands'/>
  <feGaussianBlur stdDeviation='8' result='halo'/><feGaussianBlur in='strands' stdDeviation='0.7'/>
  <feComposite in2='halo' operator='arithmetic' k2='0.6' k3='1.3'/></filter>
<g filter='url(#flame)' fill='none' stroke='#fff' stroke-width='1.6'>$(for r in 26 33 37 46 50 58; do
    echo "<ellipse cx='0' cy='130' rx='$((r + r / 3))' ry='$((r + 24))'/><ellipse cx='256' cy='380' rx='$((r + r / 4))' ry='$((r + 34))'/>"
done)</g>
END

picture deck 256 256 32 <<END
<defs><g id='plate'><rect x='1' y='1' width='126' height='126' rx='3' fill='#3a4256'/><path d='M3 2H125' stroke='#566078' stroke-width='2'/>
  <path d='M9 10h0M119 10h0M9 119h0M119 119h0' stroke='#242a38' stroke-width='4' stroke-linecap='round'/></g></defs>
<rect width='256' height='256' fill='#141824'/>
$(for at in '0 0' '128 0' '0 128' '128 128'; do
    echo "<use href='#plate' transform='translate($at)'/>"; done)
<path d='M24 40h80M24 52h80M24 64h80M24 76h80M24 88h80M152 168h80M152 180h80M152 192h80M152 204h80M152 216h80' stroke='#242a38' stroke-width='5' stroke-linecap='round'/>
END
