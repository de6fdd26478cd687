# The heroes, their weapons and their level-ups. A new skill needs a field in main.c's Game, an item
# in the menu, and a part that reads it.
entities:
  - name: hero
    player: 1
    team: heroes
    radius: 0.6
    defense: 10
    grace: 0.7
    mass: 30
    solid: true
    effects: {hit: hurt, death: blast, flash: 0.3}
    sound: {hit: ouch, death: boom}
    parts:
      body: {prefab: warden}
      wand:
        sound: {fire: zap}
        behavior:
          repeat:
            - until: distance < 18
            - fire: {shot: spark, aim: nearest, count: state.wand, arc: 9 * (state.wand - 1)}
            - wait: 0.6 - 0.03 * state.wand
      flames:
        behavior:
          - until: state.flames
          - every: 3
            repeat:
              fire:
                shot: flame
                count: 1 + state.flames
                arc: 360
                behavior: {orbit: shooter, radius: 4 + 0.3 * state.flames, rate: 200}
      bell:
        sound: {fire: toll}
        behavior:
          - until: state.bell
          - repeat: [{fire: {shot: peal}}, {wait: 3 - 0.3 * state.bell}]
      bombs:
        behavior:
          - until: state.bombs
          - every: 1.6
            repeat: {fire: {shot: bomb, aim: nearest, count: state.bombs, arc: 360}}
      sun: {behavior: [{until: {signal: dawn}}, {fire: {shot: sunrise}}]}
    behavior: [choose-a-hero, {repeat: level-up}]

behaviors:
  choose-a-hero:
    menu: WHO KEEPS WATCH?
    cards: true
    items:
      - {label: Warden, icon: warden, text: Starts with a wand., do: {set: {state.wand: 1}}}
      - label: Witch
        icon: witch
        text: "Has flames too. Joins those who have faced 5,000."
        enabled: profile.witch
        do: [{swap: body, into: witch}, {set: {state.wand: 1, state.flames: 2}}]

  level-up:
    - set: {state.level: state.level + 1, state.xp: state.xp - state.xp_needed}
    - set: {state.xp_needed: 1 + 3 * state.level + state.level * state.level * state.level / 16}
    - until: state.xp >= state.xp_needed and not state.over
    - cue: chime
    - menu: LEVEL UP
      cards: true
      offer: 3
      items:
        - {label: Rest, icon: heart, text: Heal all your wounds., enabled: defense < 7, do: {set: {defense: 10}}}
        - {label: Wand, icon: wand, text: "One more spark, and sooner.", enabled: state.wand < 6, do: {set: {state.wand: state.wand + 1}}}
        - {label: Flames, icon: flame, text: They circle you. More with each level., enabled: state.flames < 6, do: {set: {state.flames: state.flames + 1}}}
        - {label: Bell, icon: bell, text: Throws the dead back. Rings wider with each level., enabled: state.bell < 6, do: {set: {state.bell: state.bell + 1}}}
        - {label: Bombs, icon: bomb, text: You throw one more at a time., enabled: state.bombs < 6, do: {set: {state.bombs: state.bombs + 1}}}
        - {label: Boots, icon: boot, text: Walk faster., enabled: state.boots < 3, do: {set: {state.boots: state.boots + 1}}}
        - {label: Magnet, icon: gem, text: Gems come from farther away., enabled: state.magnet < 3, do: {set: {state.magnet: state.magnet + 1}}}

prefabs:
  icon: {sprite: {sheet: sprites.png, grid: [4, 9], size: 2, pixelated: true, layer: 1}}
  warden: {prefab: icon, sprite: {frame: 0, moving: 0-3, fps: 9, size: 2.6}}
  witch: {prefab: warden, sprite: {frame: 4, moving: 4-7}}
  wand: {prefab: icon, sprite: {frame: 31}}
  bell: {prefab: icon, sprite: {frame: 27}}
  boot: {prefab: icon, sprite: {frame: 30}}

  spark:
    position: [0, 1]
    radius: 0.45
    attack: 2
    pierce: 2
    speed: 30
    lifetime: 0.7
    shape: {kind: bolt, size: [0.35, 1.4], color: "#ffa020", layer: 1}
  flame:
    prefab: icon
    position: [0, 2]
    radius: 1.1
    attack: 2
    hazard: true
    lifetime: 3
    on_wall: pass
    sprite: {animation: 28-29, size: 3, directions: 2}
    trail: {color: "#c05010", seconds: 0.25, width: 0.9}
  peal:
    radius: 1
    attack: 1
    hazard: true
    knockback: 12
    lifetime: 0.5
    on_wall: pass
    shape: {kind: ring, color: "#ffe8a0", width: 0.15, fill: 0.1, additive: true, layer: 1}
    behavior:
      together:
        - {set: {radius: 5 + state.bell}, over: 0.45, ease: out}
        - {set: {tint.a: 0}, over: 0.5, ease: in}
  sunrise:
    prefab: peal
    attack: 1000
    lifetime: 2.5
    shape: {width: 1, fill: 0.3}
    behavior: {set: {radius: 91}, over: 2.5, ease: in}
  bomb:
    prefab: icon
    position: [0, 1]
    speed: 16
    spin: 500
    lifetime: 0.6
    explode: {radius: 3.5, damage: 4}
    sprite: {frame: 26}
    effects: {death: blast}
    sound: {death: boom}
