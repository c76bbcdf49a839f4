format: "referee-log/1"
game: "lightcycles"
rules: 1
options: {}
seed: "27fcacf7d3c7394dbde831fa4e226754"
fixed_deal: true
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
set: 1
players:
- {name: "a", hash: "6dac013f292b9a073efd411130a0e62b303f31d65abb72ab4fe9fafa4451d5c8", limits: {"move_ms": 20000, "bank_ms": 2000, "start_ms": 60000, "memory_mb": 1024, "clock": true, "cores": 1, "increment_ms": 1000}}
- {name: "b", hash: "6dac013f292b9a073efd411130a0e62b303f31d65abb72ab4fe9fafa4451d5c8", params: {"place": "1"}}
deal: {rows: ["0.....", "..#...", "...#..", ".....1"]}
turns:
- {seat: 0, move: "N", tick: 1, ms: 0.231, stats: {moves: 4}}
- {seat: 1, move: "E", tick: 1, ms: 0.163, stats: {moves: 4}}
result: {ranks: [1, 1], scores: [0, 0], reason: "finished"}
