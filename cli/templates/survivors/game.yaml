# Save this file while the game runs, and the game changes.
include: [heroes.yaml, sounds.yaml]
shell: {title: "@NAME@", tagline: Five thousand rise tonight. Live until dawn., color: "#ffdc60", emblem: ogre}
components: [pickup]
hud: {upright: 400}

# The graveyard has no edge: who leaves at one side comes in at the other.
world: {rank: 0, bounds: {min: [-64, -64], max: [64, 64], mode: wrap}}
map: {file: graveyard.tmx, cell: 2, centered: true}
backdrop: {sheet: ground.png, size: 32, pixelated: true}
camera: {area: [36, 44], follow: hero, smoothing: 0.15}
bloom: {strength: 0.7, threshold: 0.75}
sort_by_y: true

controls:
  up: [up, w, pad.up, pad.leftstick.up]
  down: [down, s, pad.down, pad.leftstick.down]
  left: [left, a, pad.left, pad.leftstick.left]
  right: [right, d, pad.right, pad.leftstick.right]

stages:
  night:
    zoom: 1.35
    music: [bass, tune]
    entities: [{name: gate, prefab: gate, position: [0, 30]}]
    behavior:
      until: state.over
      together:
        - {set: {stage.zoom: 0.85}, over: 90}
        - [{wait: 30}, {set: {rank: 1}, over: 150}] # toughens the dead
        - [{wait: 0.5}, {say: Walk over the gems. Your wand aims by itself., over: 4, anchor: bottom}]
        - - {times: 181, every: 1, repeat: {set: {state.seconds_left: 180 - i}}}
          - {signal: dawn}
          - {cue: fanfare}
          - {wait: 2.5}
          - {set: {state.won: 1}}
        - - until: state.horde >= 5000
          - {music: midnight}
          - if: not profile.witch
            do:
              - {set: {profile.witch: 1}}
              - {cue: fanfare}
              - {say: The Witch will join your next watch., who: UNLOCKED, icon: witch, over: 5, anchor: bottom}

prefabs:
  # It circles the hero out of sight, and the dead come through it: more and more of them, until
  # after 90 seconds there are 5,000.
  gate:
    behavior:
      until: {signal: dawn}
      together:
        - [{orbit: hero, radius: 54, rate: 170, over: 70}, {orbit: hero, rate: 170}]
        - every: 0.02
          repeat:
            if: state.horde < min(5000, 20 + 3 * age + age * age * age / 155)
            choose:
              - {spawn: zombie, count: 1 + age / 8}
              - {spawn: skeleton, count: 1 + age / 8, if: age > 30}
              - {spawn: bat, count: 1 + age / 8, if: age > 15}
              - {spawn: ogre, if: age > 40}
              - {spawn: wraith, count: 1 + age / 8, if: age > 110}
            weights: [16, 10, 4, 2, 8]

  zombie:
    team: horde
    radius: 0.55
    defense: 1
    attack: 1
    hazard: {interval: 0.2}
    solid: {crowd: true}
    chase: {target: hero, speed: {random: [3.2, 4.2]}, agility: 25}
    behavior: {set: {defense: defense * (1 + 2 * rank)}}
    on_death: {spawn: gem}
    sprite: {sheet: sprites.png, grid: [4, 9], animation: 8-11, fps: 6, size: 2, pixelated: true}
    animation_offset: {random: [0, 1]}
    effects: {death: dust, flash: 0.1}
    sound: {death: crunch}
  skeleton: {prefab: zombie, defense: 3, chase: {speed: 4.5}, sprite: {animation: 12-15, fps: 8}}
  bat: {prefab: zombie, chase: {speed: 7}, sprite: {animation: 16-19, fps: 12}}
  wraith: {prefab: skeleton, defense: 8, tint: "#60c0ff", chase: {speed: 5.5}}
  ogre:
    prefab: zombie
    radius: 0.95
    mass: 8
    defense: 30
    attack: 2
    chase: {speed: 3}
    on_death: {spawn: heart}
    sprite: {animation: 20-23, size: 3.4}
    effects: {death: blast}
    sound: {death: boom}

  gem:
    pickup: {xp: 1}
    radius: 0.5
    lifetime: 15
    sensor: {team: heroes}
    on_wall: pass
    friction: 40
    chase: {target: hero, speed: 24, agility: 90}
    behavior: {set: {chase.range: 4.5 + 2.5 * state.magnet}}
    sprite: {sheet: sprites.png, grid: [4, 9], frame: 24, size: 1.8, pixelated: true, layer: -1}
    sound: {overlap: tink}
  heart: {prefab: gem, pickup: {xp: 10, health: 1}, sprite: {frame: 25}, sound: {overlap: chime}}

effects:
  dust: {emitters: {kind: sparks, count: 4}, color: "#b0e080", size: 0.6}
  blast: {emitters: [{kind: explosion, count: 6}, ring], color: "#d05818", size: 1.7}
  hurt: {emitters: [sparks, ring], color: "#ff3048", size: 1.5, shake: 0.3}
