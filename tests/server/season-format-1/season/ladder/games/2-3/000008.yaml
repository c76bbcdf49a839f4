format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "34e473d15601c4e94b480c116dfe0429"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 4
players:
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
deal: {first: 0, hands: [["0-4", "0-6", "1-1", "2-5", "3-5", "4-6", "5-6"], ["0-2", "1-3", "2-2", "3-4", "4-4", "4-5", "5-5"]], opening: "1-1", boneyard: ["3-3", "2-3", "0-0", "1-5", "2-4", "0-3", "3-6", "0-5", "1-2", "1-4", "2-6", "0-1", "6-6", "1-6"]}
turns:
- {seat: 1, move: "1-3R", ms: 0.047}
- {seat: 0, move: "3-5R", ms: 0.167}
- {seat: 1, move: "5-5R", ms: 0.033}
- {seat: 0, move: "2-5R", ms: 0.029}
- {seat: 1, move: "2-2R", ms: 0.25}
- {seat: 1, move: "0-2R", ms: 0.132}
- {seat: 0, move: "0-4R", ms: 0.04}
- {seat: 1, move: "4-5R", ms: 0.244}
- {seat: 0, move: "5-6R", ms: 0.021}
- {seat: 0, move: "0-6R", ms: 0.031}
- {seat: 1, move: "0-0R", ms: 0.236}
- {seat: 0, move: "1-5L", ms: 0.034}
- {seat: 0, move: "0-3R", ms: 0.03}
- {seat: 1, move: "3-6R", ms: 0.578}
- {seat: 0, move: "4-6R", ms: 0.036}
- {seat: 1, move: "4-4R", ms: 0.038}
- {seat: 1, move: "3-4R", ms: 0.017}
- {seat: 0, move: "0-5L", ms: 0.031}
- {seat: 1, move: "2-3R", ms: 0.027}
- {seat: 1, move: "2-4R", ms: 0.016}
result: {ranks: [2, 1], scores: [-9, 0], reason: "out"}
