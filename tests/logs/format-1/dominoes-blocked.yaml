format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "7"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
players:
- {name: "heavy", hash: "784db35861a73b623662eafe89d2853c304dee22114b6ec5bae9ffa539d7a279"}
- {name: "random", hash: "d3d69eee9a007f595b148d70cd0ef29737cb594c5835e6f193121a2f33cdfbf9"}
deal: {first: 0, hands: [["0-2", "0-6", "1-2", "2-5", "3-3", "3-5", "4-4"], ["0-4", "0-5", "1-1", "1-4", "1-5", "2-2", "3-4"]], opening: "4-4", boneyard: ["6-6", "4-5", "2-6", "2-4", "0-0", "3-6", "1-6", "0-1", "5-5", "0-3", "5-6", "4-6", "2-3", "1-3"]}
turns:
- {seat: 1, move: "0-4L", ms: 0.141}
- {seat: 0, move: "0-6L", ms: 0.178, note: "sheds a tile of weight 6"}
- {seat: 1, move: "1-4R", ms: 0.069}
- {seat: 0, move: "1-2R", ms: 0.216, note: "sheds a tile of weight 3"}
- {seat: 1, move: "2-2R", ms: 0.104}
- {seat: 0, move: "2-5R", ms: 0.149, note: "sheds a tile of weight 7"}
- {seat: 1, move: "1-5R", ms: 0.086}
- {seat: 1, move: "1-1R", ms: 0.044}
- {seat: 0, move: "6-6L", ms: 0.099, note: "sheds a tile of weight 12"}
- {seat: 0, move: "2-6L", ms: 0.049, note: "sheds a tile of weight 8"}
- {seat: 1, move: "2-4L", ms: 0.066}
- {seat: 1, move: "3-4L", ms: 0.041}
- {seat: 0, move: "3-5L", ms: 0.059, note: "sheds a tile of weight 8"}
- {seat: 1, move: "4-5L", ms: 0.077}
- {seat: 1, move: "1-6R", ms: 0.03}
- {seat: 0, move: "3-6R", ms: 0.061, note: "sheds a tile of weight 9"}
- {seat: 0, move: "3-3R", ms: 0.031, note: "sheds a tile of weight 6"}
- {seat: 1, move: "0-3R", ms: 0.031}
- {seat: 0, move: "0-2R", ms: 0.033, note: "sheds a tile of weight 2"}
- {seat: 1, move: "4-6L", ms: 0.039}
- {seat: 0, move: "5-6L", ms: 0.051, note: "sheds a tile of weight 11"}
- {seat: 1, move: "0-5L", ms: 0.027}
- {seat: 0, move: "2-3R", ms: 0.029, note: "sheds a tile of weight 5"}
- {seat: 0, move: "0-1L", ms: 0.025, note: "sheds a tile of weight 1"}
- {seat: 1, move: "1-3R", ms: 0.039}
result: {ranks: [1, 2], scores: [0, -10], reason: "blocked"}
