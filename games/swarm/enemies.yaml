prefabs:
  # The horde.
  enemy:
    team: horde
    solid: {}
    bounds: {min: [-330, -330], max: [330, 330], mode: destroy}
  mite:
    prefab: enemy
    radius: 0.55
    attack: 5
    defense: 1
    bounty: {points: 1}
    chase: {speed: {random: [7.5, 9]}, agility: 0.04, swirl: 0.45}
    scale: {random: [0.8, 1.1]}
    sprite: {sheet: art/mite.png, size: 1.7, layer: -3}
    effects: {death: pop}
    sound: {death: pop}
  nymph:
    prefab: mite
    chase: {speed: {random: [9, 10.5]}, swirl: 0.7}
    sprite: {sheet: art/nymph.png}
    effects: {death: fizz}
  wasp:
    prefab: mite
    bounty: {points: 2}
    chase: {speed: {random: [12, 14]}, agility: 0.03, swirl: -0.9}
    sprite: {sheet: art/wasp.png, size: 1.8}
    effects: {death: sting}
  beetle:
    prefab: enemy
    radius: 1.4
    mass: 10
    attack: 10
    defense: 14
    bounty: {points: 20}
    on_death: {spawn: mite, count: 5}
    chase: {speed: {random: [8, 10]}, agility: 0.04}
    sprite: {sheet: art/beetle.png, size: 4.2, layer: -2}
    effects: {death: crunch, flash: 0.1}
    sound: {hit: tick, death: crunch}
  spitter:
    prefab: enemy
    radius: 2.6
    mass: 60
    defense: 70
    spin: 70
    bounty: {points: 250}
    on_death: {spawn: repair}
    chase: {speed: 11, agility: 0.03, swirl: 0.5, orbit: 30}
    weapon: {shot: orb, aim: lead, count: 3, arc: 24, cooldown: 2.2, delay: 2, range: 60, automatic: true}
    model: {file: art/spitter.obj, edges: 0.8}
    sprite: {sheet: art/shadow.png, size: 10, layer: -1}
    effects: {death: blast, fire: muzzle, hit: chip}
    sound: {fire: spit, hit: tick, death: blast}

  # Bullet patterns.
  orb:
    orb: {}
    radius: 0.7
    attack: 10
    speed: 20
    lifetime: 5
    sprite: {sheet: art/orb.png, size: 3, layer: 6}
  big-orb: {prefab: orb, radius: 1.1, speed: 24, sprite: {size: 4.4}}
  seed:
    prefab: orb
    speed: 36
    friction: 22
    lifetime: 1.4
    sprite: {size: 6}
    weapon: {shot: big-orb, count: 14, arc: 360, delay: 1.37, cooldown: 1, automatic: true}
    effects: {fire: muzzle}

  turret:
    turret: {}
    radius: 2.8
    defense: 280
    bounty: {points: 1000}
    on_death: {spawn: repair}
    weapon: {shot: orb, delay: 3, automatic: true}
    model: {file: art/turret.obj, edges: 0.6}
    effects: {death: blast, fire: muzzle, hit: chip}
    sound: {fire: spit, hit: tick, death: blast}
  fan: {prefab: turret, weapon: {aim: nearest, count: 5, arc: 56, burst: 2, interval: 0.2, cooldown: 2.6}}
  ring: {prefab: turret, spin: 90, weapon: {count: 18, arc: 360, turn: 10, cooldown: 2}}
  spiral:
    prefab: turret
    defense: 1100
    spin: 60
    weapon: {shot: big-orb, count: 3, arc: 360, burst: 12, interval: 0.14, cooldown: 1.6}
  sniper:
    prefab: turret
    defense: 1100
    weapon: {shot: big-orb, aim: lead, speed: 16, burst: 6, interval: 0.08, cooldown: 2.4}
  blossom: {prefab: turret, defense: 1800, weapon: {shot: seed, cooldown: 2.5}}

  # Bosses. A part with a pivot sits that far from the centre, in the direction of its rotation.
  plate:
    pivot: [0, -11]
    radius: 2.8
    defense: 200
    bounty: {points: 200}
    model: {file: art/plate.obj, edges: 0.7}
    effects: {death: blast, hit: chip}
    sound: {hit: tick, death: blast}
  limb: {pivot: [0, -10], model: {file: art/arm.obj, edges: 0.7}, parts: {tip: {position: [0, 5]}}}
  long-limb:
    prefab: limb
    pivot: [0, -15]
    scale: 1.4
    parts:
      tip: {prefab: sniper, defense: 2400, radius: 3.6, scale: 1.3}
      forearm:
        prefab: limb
        position: [0, 5]
        pivot: [0, -7.5]
        rotation: 35
        scale: 1.4
        parts: {tip: {prefab: blossom, radius: 3.6, scale: 1.3}}
  boss:
    prefab: enemy
    boss: {}
    radius: 6.5
    mass: 5000
    attack: 20
    hazard: {interval: 0.5}
    spin: 22
    chase: {speed: 15, agility: 0.04, swirl: 0.3, orbit: 30}
    weapon: {action: rage, shot: orb, count: 6, arc: 360, turn: 9, cooldown: 0.16}
    model: {file: art/core.obj, edges: 0.7}
    sprite: {sheet: art/shadow.png, size: 42, layer: -1}
    effects: {death: ruin, hit: chip}
    sound: {spawn: alarm, hit: tick, death: ruin}
    parts:
      shield: {shape: {kind: polygon, sides: 8, size: 17, color: "#ffb020", width: 0.2, fill: 0}, spin: -60}
  warden:
    prefab: boss
    defense: 1200
    bounty: {points: 10000}
    parts:
      limb-1: {prefab: limb, parts: {tip: {prefab: fan}}}
      limb-2: {prefab: limb, rotation: 90, parts: {tip: {prefab: ring}}}
      limb-3: {prefab: limb, rotation: 180, parts: {tip: {prefab: fan}}}
      limb-4: {prefab: limb, rotation: 270, parts: {tip: {prefab: ring}}}
      plate-1: {prefab: plate, rotation: 45}
      plate-2: {prefab: plate, rotation: 135}
      plate-3: {prefab: plate, rotation: 225}
      plate-4: {prefab: plate, rotation: 315}
  carousel:
    prefab: boss
    defense: 4000
    spin: -35
    bounty: {points: 30000}
    chase: {orbit: 36}
    weapon: {shot: big-orb, count: 24, turn: 7.5, cooldown: 0.6}
    parts:
      limb-1: {prefab: limb, parts: {tip: {prefab: spiral}}}
      limb-2: {prefab: limb, rotation: 60, parts: {tip: {prefab: sniper}}}
      limb-3: {prefab: limb, rotation: 120, parts: {tip: {prefab: spiral}}}
      limb-4: {prefab: limb, rotation: 180, parts: {tip: {prefab: sniper}}}
      limb-5: {prefab: limb, rotation: 240, parts: {tip: {prefab: spiral}}}
      limb-6: {prefab: limb, rotation: 300, parts: {tip: {prefab: sniper}}}
      plate-1: {prefab: plate, defense: 900, pivot: [0, -22], spin: 80}
      plate-2: {prefab: plate, defense: 900, pivot: [0, -22], spin: 80, rotation: 120}
      plate-3: {prefab: plate, defense: 900, pivot: [0, -22], spin: 80, rotation: 240}
  queen:
    prefab: boss
    defense: 9000
    bounty: {points: 100000}
    radius: 10
    scale: 1.55
    chase: {orbit: 54}
    weapon: {shot: seed, count: 5, turn: 25, cooldown: 0.9}
    parts:
      limb-1: {prefab: long-limb}
      limb-2: {prefab: long-limb, rotation: 72}
      limb-3: {prefab: long-limb, rotation: 144}
      limb-4: {prefab: long-limb, rotation: 216}
      limb-5: {prefab: long-limb, rotation: 288}
      shield: {scale: 1.55}
      brood: {weapon: {shot: wasp, count: 60, arc: 360, speed: 45, cooldown: 0.8, automatic: true}}
