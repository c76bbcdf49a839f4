name: Stored
game: dominoes
seed: 3d8a61f07be24c95a1d0e7c2b49f5a86
sandbox: false
limits: {move_time: 20s, start_time: 60s}
roster: roster.csv
bots:
  - {name: ann, bot: bots/picker.sh}
  - {name: bo, bot: bots/picker.sh, params: {place: 1}}
  - {name: cy, bot: bots/picker.sh, params: {place: 2}}
  - {name: di, bot: bots/quitter.sh}
stages:
  - {name: marks, format: benchmark, against: {heavy: 50%}, games: 2, advance: 4}
  - {name: groups, format: round-robin, groups: 2, games: 2, advance: 2}
  - {name: final, format: single-elimination, games: 2}
