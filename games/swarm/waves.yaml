# A rift is a weapon whose shots are the horde. A wave is a wheel of rifts, which the game moves out
# to the fence.
prefabs:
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
  flood: {prefab: rift, weapon: {count: 60, cooldown: 0.067}, shape: {size: [2.2, 76]}}
  wasp-flood: {prefab: wasp-rift, weapon: {count: 60, burst: 30, interval: 0.05}, shape: {size: [2.2, 76]}}

  wave-1:
    wave: {title: THEY COME, length: 16, arena: 64, crowd: 3000, ambush: 1800, next: wave-2}
    spin: 14
    parts:
      a: {prefab: rift}
      b: {prefab: rift, rotation: 180}
      c: {prefab: rift, rotation: 90}
  wave-2:
    prefab: wave-1
    wave: {title: WASPS, length: 18, arena: 70, crowd: 4000, ambush: 0, next: wave-3}
    parts:
      c: {prefab: wasp-rift}
      d: {prefab: wasp-rift, rotation: 270}
      e: {prefab: rift, rotation: 45}
      f: {prefab: rift, rotation: 225}
      s: {prefab: spitter-rift, rotation: 157}
  wave-3:
    prefab: wave-2
    wave: {title: THE WARDEN, boss: warden, length: 15, arena: 78, crowd: 5000, next: wave-4}
    parts: {s: null}
  wave-4:
    prefab: wave-2
    wave: {title: HARD SHELLS, length: 20, arena: 90, crowd: 8000, next: wave-5}
    parts:
      a: {prefab: river}
      b: {prefab: river}
      g: {prefab: beetle-rift, rotation: 135}
      h: {prefab: beetle-rift, rotation: 315}
  wave-5:
    prefab: wave-4
    wave: {title: RIVERS, arena: 104, crowd: 12000, next: wave-6}
    parts: {c: {prefab: wasp-river}, d: {prefab: wasp-river}, e: {prefab: river}, f: {prefab: river}}
  wave-6:
    prefab: wave-5
    wave: {title: THE CAROUSEL, boss: carousel, arena: 116, crowd: 16000, next: wave-7}
    parts: {s: null}
  wave-7:
    prefab: wave-5
    wave: {title: THE FLOOD, arena: 134, crowd: 28000, next: wave-8}
    parts: {a: {prefab: flood}, b: {prefab: flood}, g: {prefab: beetle-river}, h: {prefab: beetle-river}}
  wave-8:
    prefab: wave-7
    wave: {title: NO MORE STARS, arena: 152, crowd: 45000, next: wave-9}
    parts: {c: {prefab: wasp-flood}, d: {prefab: wasp-flood}, e: {prefab: flood}}
  wave-9:
    prefab: wave-8
    wave: {title: THE QUEEN, boss: queen, arena: 166, crowd: 60000, next: wave-10}
  wave-10:
    prefab: wave-8
    wave: {title: ALL OF THEM, arena: 180, crowd: 100000, next: wave-11}
    parts:
      f: {prefab: flood}
      i: {prefab: flood, rotation: 112}
      j: {prefab: flood, rotation: 292}
      k: {prefab: flood, rotation: 22}
      l: {prefab: flood, rotation: 202}
  wave-11:
    prefab: wave-10
    wave: {title: AND THEIR QUEEN, boss: queen, next: wave-10}

  stress:
    prefab: wave-10
    wave: {arena: 260, ambush: 96000, next: null}
