format: "referee-run/2"
kind: "match"
game: "go"
rules: 1
options: {board_size: 3, komi: 0.5}
seed: "1"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
sandbox: false
entries:
- {name: "a", hash: "79949efb94b095de7a0bb5deb6d10014f69a18b75bb8a875b6c13a1d0a73ff28", params: {"set_random_seed": "5"}}
- {name: "b", hash: "79949efb94b095de7a0bb5deb6d10014f69a18b75bb8a875b6c13a1d0a73ff28"}
games: 2
sprt: null
fresh: false
finished: true
digest: "686687983fb6b105e37b75e7a6fe9d4e4bc081d0fb4c562239d362c9a5756924"
