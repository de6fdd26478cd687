# A rift is a weapon whose shots are the horde. A wave is a wheel of rifts, which the game moves out
# to the fence.
prefabs:
  nymphs: &nymphs {weapon: {shot: nymph}, shape: {color: "#9d5cff"}}
  rift:
    weapon: {action: pour, shot: mite, speed: 14, count: 11, gap: 1.3, spread: 50, cooldown: 0.13, delay: 0.5}
    shape: {kind: bolt, angle: 90, size: [1.2, 14], color: "#ff3d9a", glow: 3, additive: true, layer: 4}
  wasp-rift:
    prefab: rift
    weapon: {shot: wasp, burst: 16, interval: 0.08, cooldown: 1.5}
    shape: {color: "#ffb020"}
  beetle-rift:
    prefab: rift
    weapon: {shot: beetle, count: 4, gap: 3.2, cooldown: 1.5}
    shape: {color: "#9d5cff"}
  spitter-rift:
    prefab: rift
    weapon: {shot: spitter, count: 1, cooldown: 7}
    shape: {color: "#ff6a2b", size: [1.2, 7]}
  river: {prefab: rift, weapon: {count: 22, cooldown: 0.08}, shape: {size: [1.6, 30]}}
  wasp-river: {prefab: wasp-rift, weapon: {count: 22, burst: 24}, shape: {size: [1.6, 30]}}
  beetle-river: {prefab: beetle-rift, weapon: {count: 9, cooldown: 0.7}, shape: {size: [1.6, 30]}}
  flood: {prefab: rift, weapon: {count: 60, speed: 24, cooldown: 0.05}, shape: {size: [2.2, 76]}}
  wasp-flood: {prefab: wasp-rift, weapon: {count: 60, speed: 24, burst: 40, interval: 0.05}, shape: {size: [2.2, 76]}}

  wave-1:
    wave:
      {title: THEY COME, length: 18, arena: 64, crowd: 3000, next: wave-2,
       ambush: 1800, arms: [mite, nymph, mite, nymph, mite, nymph]}
    spin: 14
    parts:
      a: {prefab: rift}
      b: {prefab: rift, rotation: 180}
      c: {prefab: rift, rotation: 90, <<: *nymphs}
  wave-2:
    prefab: wave-1
    wave: {title: WASPS, length: 20, arena: 70, crowd: 4000, ambush: 0, next: wave-3}
    parts:
      d: {prefab: wasp-rift, rotation: 270}
      e: {prefab: wasp-rift, rotation: 45}
      f: {prefab: rift, rotation: 225, <<: *nymphs}
      spitters: {prefab: spitter-rift, rotation: 157}
  wave-3:
    prefab: wave-2
    wave: {title: THE WARDEN, boss: warden, length: 10, arena: 78, crowd: 5000, next: wave-4}
    parts: {spitters: null}
  wave-4:
    prefab: wave-2
    wave: {title: HARD SHELLS, arena: 88, crowd: 7000, next: wave-5}
    parts:
      a: {prefab: river}
      b: {prefab: river}
      c: {prefab: river}
      g: {prefab: beetle-rift, rotation: 135}
      h: {prefab: beetle-rift, rotation: 315}
  wave-5:
    prefab: wave-4
    wave: {title: THE CAROUSEL, boss: carousel, length: 10, arena: 100, crowd: 9000, next: wave-6}
    parts: {d: {prefab: wasp-river}, f: {prefab: river}, spitters: null}
  wave-6:
    prefab: wave-4
    wave: {title: RIVERS, arena: 116, crowd: 16000, next: wave-7}
    parts:
      a: {prefab: flood}
      d: {prefab: wasp-river}
      e: {prefab: wasp-river}
      f: {prefab: river}
      g: {prefab: beetle-river}
  wave-7:
    prefab: wave-6
    wave: {title: THE QUEEN, boss: queen, length: 10, arena: 128, crowd: 16000, next: wave-8}
    parts: {c: {prefab: flood}, spitters: null}
  wave-8:
    prefab: wave-6
    wave: {title: ALL OF THEM, length: 16, arena: 190, crowd: 100000, next: null}
    parts:
      b: {prefab: flood}
      c: {prefab: flood}
      d: {prefab: wasp-flood}
      e: {prefab: wasp-flood}
      f: {prefab: flood}
      h: {prefab: beetle-river}
      i: {prefab: flood, rotation: 112}
      j: {prefab: flood, rotation: 292}
      k: {prefab: flood, rotation: 22, <<: *nymphs}
      l: {prefab: flood, rotation: 202}

  stress:
    prefab: wave-8
    wave: {length: 0, arena: 270, ambush: 100000, arms: [mite, nymph, wasp, mite, nymph, mite]}
