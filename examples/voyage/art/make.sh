#!/bin/sh
# Draws Voyage's backdrops into this folder. It needs awk and ImageMagick.
set -eu
cd "$(dirname "$0")"
# shellcheck source=scripts/paint.sh
. ../../../scripts/paint.sh

paint mist 128 128 '
    grey(ramp(0.3, 0.85, cloud(u + 0.2 * noise(u, v, 3, 9), v + 0.2 * noise(u, v, 3, 8), 3, 1)))'

paint ripples 192 192 '
    d = border(u + 0.09 * noise(u, v, 7, 3), v + 0.09 * noise(u, v, 7, 4), 5)
    grey((0.7 * ramp(0.09, 0, d) + 0.3 * ramp(0.4, 0, d)) * ramp(0.1, 0.9, noise(u, v, 3, 5)))'

# Terraces of rock on both sides, each with a lit rim.
paint cliffs 384 384 '
    h = abs(u - 0.5) * 2 + 0.55 * (cloud(u, v, 5, 11) - 0.5) - 0.66
    step = (h + 1.1) / 0.11; step -= int(step)
    grey(0.13 + 0.2 * (1 - step) ^ 2 + 0.6 * ramp(0.2, 0.03, step) * ramp(0.5, -0.1, h))
    a = ramp(0, 0.008, h)
    if (h < 0) { grey(0); a = 0.55 * ramp(-0.14, 0, h) }'

# A quay on each side, with plates, a striped edge, and a jetty with a lamp.
paint quay 480 160 '
    x = abs(column - 239.5); y = abs(row - 79.5); a = x > 188 || (x > 146 && y < 9)
    grey(0.15 + 0.05 * hash(int(x / 26), int(row / 40), 64, 1))
    if (int(x) % 26 == 0 || row % 40 == 0) grey(0.07)
    if (int(x) % 26 == 4 && row % 40 % 30 == 5) grey(0.4)
    b *= 1.35
    if (x > 188 && x < 195 && y > 9) { s = int((x + row) / 8) % 2; r = 0.1 + 0.5 * s; g = 0.1 + 0.33 * s; b = 0.1 }
    if (x < 189 && y > 7) grey(0.36)
    lamp = ramp(20, 0, sqrt((x - 152) ^ 2 + y ^ 2)) ^ 3
    if (a) { r += 1.3 * lamp; g += 0.9 * lamp; b += 0.4 * lamp } else { r = 1; g = 0.7; b = 0.3; a = lamp }'

paint planet 256 256 '
    x = (u - 0.5) / 0.44; y = (0.5 - v) / 0.44; d = sqrt(x * x + y * y); z = d < 1 ? sqrt(1 - d * d) : 0
    band = noise(0, (y + 0.3 * x + 0.2 * z) * 0.4 + 0.06 * cloud(u, v, 6, 2), 16, 7)
    light = ramp(-0.25, 1, -0.6 * x + 0.5 * y + 0.55 * z); air = (1 - z) ^ 3 * light
    r = 0.03 + light * (0.42 + 0.3 * band) + 0.6 * air
    g = 0.02 + light * (0.2 + 0.26 * band) + 0.5 * air
    b = 0.05 + light * (0.14 + 0.14 * band) + 0.4 * air
    if (d > 0.995) a = ramp(1.005, 0.995, d) * 0.6 + 0.4 * ramp(1.13, 0.98, d) ^ 2'
