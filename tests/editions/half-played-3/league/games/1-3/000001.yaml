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
- {seat: 0, move: "0-5R", ms: 0.243, stats: {moves: 4}}
- {seat: 1, move: "0-3R", ms: 0.094, note: "sheds a tile of weight 3"}
- {seat: 0, move: "1-3L", ms: 0.238, stats: {moves: 3}}
- {seat: 1, move: "3-4L", ms: 0.054, note: "sheds a tile of weight 7"}
- {seat: 0, move: "2-3R", ms: 0.179, stats: {moves: 2}}
- {seat: 1, move: "4-4L", ms: 0.037, note: "sheds a tile of weight 8"}
- {seat: 0, move: "2-4L", ms: 0.192, stats: {moves: 4}}
- {seat: 0, move: "2-5L", ms: 0.178, stats: {moves: 4}}
- {seat: 1, move: "5-6L", ms: 0.039, note: "sheds a tile of weight 11"}
- {seat: 0, move: "2-6L", ms: 0.18, stats: {moves: 2}}
- {seat: 0, move: "1-2L", ms: 0.344, stats: {moves: 2}}
- {seat: 1, move: "1-6L", ms: 0.042, note: "sheds a tile of weight 7"}
- {seat: 0, move: "3-6L", ms: 0.19, stats: {moves: 1}}
- {seat: 1, move: "3-3L", ms: 0.033, note: "sheds a tile of weight 6"}
- {seat: 0, move: "3-5L", ms: 0.188, stats: {moves: 1}}
- {seat: 1, move: "2-2R", ms: 0.033, note: "sheds a tile of weight 4"}
- {seat: 0, move: "4-5L", ms: 0.195, stats: {moves: 2}}
- {seat: 1, move: "4-6L", ms: 0.035, note: "sheds a tile of weight 10"}
- {seat: 1, move: "0-6L", ms: 0.023, note: "sheds a tile of weight 6"}
- {seat: 1, move: "0-4L", ms: 0.022, note: "sheds a tile of weight 4"}
- {seat: 0, move: "0-2R", ms: 0.271, stats: {moves: 2}}
- {seat: 1, move: "0-1R", ms: 0.031, note: "sheds a tile of weight 1"}
- {seat: 0, move: "1-4L", ms: 0.275, stats: {moves: 2}}
- {seat: 1, move: "1-1L", ms: 0.039, note: "sheds a tile of weight 2"}
result: {ranks: [2, 1], scores: [-22, 0], reason: "blocked"}
