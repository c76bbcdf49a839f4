format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "a27544ed1d3c2223f89bb75880a4bfb6"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
set: 1
players:
- {name: "heavy", hash: "784db35861a73b623662eafe89d2853c304dee22114b6ec5bae9ffa539d7a279"}
- {name: "picker", hash: "6dac013f292b9a073efd411130a0e62b303f31d65abb72ab4fe9fafa4451d5c8"}
deal: {first: 1, hands: [["0-5", "1-3", "2-3", "2-4", "2-5", "2-6", "5-5"], ["0-0", "0-1", "0-3", "1-5", "3-4", "4-4", "5-6"]], opening: "1-5", boneyard: ["0-6", "0-4", "4-5", "1-1", "3-6", "1-6", "1-4", "3-3", "3-5", "4-6", "1-2", "2-2", "6-6", "0-2"]}
turns:
- {seat: 0, move: "5-5R", ms: 0.102, note: "sheds a tile of weight 10"}
- {seat: 1, move: "0-1L", ms: 0.258, stats: {moves: 2}}
- {seat: 0, move: "2-5R", ms: 0.073, note: "sheds a tile of weight 7"}
- {seat: 1, move: "0-0L", ms: 0.256, stats: {moves: 2}}
- {seat: 0, move: "2-6R", ms: 0.041, note: "sheds a tile of weight 8"}
- {seat: 1, move: "0-3L", ms: 0.25, stats: {moves: 2}}
- {seat: 0, move: "2-3L", ms: 0.038, note: "sheds a tile of weight 5"}
- {seat: 1, move: "5-6R", ms: 0.248, stats: {moves: 1}}
- {seat: 0, move: "2-4L", ms: 0.038, note: "sheds a tile of weight 6"}
- {seat: 1, move: "3-4L", ms: 0.23, stats: {moves: 2}}
- {seat: 0, move: "0-5R", ms: 0.038, note: "sheds a tile of weight 5"}
- {seat: 0, move: "1-3L", ms: 0.03, note: "sheds a tile of weight 4"}
result: {ranks: [1, 2], scores: [0, -14], reason: "out"}
