format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "cebe8a8c70cc8e867d36b8d614471a77"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 1
players:
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
deal: {first: 0, hands: [["0-2", "0-3", "0-5", "1-2", "3-4", "3-6", "4-5"], ["0-0", "0-4", "1-3", "1-5", "1-6", "2-5", "2-6"]], opening: "0-3", boneyard: ["0-1", "3-3", "2-3", "4-6", "6-6", "5-6", "4-4", "2-2", "1-1", "2-4", "5-5", "3-5", "1-4", "0-6"]}
turns:
- {seat: 1, move: "1-3R", ms: 0.067}
- {seat: 0, move: "0-2L", ms: 0.08}
- {seat: 1, move: "2-6L", ms: 0.065}
- {seat: 0, move: "1-2R", ms: 0.059}
- {seat: 1, move: "2-5R", ms: 0.033}
- {seat: 0, move: "0-5R", ms: 0.065}
- {seat: 1, move: "1-6L", ms: 0.034}
- {seat: 1, move: "1-5L", ms: 0.033}
- {seat: 0, move: "0-1R", ms: 0.034}
- {seat: 0, move: "4-5L", ms: 0.023}
- {seat: 1, move: "0-4L", ms: 0.04}
- {seat: 1, move: "0-0L", ms: 0.018}
- {seat: 1, move: "1-1R", ms: 0.031}
- {seat: 0, move: "1-4R", ms: 0.032}
- {seat: 1, move: "4-4R", ms: 0.019}
- {seat: 0, move: "2-4R", ms: 0.031}
- {seat: 1, move: "0-6L", ms: 0.028}
- {seat: 0, move: "2-2R", ms: 0.019}
- {seat: 1, move: "6-6L", ms: 0.016}
- {seat: 0, move: "2-3R", ms: 0.029}
- {seat: 1, move: "3-5R", ms: 0.027}
- {seat: 0, move: "3-6L", ms: 0.018}
- {seat: 1, move: "3-3L", ms: 0.017}
result: {ranks: [2, 1], scores: [-38, 0], reason: "out"}
