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
- {name: "Wren", hash: "30435da05aa2db93a5ff6b146c5d0d9c0c2ea5ceaa5539d68e9ff0d268b88ced", params: {"place": "2"}}
- {name: "heavy", hash: "784db35861a73b623662eafe89d2853c304dee22114b6ec5bae9ffa539d7a279"}
deal: {first: 0, hands: [["0-2", "1-4", "2-3", "3-3", "3-4", "3-5", "3-6"], ["0-5", "1-1", "1-2", "2-2", "4-5", "5-5", "6-6"]], opening: "3-6", boneyard: ["0-4", "0-3", "1-6", "0-0", "4-4", "4-6", "0-6", "1-3", "5-6", "0-1", "1-5", "2-4", "2-6", "2-5"]}
turns:
- {seat: 1, move: "6-6R", ms: 0.08, note: "sheds a tile of weight 12"}
- {seat: 0, move: "3-4L", ms: 0.22, stats: {moves: 4}}
- {seat: 1, move: "4-5L", ms: 0.07, note: "sheds a tile of weight 9"}
- {seat: 0, move: "3-5L", ms: 0.2, stats: {moves: 1}}
- {seat: 0, move: "2-3L", ms: 0.171, stats: {moves: 2}}
- {seat: 1, move: "2-2L", ms: 0.037, note: "sheds a tile of weight 4"}
- {seat: 0, move: "0-2L", ms: 0.172, stats: {moves: 1}}
- {seat: 1, move: "0-5L", ms: 0.043, note: "sheds a tile of weight 5"}
- {seat: 1, move: "5-5L", ms: 0.039, note: "sheds a tile of weight 10"}
- {seat: 0, move: "1-6R", ms: 0.241, stats: {moves: 1}}
- {seat: 1, move: "1-2R", ms: 0.034, note: "sheds a tile of weight 3"}
- {seat: 0, move: "5-6L", ms: 0.276, stats: {moves: 1}}
- {seat: 1, move: "4-6L", ms: 0.045, note: "sheds a tile of weight 10"}
- {seat: 0, move: "1-4L", ms: 0.202, stats: {moves: 2}}
- {seat: 1, move: "1-3L", ms: 0.03, note: "sheds a tile of weight 4"}
- {seat: 0, move: "0-3L", ms: 0.194, stats: {moves: 2}}
- {seat: 1, move: "0-4L", ms: 0.03, note: "sheds a tile of weight 4"}
- {seat: 0, move: "4-4L", ms: 0.207, stats: {moves: 1}}
- {seat: 0, move: "2-4L", ms: 0.278, stats: {moves: 2}}
- {seat: 1, move: "2-6L", ms: 0.048, note: "sheds a tile of weight 8"}
- {seat: 0, move: "0-6L", ms: 0.259, stats: {moves: 1}}
- {seat: 1, move: "0-1L", ms: 0.047, note: "sheds a tile of weight 1"}
- {seat: 1, move: "1-5L", ms: 0.025, note: "sheds a tile of weight 6"}
- {seat: 0, move: "2-5L", ms: 0.31, stats: {moves: 2}}
result: {ranks: [2, 1], scores: [-6, -2], reason: "blocked"}
