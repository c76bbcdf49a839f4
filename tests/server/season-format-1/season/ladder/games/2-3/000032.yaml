format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "dbdfdfb20108ab7b63a44261df0837b8"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 16
players:
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
deal: {first: 1, hands: [["0-3", "0-6", "1-4", "2-2", "2-5", "3-3", "5-5"], ["0-0", "1-2", "1-6", "2-4", "2-6", "3-5", "4-6"]], opening: "2-6", boneyard: ["1-3", "0-2", "3-6", "3-4", "1-1", "0-4", "4-4", "2-3", "5-6", "0-1", "1-5", "4-5", "0-5", "6-6"]}
turns:
- {seat: 0, move: "0-6R", ms: 0.125}
- {seat: 1, move: "2-4L", ms: 0.095}
- {seat: 0, move: "0-3R", ms: 0.043}
- {seat: 1, move: "4-6L", ms: 0.068}
- {seat: 0, move: "3-3R", ms: 0.06}
- {seat: 1, move: "3-5R", ms: 0.07}
- {seat: 0, move: "2-5R", ms: 0.046}
- {seat: 1, move: "1-6L", ms: 0.028}
- {seat: 0, move: "1-4L", ms: 0.025}
- {seat: 1, move: "1-2R", ms: 0.033}
- {seat: 0, move: "1-3R", ms: 0.034}
- {seat: 1, move: "3-6R", ms: 0.027}
- {seat: 0, move: "3-4L", ms: 0.025}
- {seat: 0, move: "2-3L", ms: 0.014}
- {seat: 1, move: "5-6R", ms: 0.031}
- {seat: 0, move: "2-2L", ms: 0.013}
- {seat: 1, move: "0-2L", ms: 0.014}
- {seat: 0, move: "0-4L", ms: 0.013}
- {seat: 1, move: "4-4L", ms: 0.013}
- {seat: 0, move: "5-5R", ms: 0.013}
result: {ranks: [1, 2], scores: [0, -2], reason: "out"}
