format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "5c72a00596e01ee218ef3cf35da99d3f"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 1
players:
- {name: "random", hash: "d3d69eee9a007f595b148d70cd0ef29737cb594c5835e6f193121a2f33cdfbf9"}
- {name: "heavy", hash: "784db35861a73b623662eafe89d2853c304dee22114b6ec5bae9ffa539d7a279"}
deal: {first: 1, hands: [["1-2", "1-6", "2-4", "3-5", "3-6", "4-4", "5-6"], ["0-0", "1-1", "1-4", "2-2", "2-5", "4-6", "6-6"]], opening: "4-6", boneyard: ["2-6", "0-1", "0-2", "0-3", "1-5", "4-5", "0-4", "3-4", "1-3", "0-6", "0-5", "2-3", "3-3", "5-5"]}
turns:
- {seat: 0, move: "5-6R", ms: 0.237}
- {seat: 1, move: "2-5R", ms: 0.16, note: "sheds a tile of weight 7"}
- {seat: 0, move: "1-2R", ms: 0.148}
- {seat: 1, move: "1-4L", ms: 0.254, note: "sheds a tile of weight 5"}
- {seat: 0, move: "1-6L", ms: 0.085}
- {seat: 1, move: "6-6L", ms: 0.27, note: "sheds a tile of weight 12"}
- {seat: 0, move: "3-6L", ms: 0.117}
- {seat: 1, move: "1-1R", ms: 0.119, note: "sheds a tile of weight 2"}
- {seat: 0, move: "3-5L", ms: 0.141}
- {seat: 0, move: "0-1R", ms: 0.066}
- {seat: 1, move: "0-2R", ms: 0.148, note: "sheds a tile of weight 2"}
- {seat: 0, move: "2-4R", ms: 0.077}
- {seat: 0, move: "4-4R", ms: 0.069}
result: {ranks: [1, 2], scores: [0, -15], reason: "out"}
