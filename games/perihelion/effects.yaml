# Particles, banners and sounds. A cue plays the effect and the sound of its name.
prefabs:
  fire: {lifetime: 0.1, effects: {spawn: blast}, sound: {spawn: pop}}

effects:
  chip: {emitters: {kind: sparks, count: 2}, color: "#a0d8ff", size: 0.8}
  weld: {emitters: {kind: sparks, count: 50}, color: "#c8a0ff"}
  graze: {emitters: {kind: sparks, count: 4}, color: white, size: 0.7}
  pop: {emitters: [flash, explosion, sparks], color: "#ffa050", size: 2, shake: 0.06}
  shatter: {emitters: [flash, debris, sparks], color: "#a8dcff", size: 3.8, shake: 0.1}
  blast: {emitters: [flash, explosion, sparks, debris, ring], color: "#ff9040", size: 4, shake: 0.25}
  rupture: {emitters: [flash, sparks, debris, ring], color: "#ffe0a0", size: 10, shake: 0.5}
  ruin: {emitters: [flash, explosion, sparks, debris, ring], color: "#ffb060", size: 12, shake: 0.8}
  struck: {emitters: [flash, sparks, ring], color: "#ff5060", size: 7, shake: 0.6}
  nova: {emitters: [flash, sparks], color: "#ffd070", size: 10, shake: 0.4}
  fitted: {emitters: [sparks, ring], color: "#ffd860", size: 2.5}
  charged: {emitters: {kind: text, text: +BOMB, color: "#ffd070", size: 1.6}}
  regrown: {emitters: {kind: text, text: +SHIELD, color: "#a0e8ff", size: 1.6}}
  adrift: {emitters: [explosion, debris, {kind: text, text: ADRIFT, size: 0.7}], color: "#ff7060", size: 3}
  tail: {emitters: {<<: &banner {kind: text, size: 3, speed: 0.5, life: 3.5, offset: [0, -4]}, text: THE COMET'S TAIL, color: "#a8dcff"}}
  mirrors: {emitters: {<<: *banner, text: THE MIRROR FIELD, color: "#c8ffa0"}}
  corona: {emitters: {<<: *banner, text: THE CORONA, color: "#fff0c0"}}
  warning: {emitters: {<<: *banner, text: WARNING, size: 6, life: 2.5, color: "#ff4060"}, shake: 0.3}
  the-end: {emitters: {<<: *banner, text: THE END, size: 6, life: 6, offset: [0, -8], color: white}}

sounds:
  zap: {wave: square, frequency: 1100, slide: -16, decay: 0.05, duty: 0.3, volume: 0.04, vary: 0.6, voices: 2}
  hum: {wave: saw, frequency: 110, lowpass: 900, vibrato: 0.3, vibrato_rate: 12, volume: 0.08}
  tick: {wave: noise, frequency: 3500, decay: 0.025, highpass: 1500, volume: 0.06, voices: 2}
  graze: {wave: noise, frequency: 7000, decay: 0.05, highpass: 5000, volume: 0.25, voices: 2}
  gem: {wave: sine, frequency: 1760, slide: 5, decay: 0.06, volume: 0.1, vary: 2, voices: 3}
  scrap: {wave: triangle, notes: [e5, b5], step: 0.04, decay: 0.08, volume: 0.16, voices: 3}
  charged: {wave: triangle, notes: [a5, c#6, e6, a6], step: 0.05, decay: 0.2, volume: 0.3}
  fitted: {wave: square, notes: [a3, a3, e5], step: 0.07, decay: 0.08, lowpass: 2500, volume: 0.25}
  volley: {wave: triangle, frequency: 520, slide: -10, decay: 0.09, volume: 0.09, vary: 1, voices: 2}
  whine: {wave: sine, frequency: 1320, vibrato: 0.6, vibrato_rate: 14, volume: 0.07}
  ignite: {wave: saw, frequency: 700, slide: -30, decay: 0.35, lowpass: 3000, volume: 0.2}
  burn: {wave: saw, frequency: 73, lowpass: 1200, vibrato: 0.8, vibrato_rate: 30, volume: 0.16}
  thump: {wave: sine, frequency: 110, slide: -20, decay: 0.45, volume: 0.6}
  pop: {wave: noise, frequency: 1500, slide: -22, decay: 0.2, volume: 0.22, vary: 3}
  blast: {wave: noise, frequency: 700, slide: -24, decay: 0.7, lowpass: 2500, volume: 0.4, vary: 2, layer: thump}
  rupture: {wave: noise, frequency: 2400, slide: -40, decay: 1, volume: 0.45, layer: thump}
  ruin: {wave: noise, frequency: 600, slide: -30, hold: 0.3, decay: 2.2, lowpass: 2400, sweep: -30, volume: 0.7, layer: thump}
  struck: {wave: square, frequency: 600, slide: -36, decay: 0.5, vibrato: 3, vibrato_rate: 30, volume: 0.35, layer: thump}
  nova: {wave: noise, frequency: 300, slide: 36, attack: 0.05, decay: 1.4, volume: 0.5, layer: thump}
  warning: {wave: saw, notes: [a3, a3, a3], step: 0.75, slide: 7, attack: 0.1, hold: 0.35, decay: 0.2, lowpass: 1800, volume: 0.3}
