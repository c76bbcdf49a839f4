name: Stored
game: dendoku
seed: 7c1e94b2d05a8f36e21b7d49c0a5f83e
sandbox: false
options: {rack_size: 2}
limits: {move_time: 20s, start_time: 60s}
bots: [greedy, cautious, bots/*]
stages:
  - {name: tables, format: swiss, table: 4, rounds: 2, games: 4, advance: 4}
  - {name: threes, format: round-robin, table: 3, games: 3}
  - {name: trial, format: gauntlet, games: 2, advance: 2}
  - {name: final, format: single-elimination, games: 2}
