# Particles and sounds. One that shares its name with a vn_cue plays on that cue.
effects:
  red-plume: {size: 11, color: "#ff5a28", emitters: {kind: exhaust, count: 70, offset: [0, -22]}}
  green-plume: {size: 14, color: "#30f078", emitters: {kind: exhaust, count: 80, offset: [0, -28]}}
  muzzle: {size: 5, color: "#c0e8ff", emitters: {kind: flash, offset: [0, 12]}}
  spark: {size: 8, color: "#35e0ff", emitters: [{kind: sparks, count: 7}, flash]}
  ash: {size: 7, color: "#ff6a2b", emitters: [{kind: sparks, count: 6}, flash]}
  scrape: {size: 9, emitters: {kind: sparks, count: 12}}
  hurt: {size: 14, color: "#ff6a2b", shake: 0.4, emitters: [sparks, flash, {kind: debris, count: 4}]}
  pop: {size: 10, emitters: [flash, explosion, sparks]}
  blast: &blast {size: 19, color: "#ff3d9a", shake: 0.3, emitters: [flash, explosion, sparks, debris, ring]}
  amber-blast: {<<: *blast, color: "#ffb020"}
  big-blast: {<<: *blast, size: 26, color: "#9d5cff", shake: 0.5}
  wreck: {<<: *blast, size: 36, color: "#35e0ff", shake: 1}
  twinkle: {size: 8, color: "#5dff8f", emitters: [{kind: sparks, count: 10}, ring]}
  upgrade: {size: 20, color: "#5dff8f", emitters: [sparks, ring, flash]}
  motes: {size: 9, color: "#5dff8f", emitters: {kind: sparks, count: 16}}
  warp: {size: 50, color: "#5dff8f", shake: 0.3, emitters: [ring, {kind: sparks, count: 60}]}
  arrive: {size: 26, color: "#35e0ff", emitters: [ring, flash]}

  points: {emitters: &rising {kind: text, size: 13, offset: [0, 44], speed: 40, drag: 1.3, life: 1.5}}
  repaired: {emitters: &news {<<: *rising, size: 20, color: "#5dff8f", text: HULL REPAIRED}}
  got-strike: {emitters: {<<: *news, text: "STRIKE! {n}"}}
  got-green: {emitters: {<<: *news, text: GREEN THRUSTER}}
  got-gold: {emitters: {<<: *news, text: QUICKER TURNS}}
  got-retro: {emitters: {<<: *news, text: "BOW THRUSTER: ↓ BRAKES"}}
  got-scatter: {emitters: {<<: *news, text: SCATTER GUN}}
  got-ricochet: {emitters: {<<: *news, text: RICOCHET GUN}}
  got-seeker: {emitters: {<<: *news, text: SEEKER MISSILES}}

sounds:
  burn: {wave: noise, frequency: 500, lowpass: 450, volume: 0.25}
  roar: {wave: noise, frequency: 900, lowpass: 800, volume: 0.28}
  hiss: {wave: noise, frequency: 5000, highpass: 1500, volume: 0.04}
  pew: {wave: square, frequency: 1000, slide: -20, decay: 0.1, volume: 0.13, vary: 1}
  chunk: {wave: noise, frequency: 2200, slide: -24, decay: 0.2, volume: 0.25, vary: 1, layer: bump}
  twang: {wave: triangle, frequency: 1400, slide: -14, decay: 0.1, vibrato: 2, vibrato_rate: 50, volume: 0.18, vary: 2}
  whoosh: {wave: noise, frequency: 900, slide: 14, attack: 0.03, decay: 0.3, lowpass: 3000, volume: 0.2}
  zap: {wave: saw, frequency: 420, slide: -12, decay: 0.14, lowpass: 2200, volume: 0.12, vary: 1}
  clank: {wave: square, frequency: 260, slide: -5, duty: 0.2, decay: 0.06, volume: 0.14, vary: 3}
  crack: {wave: noise, frequency: 2400, slide: -12, decay: 0.15, volume: 0.22, vary: 3}
  bump: {wave: sine, frequency: 140, slide: -14, decay: 0.14, volume: 0.35, vary: 2}
  rumble-bump: {wave: triangle, frequency: 85, slide: -8, decay: 0.3, volume: 0.5}
  clatter: {wave: triangle, notes: [g5, d5, a5], step: 0.035, decay: 0.04, volume: 0.3, vary: 4, layer: crack}
  hurt: {wave: saw, frequency: 200, slide: -16, decay: 0.22, volume: 0.3, layer: crack}
  boom: {wave: noise, frequency: 800, slide: -24, decay: 0.6, lowpass: 2200, vary: 2, layer: bump}
  wreck: {wave: noise, frequency: 600, slide: -30, decay: 1.6, lowpass: 1800, volume: 0.8, layer: rumble-bump}
  alarm: {wave: square, notes: [a5, e5], step: 0.12, decay: 0.09, volume: 0.07}
  twinkle: {wave: sine, notes: [e6, b6], step: 0.05, decay: 0.16, volume: 0.22}
  upgrade: {wave: triangle, notes: [e5, g5, b5, e6, g6], step: 0.06, decay: 0.2, volume: 0.35}
  warp: {wave: saw, frequency: 110, slide: 40, attack: 0.3, hold: 1, decay: 0.4, vibrato: 1, lowpass: 2500, volume: 0.2, layer: upgrade}
  arrive: {wave: sine, frequency: 1400, slide: -24, decay: 0.6, volume: 0.3}
  bass:
    {wave: saw, step: 0.22, decay: 0.25, lowpass: 420, volume: 0.35,
     notes: [e2, rest, e2, e3, rest, e2, d3, rest, c2, rest, c2, c3, rest, c2, b2, rest,
             a1, rest, a1, a2, rest, a1, g2, rest, b1, rest, b1, b2, rest, b1, d2, d#2]}
  bells:
    {wave: sine, step: 0.88, decay: 1.4, vibrato: 0.1, vibrato_rate: 5, volume: 0.16,
     notes: [b4, e5, g5, e5, c5, e5, f#5, rest, g5, b5, e5, g5, a5, e5, d#5, rest]}

music: [bass, bells]
