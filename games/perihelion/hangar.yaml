# Between the stages, and after the last.
stages:
  hangar:
    background: "#080a10"
    backdrop:
      - {sheet: art/deck.png, size: 11, tint: "#808898"}
      - {sheet: art/sun.png, size: [150, 60], offset: [0, 7], repeat: none, tint: "#101820", additive: true}
    music: {tracks: [hangar-tune, hangar-bass], fade: 1.5}
    behavior:
      - {set: {stage.zoom: "min(2.8, 5 / players)", state.ready: 0}}
      - {spawn: berth, count: players, at: [11 * i - 5.5 * (players - 1), 6.5]}
      - {signal: docked}
      - wait: 0.6
      - if: state.stage == 1
        say: Good flying. The ice was only fuel, and the trail leads on to Mercury. Spend your scrap while I mend your shields.
        who: TENDER
        icon: tender
      - if: state.stage == 2
        say: The mirrors all point at one spot in the corona. I cannot follow you there, so take all that you can carry.
        who: TENDER
        icon: tender
      - until: state.ready == players
      - {if: state.stage < 2, stage: mirrors}
      - {if: state.stage == 2, stage: corona}

  dawn:
    background: "#0c0614"
    starfield: {count: 260, drift: [0, 12]}
    backdrop:
      - {sheet: art/mist.png, size: [100, 160], scroll: [0, -4], tint: "#301838", additive: true}
      - {sheet: art/sun.png, size: 210, offset: [0, -48], repeat: none, tint: "#d8b890", additive: true}
    music: {tracks: [dawn-tune, dawn-bass, dawn-bells], fade: 2}
    fade: 2
    fade_color: white
    behavior:
      - {set: {profile.moth: 1}}
      - {signal: mend}
      - {signal: homeward}
      - wait: 3
      - {say: "There you are. The sun is back to full light, and in eight minutes they will see it at home.", who: TENDER, icon: tender, live: true}
      - {spawn: tender, at: [0, 52], behavior: {move: [0, 28], over: 3, ease: out}}
      - {say: I made something from the scrap that you left. The Moth will be here when you fly again., who: TENDER, icon: moth, live: true}
      - cue: the-end
      - wait: 4
      - {set: {state.won: 1, state.over: 1}}

prefabs:
  berth: {prefab: drawn, sprite: {frame: berth, size: 11, layer: -5}}
  shield: {shape: {kind: ring, size: 2, color: "#40d8ff"}}
  tender: {prefab: drawn, sprite: {frame: tender, size: 16}}

behaviors:
  dock: [{wait: 3}, {signal: mend}, {stage: hangar}]
  moor: {every: 0.01, repeat: {move: [11 * player - 5.5 * (players + 1), 7]}}
  refit:
    - {set: {defense: pilot.shields + 1, pilot.bombs: "max(pilot.bombs, 3)"}}
    - wait: 0.8
    - {repeat: shop, until: {signal: ready}}
    - {set: {state.ready: state.ready + 1}}
    - {if: state.ready < players, say: Launching when all are ready., over: 3}
  shop:
    - menu: HANGAR
      <<: &counter {funds: pilot.scrap, live: true, anchor: bottom}
      items:
        - {label: Guns, icon: fan, do: guns}
        - {label: Wings, icon: seekers, do: wings}
        - {label: Engines, icon: torch, do: engines}
        - label: Shield
          icon: shield
          price: 25
          enabled: pilot.shields < 8
          do: [{set: {pilot.shields: pilot.shields + 1, defense: defense + 1}}, {cue: fitted}]
        - {label: Done, back: true}
    # One press of the back button too many must not launch.
    - menu: READY?
      <<: *counter
      items: [{label: Launch, do: {signal: ready, local: true}}, {label: Not yet}]
  guns:
    menu: GUNS
    <<: *counter
    items:
      - label: Fan
        icon: fan
        text: Seven shots that sweep the field.
        price: 30
        enabled: pilot.gun != 1
        do: [{swap: gun, into: fan}, {set: {pilot.gun: 1}}, {cue: fitted}]
      - label: Lance
        icon: lance
        text: Heavy. In focus it is a beam.
        price: 45
        enabled: pilot.gun != 2
        do: [{swap: gun, into: lance}, {set: {pilot.gun: 2}}, {cue: fitted}]
      - {label: Back, back: true}
  wings:
    menu: WINGS
    <<: *counter
    items:
      - label: Seekers
        icon: seekers
        text: Missiles that find their own way.
        price: 25
        enabled: pilot.wings != 1
        do: [{swap: wings, into: seekers}, {set: {pilot.wings: 1}}, {cue: fitted}]
      - label: Outriders
        icon: outriders
        text: Two more guns that fire ahead.
        price: 40
        enabled: pilot.wings != 2
        do: [{swap: wings, into: outriders}, {set: {pilot.wings: 2}}, {cue: fitted}]
      - {label: Back, back: true}
  engines:
    menu: ENGINES
    <<: *counter
    items:
      - label: Ion drive
        icon: ion
        text: A third faster.
        price: 12
        enabled: pilot.engine != 1
        do: [{swap: engine, into: ion}, {set: {pilot.engine: 1}}, {cue: fitted}]
      - label: Torch
        icon: torch
        text: The fastest. Its sparks hunt foes.
        price: 35
        enabled: pilot.engine != 2
        do: [{swap: engine, into: torch}, {set: {pilot.engine: 2}}, {cue: fitted}]
      - {label: Back, back: true}
