effects:
  muzzle: {color: "#35e0ff", size: 0.3, emitters: [flash]}
  spit: {color: "#ff6a2b", size: 0.6, emitters: [flash]}
  chip: {color: "#ffe0b0", size: 0.55, emitters: [{kind: sparks, count: 10}, {kind: debris, count: 4}]}
  crumble: {color: "#35b0ff", size: 0.5, emitters: [{kind: sparks, count: 8}, {kind: debris, count: 5}]}
  smoulder: {color: "#ff8a3b", size: 0.45, emitters: [{kind: sparks, count: 9}]}
  warp: {color: "#9d5cff", emitters: [{kind: ring, size: [6, 1]}]}
  return: {color: "#35e0ff", emitters: [{kind: ring, size: [14, 2]}, flash]}
  points: {color: "#ffb020", emitters: {kind: text, size: 1.2}}
  prize: {color: "#5dff8f", size: 1.4, emitters: [ring, sparks, flash]}

  violet-burst: &burst
    color: "#9d5cff"
    size: 1.15
    shake: 0.12
    emitters: [flash, explosion, sparks, {kind: debris, count: 12}, {kind: ring, size: [1, 6]}]
  magenta-burst: {<<: *burst, color: "#ff3d9a"}
  amber-burst: {<<: *burst, color: "#ffb020"}
  jackpot: {color: "#ff5fb0", size: 2.2, shake: 0.35, emitters: [flash, explosion, {kind: sparks, count: 50}, debris, ring]}
  wreck:
    color: "#35e0ff"
    size: 2.2
    shake: 0.7
    emitters: [flash, explosion, {kind: sparks, count: 60}, {kind: debris, count: 24}, ring, smoke]
