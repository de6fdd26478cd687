 main:
  - {fire: {shot: dot, count: 3, arc: 40, aim: lead, behavior: {orbit: shooter, rate: n * 9}}}
  - {spawn: gem, count: 2, every: 0.1, at: [i, 5], behavior: {turn: i}, wait: true}
  - {drive: go, over: 0.2}
  - {beam: true, from: gun, over: 0.2}
  - {clear: {team: foes, into: gem, within: 30}}
  - {swap: gun, into: gem}
  - {spawn: dot, count: 3, every: 0.3, path: arc, over: 1}
  - {die: damage}
 part: {repeat: [{fire: true}, {cue: boom}, {wait: 0.3}]}
