game: dominoes
sandbox: false
limits: {move_time: 20s, start_time: 60s}
stages:
- {name: marks, format: benchmark, against: {./owl-4.0.2: 50%}, games: 2}
bots:
- uploads/*
