format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "a7ca051f42d5c3c44ffc7305b107feb5"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
stage: "marks"
round: 1
match: 1
set: 1
players:
- {name: "Otter", hash: "0ad2ce428d73ba5d13d247e08a97a9f49f359b79d503eb1ad0ac25d2973a4dc2"}
- {name: "heavy", hash: "784db35861a73b623662eafe89d2853c304dee22114b6ec5bae9ffa539d7a279"}
deal: {first: 0, hands: [["0-2", "1-4", "2-3", "3-3", "3-4", "3-5", "3-6"], ["0-5", "1-1", "1-2", "2-2", "4-5", "5-5", "6-6"]], opening: "3-6", boneyard: ["0-4", "0-3", "1-6", "0-0", "4-4", "4-6", "0-6", "1-3", "5-6", "0-1", "1-5", "2-4", "2-6", "2-5"]}
turns:
- {seat: 1, move: "6-6R", ms: 0.11, note: "sheds a tile of weight 12"}
- {seat: 0, move: "2-3L", ms: 0.262, stats: {moves: 4}}
- {seat: 1, move: "2-2L", ms: 0.083, note: "sheds a tile of weight 4"}
- {seat: 0, move: "0-2L", ms: 0.192, stats: {moves: 1}}
- {seat: 1, move: "0-5L", ms: 0.038, note: "sheds a tile of weight 5"}
- {seat: 0, move: "3-5L", ms: 0.186, stats: {moves: 1}}
- {seat: 0, move: "3-3L", ms: 0.175, stats: {moves: 2}}
- {seat: 0, move: "3-4L", ms: 0.163, stats: {moves: 1}}
- {seat: 1, move: "4-5L", ms: 0.044, note: "sheds a tile of weight 9"}
- {seat: 1, move: "5-5L", ms: 0.031, note: "sheds a tile of weight 10"}
- {seat: 0, move: "1-6R", ms: 0.214, stats: {moves: 1}}
- {seat: 1, move: "1-2R", ms: 0.065, note: "sheds a tile of weight 3"}
- {seat: 1, move: "5-6L", ms: 0.036, note: "sheds a tile of weight 11"}
- {seat: 0, move: "4-6L", ms: 0.313, stats: {moves: 1}}
- {seat: 1, move: "4-4L", ms: 0.045, note: "sheds a tile of weight 8"}
- {seat: 0, move: "1-4L", ms: 0.255, stats: {moves: 1}}
- {seat: 1, move: "1-1L", ms: 0.046, note: "sheds a tile of weight 2"}
- {seat: 0, move: "0-1L", ms: 0.267, stats: {moves: 2}}
- {seat: 1, move: "0-6L", ms: 0.035, note: "sheds a tile of weight 6"}
- {seat: 1, move: "2-4R", ms: 0.053, note: "sheds a tile of weight 6"}
- {seat: 0, move: "2-6L", ms: 0.263, stats: {moves: 1}}
- {seat: 1, move: "0-4R", ms: 0.068, note: "sheds a tile of weight 4"}
- {seat: 0, move: "0-0R", ms: 0.287, stats: {moves: 1}}
- {seat: 1, move: "0-3R", ms: 0.065, note: "sheds a tile of weight 3"}
result: {ranks: [2, 1], scores: [-10, 0], reason: "out"}
