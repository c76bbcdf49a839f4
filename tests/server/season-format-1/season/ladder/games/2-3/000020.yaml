format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "e2b46ef30def25b824b08279c364991c"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 10
players:
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
deal: {first: 0, hands: [["0-2", "0-3", "1-5", "1-6", "2-6", "3-3", "6-6"], ["0-4", "0-6", "1-1", "1-4", "2-4", "3-5", "5-5"]], opening: "0-2", boneyard: ["1-2", "3-6", "3-4", "2-2", "5-6", "4-6", "0-1", "4-5", "0-0", "1-3", "2-5", "0-5", "2-3", "4-4"]}
turns:
- {seat: 1, move: "2-4R", ms: 0.053}
- {seat: 0, move: "0-3L", ms: 0.127}
- {seat: 1, move: "3-5L", ms: 0.042}
- {seat: 0, move: "1-5L", ms: 0.029}
- {seat: 1, move: "1-4R", ms: 0.018}
- {seat: 0, move: "1-6L", ms: 0.031}
- {seat: 1, move: "1-1R", ms: 0.028}
- {seat: 0, move: "2-6L", ms: 0.017}
- {seat: 1, move: "1-2R", ms: 0.017}
- {seat: 1, move: "2-2R", ms: 0.035}
- {seat: 1, move: "2-5R", ms: 0.018}
- {seat: 0, move: "0-5R", ms: 0.045}
- {seat: 1, move: "0-6R", ms: 0.028}
- {seat: 0, move: "3-6R", ms: 0.019}
- {seat: 0, move: "1-3R", ms: 0.027}
- {seat: 1, move: "2-3L", ms: 0.017}
- {seat: 0, move: "3-3L", ms: 0.016}
- {seat: 1, move: "0-1R", ms: 0.027}
- {seat: 0, move: "3-4L", ms: 0.027}
- {seat: 1, move: "0-4R", ms: 0.017}
- {seat: 0, move: "4-5L", ms: 0.017}
- {seat: 1, move: "5-5L", ms: 0.146}
- {seat: 0, move: "4-6R", ms: 0.044}
- {seat: 0, move: "5-6L", ms: 0.017}
- {seat: 0, move: "6-6L", ms: 0.029}
result: {ranks: [1, 2], scores: [0, -8], reason: "out"}
