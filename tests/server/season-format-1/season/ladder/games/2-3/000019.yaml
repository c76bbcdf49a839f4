format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "e2b46ef30def25b824b08279c364991c"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 10
players:
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
deal: {first: 0, hands: [["0-2", "0-3", "1-5", "1-6", "2-6", "3-3", "6-6"], ["0-4", "0-6", "1-1", "1-4", "2-4", "3-5", "5-5"]], opening: "0-2", boneyard: ["1-2", "3-6", "3-4", "2-2", "5-6", "4-6", "0-1", "4-5", "0-0", "1-3", "2-5", "0-5", "2-3", "4-4"]}
turns:
- {seat: 1, move: "0-4L", ms: 0.398}
- {seat: 0, move: "2-6R", ms: 0.103}
- {seat: 1, move: "0-6R", ms: 0.042}
- {seat: 0, move: "0-3R", ms: 0.028}
- {seat: 1, move: "1-4L", ms: 0.018}
- {seat: 0, move: "3-3R", ms: 0.032}
- {seat: 1, move: "1-1L", ms: 0.028}
- {seat: 0, move: "1-6L", ms: 0.017}
- {seat: 1, move: "3-5R", ms: 0.016}
- {seat: 0, move: "6-6L", ms: 0.027}
- {seat: 1, move: "5-5R", ms: 0.032}
- {seat: 0, move: "1-5R", ms: 0.023}
result: {ranks: [1, 2], scores: [0, -6], reason: "out"}
