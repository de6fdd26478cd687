shell: {title: Vernier, bare: true}
components: [card]
camera: {area: [1280, 720]}
background: {nebula: ["#1b2f7a", "#4a1a66"]}
starfield: {count: 350, drift: [25, 0]}

controls:
  previous: [left, up, a, pad.left, pad.leftstick.left]
  next: [right, down, d, tab, pad.right, pad.leftstick.right]
  play: [enter, space, pad.a, pad.start]
  click: [mouse.left]

prefabs:
  invader: {model: {scale: 21, edges: 0.3}, spin: [0, 100, 0],
            parts: {face: {model: {scale: 21}, spin: [0, -100, 0]}}}
  squid: {prefab: invader, model: ../invaders/models/squid.obj, parts: {face: {model: ../invaders/models/glare.obj}}}
  crab: {prefab: invader, model: ../invaders/models/crab.obj, parts: {face: {model: ../invaders/models/scowl.obj}}}
  octopus: {prefab: invader, model: ../invaders/models/octopus.obj, parts: {face: {model: ../invaders/models/stare.obj}}}
  drawn: {sprite: {sheet: ../star-maze/art/sprites.xml}}
  solar: {sprite: {sheet: ../perihelion/art/sprites.xml}}
  orb: {prefab: solar, sprite: {frame: rose-orb, size: 18}}
  wall: {shape: {kind: box, size: [5, 110], color: "#3f8cff", fill: 1}}
  mite: {sprite: {sheet: ../swarm/art/mite.png, size: 30}}
  wasp: {sprite: {sheet: ../swarm/art/wasp.png, size: 30}}
  bolt: {shape: {kind: bolt, size: [5, 20], color: "#fff176"}}
  pair: {parts: {a: {prefab: mite, position: [0, 92], rotation: 110}, b: {prefab: wasp, position: [0, -62], rotation: -70}}, spin: 32}

entities:
  - position: [-500, 10]
    card: {program: perihelion, title: PERIHELION, blurb: "Dive into the sun.\nFor one to four players.", color: "#ffb84d"}
    parts:
      ring: {prefab: solar, sprite: {frame: heliostat, size: 116}, position: [0, 54], spin: 20}
      eye: {prefab: solar, sprite: {frame: eye, size: 62, layer: 1}, position: [0, 54], spin: -30}
      a: {prefab: orb, position: [-84, 0]}
      b: {prefab: orb, position: [-52, -26]}
      c: {prefab: orb, position: [52, -26]}
      d: {prefab: orb, position: [84, 0]}
      ship: {prefab: solar, sprite: {frame: swift, size: 56}, position: [0, -66]}

  - position: [-250, 10]
    card: {program: invaders, title: INVADERS, blurb: "Hold the line against\nwave after wave.", color: "#35e0ff"}
    parts:
      a: {prefab: crab, position: [-78, 60]}
      b: {prefab: squid, position: [0, 70]}
      c: {prefab: octopus, position: [78, 60]}
      shot: {prefab: bolt, position: [0, 8], shape: {color: "#35e0ff"}}
      ship: {model: {file: ../invaders/models/ship.obj, scale: 16, edges: 0.25}, position: [0, -66]}

  - position: [0, 10]
    card: {program: star-maze, title: STAR MAZE, blurb: "Fly by your thrusters,\nand find better ones.", color: "#5fa8ff"}
    parts:
      a: {prefab: wall, position: [-95, -30]}
      b: {prefab: wall, position: [-40, 25], rotation: 90}
      c: {prefab: wall, position: [40, 95], rotation: 90}
      d: {prefab: wall, position: [95, 40]}
      e: {prefab: wall, position: [40, -85], rotation: 90}
      exit: {prefab: drawn, sprite: {frame: gate, size: 66}, position: [46, 48], spin: -20}
      vortex: {prefab: drawn, sprite: {frame: vortex, size: 66}, position: [46, 48], spin: 220}
      ship:
        prefab: drawn
        sprite: {frame: hero, size: 64}
        position: [10, -24]
        rotation: -55
        parts:
          aft: {prefab: drawn, sprite: {frame: red, size: 28, layer: -1}, position: [0, -22]}
          flame: {prefab: drawn, sprite: {animation: red-flame, size: 22, layer: -2}, position: [0, -54]}

  - position: [250, 10]
    card: {program: asteroids, title: ASTEROIDS, blurb: "Every rock splits twice.\nFor one or two players.", color: "#b184ff"}
    parts:
      a: {model: {file: ../asteroids/models/large-rock.obj, scale: 58}, position: [48, 52], spin: [0, 22, 12]}
      b: {model: {file: ../asteroids/models/medium-rock.obj, scale: 32}, position: [-76, 72], spin: [0, -35, 20]}
      c: {model: {file: ../asteroids/models/small-rock.obj, scale: 20}, position: [80, -56], spin: [0, 50, -45]}
      shot: {prefab: bolt, position: [-14, -14], rotation: -42, shape: {color: "#35e0ff"}}
      ship: {model: {file: ../asteroids/models/cyan-ship.obj, size: 62}, position: [-58, -62], rotation: -42}

  - position: [500, 10]
    card: {program: swarm, title: SWARM, blurb: "Thousands close in.\nYour guns grow absurd.", color: "#ff5fa8"}
    parts:
      ship: {model: {file: ../swarm/art/ship.obj, size: 62, edges: 0.5}, position: [0, 12], spin: -70}
      a: {prefab: pair, position: [0, 12]}
      b: {prefab: pair, position: [0, 12], rotation: 51}
      c: {prefab: pair, position: [0, 12], rotation: 103}
      d: {prefab: pair, position: [0, 12], rotation: 154}
      e: {prefab: pair, position: [0, 12], rotation: 206}
      f: {prefab: pair, position: [0, 12], rotation: 257}
      g: {prefab: pair, position: [0, 12], rotation: 309}
