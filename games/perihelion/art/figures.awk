# Turns the figures of one sprite into SVG. sprites.sh describes them, and gives w, h, sun and density.
function outline(    d, i) {
    if ($4 == "o") return sprintf("M%g %ga%g %g 0 1 0 0 -0.001Z", $5 - $7, $6, $7, $7)
    for (i = 4; i <= NF; i++) d = d " " $i
    if ($4 ~ /^M/) return d
    if ($3 == "h") for (i = NF - 1; i >= 4; i -= 2) d = d " " (-$i) " " $(i + 1)
    return "M" d "Z"
}

function copies(style,    path, all, i) {
    path = "<path d='" outline() "' " style
    all = path "/>"
    if ($3 == "m") all = all path " transform='scale(-1 1)'/>"
    for (i = 1; i < $3 + 0; i++) all = all path " transform='rotate(" 360 * i / $3 ")'/>"
    return all
}

function filter(name, steps) {
    printf "<filter id='%s' filterUnits='userSpaceOnUse' x='%g' y='%g' width='%g' height='%g' ", name, -w / 2, -h / 2, w, h
    print "color-interpolation-filters='sRGB'>" steps "</filter>"
}

BEGIN {
    printf "<svg xmlns='http://www.w3.org/2000/svg' viewBox='%g %g %g %g'>\n", -w / 2, -h / 2, w, h
    pixel = 1 / density
    light = "<feDistantLight azimuth='" sun "' elevation='48'/>"
    # A plate's height is a sharp bevel on a wide swell.
    filter("plate", "<feGaussianBlur in='SourceAlpha' stdDeviation='" 1.3 * pixel "' result='bevel'/>" \
        "<feGaussianBlur in='SourceAlpha' stdDeviation='" 9 * pixel "'/>" \
        "<feComposite in2='bevel' operator='arithmetic' k2='0.7' k3='0.3' result='height'/>" \
        "<feDiffuseLighting surfaceScale='26' diffuseConstant='1.2'>" light "</feDiffuseLighting>" \
        "<feComposite in2='SourceGraphic' operator='arithmetic' k1='1' k3='0.1' result='lit'/>" \
        "<feSpecularLighting in='height' surfaceScale='26' specularConstant='0.55' specularExponent='40' " \
        "lighting-color='#ffe8c8'><feDistantLight azimuth='" sun "' elevation='20'/></feSpecularLighting>" \
        "<feComposite in2='lit' operator='arithmetic' k2='1' k3='1'/><feComposite in2='SourceAlpha' operator='in'/>")
    filter("halo", "<feGaussianBlur stdDeviation='" 4 * pixel "'/>")
    filter("heart", "<feGaussianBlur stdDeviation='" (0.1 + 0.02 * w) "'/>" \
        "<feComponentTransfer><feFuncA type='table' tableValues='0 0 0 0.15 0.9'/></feComponentTransfer>")
    print "<g transform='scale(1 -1)' stroke-linejoin='round'>"
}

$1 == "plate" {
    print copies("fill='#080810' stroke='#080810' stroke-width='" 2 * pixel "'")
    print "<g filter='url(#plate)'>" copies("fill='#" $2 "'") "</g>"
}
$1 == "flat" || $1 == "lamp" { print copies("fill='#" $2 "'") }
$1 == "line" { print copies("fill='none' stroke='#" $2 "' stroke-width='" 1.8 * pixel "'") }
$1 == "lamp" {
    print "<g filter='url(#halo)'>" copies("fill='#" $2 "'") "</g>"
    print "<g filter='url(#heart)'>" copies("fill='white'") "</g>"
}

END { print "</g></svg>" }
