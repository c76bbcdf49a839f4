format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "a7ca051f42d5c3c44ffc7305b107feb5"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
stage: "marks"
round: 1
match: 3
set: 1
players:
- {name: "heavy", hash: "784db35861a73b623662eafe89d2853c304dee22114b6ec5bae9ffa539d7a279"}
- {name: "Wren", hash: "30435da05aa2db93a5ff6b146c5d0d9c0c2ea5ceaa5539d68e9ff0d268b88ced", params: {"place": "2"}}
deal: {first: 0, hands: [["0-2", "1-4", "2-3", "3-3", "3-4", "3-5", "3-6"], ["0-5", "1-1", "1-2", "2-2", "4-5", "5-5", "6-6"]], opening: "3-6", boneyard: ["0-4", "0-3", "1-6", "0-0", "4-4", "4-6", "0-6", "1-3", "5-6", "0-1", "1-5", "2-4", "2-6", "2-5"]}
turns:
- {seat: 1, move: "6-6R", ms: 0.203, stats: {moves: 1}}
- {seat: 0, move: "3-5L", ms: 0.085, note: "sheds a tile of weight 8"}
- {seat: 1, move: "5-5L", ms: 0.278, stats: {moves: 3}}
- {seat: 1, move: "0-5L", ms: 0.233, stats: {moves: 2}}
- {seat: 0, move: "0-4L", ms: 0.054, note: "sheds a tile of weight 4"}
- {seat: 1, move: "4-5L", ms: 0.17, stats: {moves: 1}}
- {seat: 1, move: "1-6R", ms: 0.24, stats: {moves: 1}}
- {seat: 0, move: "1-4R", ms: 0.038, note: "sheds a tile of weight 5"}
- {seat: 0, move: "3-4R", ms: 0.026, note: "sheds a tile of weight 7"}
- {seat: 0, move: "3-3R", ms: 0.038, note: "sheds a tile of weight 6"}
- {seat: 0, move: "2-3R", ms: 0.028, note: "sheds a tile of weight 5"}
- {seat: 1, move: "1-2R", ms: 0.297, stats: {moves: 2}}
- {seat: 1, move: "1-1R", ms: 0.225, stats: {moves: 1}}
- {seat: 0, move: "1-3R", ms: 0.048, note: "sheds a tile of weight 4"}
- {seat: 0, move: "0-3R", ms: 0.037, note: "sheds a tile of weight 3"}
- {seat: 1, move: "0-6R", ms: 0.343, stats: {moves: 2}}
- {seat: 1, move: "5-6R", ms: 0.264, stats: {moves: 3}}
- {seat: 0, move: "1-5L", ms: 0.049, note: "sheds a tile of weight 6"}
- {seat: 0, move: "0-1L", ms: 0.027, note: "sheds a tile of weight 1"}
- {seat: 0, move: "0-2L", ms: 0.023, note: "sheds a tile of weight 2"}
- {seat: 1, move: "2-5L", ms: 0.314, stats: {moves: 5}}
result: {ranks: [1, 2], scores: [0, -36], reason: "blocked"}
