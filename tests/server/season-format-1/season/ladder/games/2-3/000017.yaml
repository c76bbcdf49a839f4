format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "6406d50efd7eb34168bdc72982d80aa4"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 9
players:
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
deal: {first: 0, hands: [["0-1", "0-2", "0-4", "1-1", "1-3", "2-4", "2-6"], ["0-0", "1-5", "2-2", "2-3", "2-5", "3-5", "3-6"]], opening: "0-2", boneyard: ["4-4", "5-5", "0-6", "5-6", "4-5", "4-6", "1-6", "3-4", "0-3", "3-3", "6-6", "1-4", "1-2", "0-5"]}
turns:
- {seat: 1, move: "0-0L", ms: 0.092}
- {seat: 0, move: "2-6R", ms: 0.118}
- {seat: 1, move: "3-6R", ms: 0.047}
- {seat: 0, move: "1-3R", ms: 0.031}
- {seat: 1, move: "1-5R", ms: 0.018}
- {seat: 0, move: "0-4L", ms: 0.031}
- {seat: 1, move: "2-5R", ms: 0.028}
- {seat: 0, move: "2-4R", ms: 0.017}
- {seat: 1, move: "4-4L", ms: 0.017}
- {seat: 0, move: "4-5R", ms: 0.035}
- {seat: 1, move: "3-5R", ms: 0.034}
- {seat: 1, move: "2-3R", ms: 0.016}
- {seat: 1, move: "2-2R", ms: 0.026}
- {seat: 0, move: "3-4L", ms: 0.056}
- {seat: 1, move: "0-3L", ms: 0.02}
- {seat: 0, move: "0-6L", ms: 0.03}
- {seat: 1, move: "4-6L", ms: 0.027}
- {seat: 1, move: "1-4L", ms: 0.016}
- {seat: 0, move: "1-6L", ms: 0.019}
- {seat: 1, move: "5-6L", ms: 0.026}
result: {ranks: [2, 1], scores: [-34, 0], reason: "out"}
