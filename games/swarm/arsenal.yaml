# The hero's guns. Each arsenal is the one before it, with more.
prefabs:
  bolt:
    radius: 0.45
    attack: 2
    speed: {random: [76, 90]}
    lifetime: {random: [0.5, 0.6]}
    shape: {kind: bolt, size: [0.4, 2.2], color: "#35e0ff", glow: 0.8, additive: true, layer: 2}
  shard:
    radius: 0.5
    attack: 2
    speed: {random: [22, 40]}
    lifetime: {random: [0.25, 0.4]}
    shape: {kind: bolt, size: [0.3, 1.4], color: "#9fe8ff", glow: 0, additive: true, layer: 2}
  star:
    prefab: shard
    attack: 1
    position: [0, 9]
    speed: 42
    lifetime: 1.3
    shape: {size: [0.5, 1.9], color: "#2f8fff"}
  seeker:
    radius: 0.9
    attack: 12
    speed: 50
    lifetime: 1.6
    homing: {turn: 260, delay: 0.15}
    shape: {kind: dart, size: [1, 1.7], color: "#c8f6ff", layer: 3}
    trail: {color: "#2090d0", seconds: 0.35, width: 0.6}
    effects: {death: glint}
  lance:
    radius: 1.6
    attack: 150
    speed: 170
    lifetime: 0.8
    shape: {kind: bolt, size: [1.1, 12], color: "#b0f4ff", additive: true, layer: 3}
    trail: {color: "#35e0ff", seconds: 0.3, width: 2}
  # A shot with a weapon of its own bursts like a shell.
  shell:
    speed: {random: [45, 70]}
    lifetime: 0.55
    weapon: {shot: shard, count: 40, arc: 360, delay: 0.52, cooldown: 1, automatic: true}
    shape: {kind: circle, size: 1.1, color: "#9fe8ff", layer: 3}
    effects: {fire: flak}
    sound: {fire: thud}
  cluster:
    prefab: shell
    speed: {random: [70, 100]}
    weapon: {shot: bomblet, count: 9}
    shape: {size: 1.9}
  bomblet: {prefab: shell, speed: {random: [25, 45]}}
  blade:
    pivot: [0, 8]
    spin: 260
    radius: 2
    attack: 3
    hazard: {interval: 0.2}
    model: {file: art/blade.obj, edges: 0.8, glow: 0.2}
    trail: {color: "#1a7fb0", seconds: 0.12, width: 1.6}
  gun: {weapon: {action: fire}}

  pulse:
    arsenal: {title: PULSE GUN, cost: 110, next: scatter}
    parts:
      main:
        prefab: gun
        position: [0, 3]
        weapon: {shot: bolt, count: 3, arc: 12, gap: 0.6, spread: 5, cooldown: 0.05}
        sound: {fire: pew}
  scatter:
    prefab: pulse
    arsenal: {title: SCATTER GUN, cost: 400, next: seekers}
    parts:
      main: {weapon: {count: 7, arc: 40, gap: 0.4}}
  seekers:
    prefab: scatter
    arsenal: {title: SEEKER PODS, cost: 700, next: blades}
    parts:
      pods:
        prefab: gun
        weapon: {shot: seeker, count: 6, arc: 220, angle: 180, cooldown: 0.4}
        sound: {fire: whoosh}
  blades:
    prefab: seekers
    arsenal: {title: ORBIT BLADES, cost: 900, next: flak}
    parts:
      blade-1: {prefab: blade}
      blade-2: {prefab: blade, rotation: 120}
      blade-3: {prefab: blade, rotation: 240}
  flak:
    prefab: blades
    arsenal: {title: FLAK BATTERY, cost: 1800, next: lances}
    parts:
      mortar: {prefab: gun, weapon: {shot: shell, count: 3, arc: 70, spread: 30, cooldown: 0.3}}
  lances:
    prefab: flak
    arsenal: {title: RAIL LANCES, cost: 2800, next: pinwheel}
    parts:
      rail:
        prefab: gun
        weapon: {shot: lance, count: 3, arc: 16, cooldown: 0.5}
        sound: {fire: zap}
  pinwheel:
    prefab: lances
    arsenal: {title: PINWHEEL, cost: 4000, next: clusters}
    parts:
      wheel: {prefab: gun, weapon: {shot: star, count: 8, arc: 360, turn: 1.3}}
  clusters:
    prefab: pinwheel
    arsenal: {title: CLUSTER BOMBS, cost: 6500, next: firehose}
    parts:
      mortar: {weapon: {shot: cluster, count: 2, cooldown: 0.5}}
  firehose:
    prefab: clusters
    arsenal: {title: FIREHOSE, cost: 10000, next: galaxy}
    parts:
      main: {weapon: {count: 11, arc: 56, cooldown: 0.016, speed: 25}}
      rail: {weapon: {count: 5, arc: 60}}
  galaxy:
    prefab: firehose
    arsenal: {title: GALAXY ENGINE, cost: 14000, next: null}
    parts:
      wheel: {weapon: {count: 18, speed: 30}}
      counterwheel: {prefab: gun, weapon: {shot: star, count: 18, arc: 360, turn: -1.3, speed: 30}}
      mortar: {weapon: {count: 5, arc: 360, turn: 36}}

  spark:
    prefab: bolt
    radius: 0.8
    attack: 10
    speed: {random: [48, 66]}
    lifetime: 0.55
    shape: {size: [0.5, 2.6], glow: 0}
  nova:
    lifetime: 0.2
    weapon: {shot: spark, count: 240, arc: 360, turn: 0.5, cooldown: 0.07, automatic: true}
    effects: {spawn: nova}
    sound: {spawn: nova}
  supernova: {prefab: nova, lifetime: 1, weapon: {count: 720, speed: 330}, effects: {spawn: wreck}}
