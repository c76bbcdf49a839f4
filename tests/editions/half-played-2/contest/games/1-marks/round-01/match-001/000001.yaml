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
- {name: "Otter", hash: "6dac013f292b9a073efd411130a0e62b303f31d65abb72ab4fe9fafa4451d5c8"}
- {name: "heavy", hash: "784db35861a73b623662eafe89d2853c304dee22114b6ec5bae9ffa539d7a279"}
deal: {first: 0, hands: [["0-2", "1-4", "2-3", "3-3", "3-4", "3-5", "3-6"], ["0-5", "1-1", "1-2", "2-2", "4-5", "5-5", "6-6"]], opening: "3-6", boneyard: ["0-4", "0-3", "1-6", "0-0", "4-4", "4-6", "0-6", "1-3", "5-6", "0-1", "1-5", "2-4", "2-6", "2-5"]}
turns:
- {seat: 1, move: "6-6R", ms: 0.311, note: "sheds a tile of weight 12"}
- {seat: 0, move: "2-3L", ms: 0.834, stats: {moves: 4}}
- {seat: 1, move: "2-2L", ms: 0.159, note: "sheds a tile of weight 4"}
- {seat: 0, move: "0-2L", ms: 0.294, stats: {moves: 1}}
- {seat: 1, move: "0-5L", ms: 0.128, note: "sheds a tile of weight 5"}
- {seat: 0, move: "3-5L", ms: 0.236, stats: {moves: 1}}
- {seat: 0, move: "3-3L", ms: 0.172, stats: {moves: 2}}
- {seat: 0, move: "3-4L", ms: 0.372, stats: {moves: 1}}
- {seat: 1, move: "4-5L", ms: 0.131, note: "sheds a tile of weight 9"}
- {seat: 1, move: "5-5L", ms: 0.049, note: "sheds a tile of weight 10"}
- {seat: 0, move: "1-6R", ms: 0.218, stats: {moves: 1}}
- {seat: 1, move: "1-2R", ms: 0.153, note: "sheds a tile of weight 3"}
- {seat: 1, move: "5-6L", ms: 0.081, note: "sheds a tile of weight 11"}
- {seat: 0, move: "4-6L", ms: 0.412, stats: {moves: 1}}
- {seat: 1, move: "4-4L", ms: 0.356, note: "sheds a tile of weight 8"}
- {seat: 0, move: "1-4L", ms: 0.433, stats: {moves: 1}}
- {seat: 1, move: "1-1L", ms: 0.324, note: "sheds a tile of weight 2"}
- {seat: 0, move: "0-1L", ms: 0.383, stats: {moves: 2}}
- {seat: 1, move: "0-6L", ms: 0.17, note: "sheds a tile of weight 6"}
- {seat: 1, move: "2-4R", ms: 0.097, note: "sheds a tile of weight 6"}
- {seat: 0, move: "2-6L", ms: 0.374, stats: {moves: 1}}
- {seat: 1, move: "0-4R", ms: 0.102, note: "sheds a tile of weight 4"}
- {seat: 0, move: "0-0R", ms: 0.238, stats: {moves: 1}}
- {seat: 1, move: "0-3R", ms: 0.128, note: "sheds a tile of weight 3"}
result: {ranks: [2, 1], scores: [-10, 0], reason: "out"}
