 main:
  - {say: Hello, who: Me, icon: gem, over: 0.1}
  - {slow_motion: 0.5, over: 0.1}
  - {hit_stop: 0.03}
  - {music: none, fade: 2}
  - {set: {stage.zoom: 2, stage.scroll.x: 4}, over: 0.1}
  - menu: Shop
    live: true
    offer: 1
    funds: defense
    items: [{label: A, price: 1, enabled: rank, do: {say: Thanks}}, {label: B, back: true}]
 part: {menu: Pick, cards: true, anchor: left, items: [{label: A, icon: gem, text: T}]}
