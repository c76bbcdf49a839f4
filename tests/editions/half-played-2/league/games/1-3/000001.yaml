format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "a27544ed1d3c2223f89bb75880a4bfb6"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
set: 1
players:
- {name: "picker", hash: "6dac013f292b9a073efd411130a0e62b303f31d65abb72ab4fe9fafa4451d5c8"}
- {name: "heavy", hash: "784db35861a73b623662eafe89d2853c304dee22114b6ec5bae9ffa539d7a279"}
deal: {first: 1, hands: [["0-5", "1-3", "2-3", "2-4", "2-5", "2-6", "5-5"], ["0-0", "0-1", "0-3", "1-5", "3-4", "4-4", "5-6"]], opening: "1-5", boneyard: ["0-6", "0-4", "4-5", "1-1", "3-6", "1-6", "1-4", "3-3", "3-5", "4-6", "1-2", "2-2", "6-6", "0-2"]}
turns:
- {seat: 0, move: "0-5R", ms: 0.448, stats: {moves: 4}}
- {seat: 1, move: "0-3R", ms: 0.233, note: "sheds a tile of weight 3"}
- {seat: 0, move: "1-3L", ms: 0.281, stats: {moves: 3}}
- {seat: 1, move: "3-4L", ms: 0.258, note: "sheds a tile of weight 7"}
- {seat: 0, move: "2-3R", ms: 0.361, stats: {moves: 2}}
- {seat: 1, move: "4-4L", ms: 0.151, note: "sheds a tile of weight 8"}
- {seat: 0, move: "2-4L", ms: 0.275, stats: {moves: 4}}
- {seat: 0, move: "2-5L", ms: 0.503, stats: {moves: 4}}
- {seat: 1, move: "5-6L", ms: 0.182, note: "sheds a tile of weight 11"}
- {seat: 0, move: "2-6L", ms: 0.321, stats: {moves: 2}}
- {seat: 0, move: "1-2L", ms: 0.461, stats: {moves: 2}}
- {seat: 1, move: "1-6L", ms: 0.328, note: "sheds a tile of weight 7"}
- {seat: 0, move: "3-6L", ms: 0.29, stats: {moves: 1}}
- {seat: 1, move: "3-3L", ms: 0.156, note: "sheds a tile of weight 6"}
- {seat: 0, move: "3-5L", ms: 0.224, stats: {moves: 1}}
- {seat: 1, move: "2-2R", ms: 0.078, note: "sheds a tile of weight 4"}
- {seat: 0, move: "4-5L", ms: 1.354, stats: {moves: 2}}
- {seat: 1, move: "4-6L", ms: 0.329, note: "sheds a tile of weight 10"}
- {seat: 1, move: "0-6L", ms: 0.088, note: "sheds a tile of weight 6"}
- {seat: 1, move: "0-4L", ms: 0.05, note: "sheds a tile of weight 4"}
- {seat: 0, move: "0-2R", ms: 0.34, stats: {moves: 2}}
- {seat: 1, move: "0-1R", ms: 0.115, note: "sheds a tile of weight 1"}
- {seat: 0, move: "1-4L", ms: 0.298, stats: {moves: 2}}
- {seat: 1, move: "1-1L", ms: 0.137, note: "sheds a tile of weight 2"}
result: {ranks: [2, 1], scores: [-22, 0], reason: "blocked"}
