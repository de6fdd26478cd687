# Thrusters, guns and shots. Any part fits any entity.
prefabs:
  vacant: {sprite: {sheet: art/sprites.xml, frame: jet, size: 12, tint: "#ffffff28", layer: -1}}
  flame:
    show: burning
    position: [0, -8]
    sprite: {sheet: art/sprites.xml, pivot: [0.5, 0.1], fps: 24, additive: true, layer: -1}

  red:
    prefab: red-thruster
    sprite: {sheet: art/sprites.xml, frame: red, size: 28, layer: -1}
    effects: {thrust: red-plume}
    sound: {thrust: burn}
    parts: {flame: {prefab: flame, sprite: {animation: red-flame, size: 24}}}
  green:
    prefab: green-thruster
    sprite: {sheet: art/sprites.xml, frame: green, size: 28, layer: -1}
    effects: {thrust: green-plume}
    sound: {thrust: roar}
    parts: {flame: {prefab: flame, sprite: {animation: green-flame, size: 32}}}

  port: &jet
    prefab: port-thruster
    sprite: {sheet: art/sprites.xml, frame: jet, size: 19, layer: 1}
    sound: {thrust: hiss}
    parts: {flame: {prefab: flame, position: [0, -6], sprite: {animation: blue-flame, size: 14}}}
  starboard: {<<: *jet, prefab: starboard-thruster}
  gold-port:
    prefab: port
    thruster: {torque: -2600}
    sprite: {frame: gold, size: 21}
    parts: {flame: {sprite: {size: 18}}}
  gold-starboard: {prefab: gold-port, thruster: {torque: 2600, action: left}}
  retro:
    prefab: port
    thruster: {force: 300, torque: 0, action: reverse}
    sprite: {size: 30, layer: -1}
    parts:
      flame: {position: [-6, -9], rotation: -22, sprite: {size: 18}}
      twin: {prefab: flame, position: [6, -9], rotation: 22, sprite: {animation: blue-flame, size: 18}}

  gun: {weapon: {action: fire}, sprite: {sheet: art/sprites.xml, size: 26, layer: -1}, effects: {fire: muzzle}}
  blaster:
    prefab: gun
    weapon: {shot: bolt, cooldown: 0.16}
    sprite: {frame: blaster}
    sound: {fire: pew}
  scatter:
    prefab: gun
    weapon: {shot: pellet, count: 5, arc: 22, spread: 4, cooldown: 0.42, recoil: 22}
    sprite: {frame: scatter}
    sound: {fire: chunk}
  ricochet:
    prefab: gun
    weapon: {shot: bouncer, cooldown: 0.11, spread: 3}
    sprite: {frame: ricochet}
    sound: {fire: twang}
  seeker:
    prefab: gun
    weapon: {shot: missile, count: 2, gap: 14, arc: 12, cooldown: 0.6}
    sprite: {frame: seeker}
    sound: {fire: whoosh}

  bolt:
    position: [0, 8]
    radius: 6
    attack: 1
    speed: 900
    lifetime: 0.8
    shape: {kind: bolt, size: [6, 26], color: "#35e0ff", additive: true}
    effects: {death: spark}
  pellet: {prefab: bolt, lifetime: 0.5, shape: {size: [5, 16]}}
  bouncer:
    prefab: bolt
    speed: 800
    lifetime: 1.3
    on_wall: bounce
    shape: {kind: circle, size: 9}
    trail: {color: "#35e0ff", seconds: 0.09, width: 7}
    effects: {wall: spark}
  missile:
    prefab: bolt
    attack: 3
    speed: 560
    lifetime: 1.5
    homing: {turn: 320, range: 380}
    shape: null
    sprite: {sheet: art/sprites.xml, frame: missile, size: 15}
    trail: {color: "#35e0ff", seconds: 0.3, width: 6}
    effects: {death: pop}
    sound: {death: crack}
  ember:
    position: [0, 10]
    radius: 6
    attack: 8
    speed: 290
    lifetime: 2.2
    shape: {kind: circle, size: 13, color: "#ff6a2b", glow: 1.3, layer: 3}
    trail: {color: "#ff6a2b", seconds: 0.12, width: 9}
    effects: {death: ash}
