format: "referee-log/1"
game: "go"
rules: 1
options: {board_size: 3, komi: 0.5}
seed: "88aff6659efa2cfdf36fe4fae134f58c"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 1
players:
- {name: "a", hash: "79949efb94b095de7a0bb5deb6d10014f69a18b75bb8a875b6c13a1d0a73ff28", params: {"set_random_seed": "5"}}
- {name: "b", hash: "79949efb94b095de7a0bb5deb6d10014f69a18b75bb8a875b6c13a1d0a73ff28"}
deal: {}
turns:
- {seat: 0, move: "B2", ms: 0.137}
- {seat: 1, move: "A1", ms: 0.103}
- {seat: 0, move: "pass", ms: 0.138}
- {seat: 1, move: "pass", ms: 0.18}
result: {ranks: [2, 1], scores: [1, 1.5], reason: "passes"}
