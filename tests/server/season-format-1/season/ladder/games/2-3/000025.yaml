format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "a3aeaec1f686f8e903e922058b423dfa"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 13
players:
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
deal: {first: 1, hands: [["0-0", "0-5", "0-6", "1-2", "3-6", "5-5", "5-6"], ["0-3", "0-4", "2-3", "2-5", "2-6", "3-4", "4-5"]], opening: "4-5", boneyard: ["1-1", "4-4", "2-2", "2-4", "1-5", "4-6", "0-1", "6-6", "3-5", "1-4", "1-3", "3-3", "0-2", "1-6"]}
turns:
- {seat: 0, move: "5-6R", ms: 0.119}
- {seat: 1, move: "0-4L", ms: 0.05}
- {seat: 0, move: "3-6R", ms: 0.037}
- {seat: 1, move: "0-3L", ms: 0.028}
- {seat: 1, move: "2-3L", ms: 0.031}
- {seat: 0, move: "1-2L", ms: 0.019}
- {seat: 1, move: "3-4R", ms: 0.016}
- {seat: 0, move: "1-1L", ms: 0.029}
- {seat: 1, move: "4-4R", ms: 0.079}
- {seat: 0, move: "2-4R", ms: 0.05}
- {seat: 1, move: "1-5L", ms: 0.059}
- {seat: 0, move: "5-5L", ms: 0.038}
- {seat: 1, move: "2-5L", ms: 0.035}
- {seat: 0, move: "2-2R", ms: 0.112}
- {seat: 1, move: "2-6L", ms: 0.081}
result: {ranks: [2, 1], scores: [-11, 0], reason: "out"}
