# A game of several stages, in which the driver also pauses, slows time and shows menus.
include: [arena.yaml]
sounds: {tune: {notes: [c4, e4]}}
stages:
  first:
    fade: 0.03
    entities: [{prefab: rock, count: 3}, {name: wing, prefab: gnat, persistent: true}]
    behavior:
      - {say: Hello, over: 0.05}
      - {slow_motion: 0.6, over: 0.1}
      - menu: Shop
        live: true
        funds: state.cargo.count
        items:
          - {label: Spend, price: 1, do: {set: {profile.points: profile.points + 1}}}
          - {label: Stop, do: {hit_stop: 0.03}}
          - {label: Leave, back: true}
      - {stage: second}
  second:
    fade: 0
    map: null
    scroll: [30, 5]
    bounds: {min: [-50, -50], max: [50, 50], mode: bounce}
    entities: [{name: hero, position: [5, 5], count: 0}, {prefab: gnat, count: 8, bounds: {mode: clamp}}]
    behavior: [{music: tune}, {set: {stage.scroll.x: -20, stage.zoom: 2}, over: 0.1}, {say: Bye}, {stage: first}]
