format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "żółw 🐢"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
players:
- {name: "no", hash: "d3d69eee9a007f595b148d70cd0ef29737cb594c5835e6f193121a2f33cdfbf9"}
- {name: "007", hash: "784db35861a73b623662eafe89d2853c304dee22114b6ec5bae9ffa539d7a279"}
deal: {first: 0, hands: [["0-4", "1-1", "1-6", "2-3", "2-4", "3-4", "4-6"], ["0-1", "1-2", "1-5", "2-2", "2-5", "2-6", "3-6"]], opening: "2-4", boneyard: ["1-4", "6-6", "0-2", "0-5", "3-5", "4-5", "1-3", "5-6", "0-3", "4-4", "3-3", "0-0", "5-5", "0-6"]}
turns:
- {seat: 1, move: "2-6L", ms: 0.262, note: "sheds a tile of weight 8"}
- {seat: 0, move: "3-4R", ms: 0.173}
- {seat: 1, move: "3-6L", ms: 0.142, note: "sheds a tile of weight 9"}
- {seat: 0, move: "2-3L", ms: 0.15}
- {seat: 1, move: "2-5L", ms: 0.09, note: "sheds a tile of weight 7"}
- {seat: 1, move: "1-5L", ms: 0.135, note: "sheds a tile of weight 6"}
- {seat: 0, move: "1-6L", ms: 0.142}
- {seat: 0, move: "4-6L", ms: 0.155}
- {seat: 0, move: "0-4L", ms: 0.087}
- {seat: 1, move: "0-2L", ms: 0.18, note: "sheds a tile of weight 2"}
- {seat: 1, move: "2-2L", ms: 0.081, note: "sheds a tile of weight 4"}
- {seat: 1, move: "1-2L", ms: 0.053, note: "sheds a tile of weight 3"}
- {seat: 0, move: "1-4L", ms: 0.143}
- {seat: 0, move: "3-5R", ms: 0.098}
- {seat: 1, move: "4-5L", ms: 0.112, note: "sheds a tile of weight 9"}
- {seat: 0, move: "0-5L", ms: 0.083}
- {seat: 1, move: "0-1L", ms: 0.055, note: "sheds a tile of weight 1"}
- {seat: 0, move: "1-1L", ms: 0.05}
result: {ranks: [1, 2], scores: [0, -12], reason: "out"}
