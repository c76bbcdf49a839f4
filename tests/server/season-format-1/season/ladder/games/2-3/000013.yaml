format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "da8d28bc22c3104c38f212d3128aed44"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 7
players:
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
deal: {first: 1, hands: [["0-3", "0-4", "0-5", "1-1", "1-6", "3-4", "4-6"], ["1-3", "1-5", "2-2", "3-6", "4-4", "4-5", "6-6"]], opening: "1-3", boneyard: ["2-5", "2-3", "0-0", "1-4", "0-6", "3-5", "2-4", "5-5", "0-2", "5-6", "2-6", "1-2", "3-3", "0-1"]}
turns:
- {seat: 0, move: "3-4R", ms: 0.117}
- {seat: 1, move: "1-5L", ms: 0.087}
- {seat: 0, move: "4-6R", ms: 0.075}
- {seat: 1, move: "3-6R", ms: 0.035}
- {seat: 0, move: "0-5L", ms: 0.032}
- {seat: 0, move: "0-4L", ms: 0.022}
- {seat: 1, move: "4-4L", ms: 0.031}
- {seat: 0, move: "0-3R", ms: 0.026}
- {seat: 1, move: "4-5L", ms: 0.027}
- {seat: 1, move: "2-5L", ms: 0.024}
- {seat: 0, move: "2-3L", ms: 0.03}
- {seat: 1, move: "0-0R", ms: 0.036}
- {seat: 0, move: "0-6R", ms: 0.031}
- {seat: 1, move: "3-5L", ms: 0.017}
- {seat: 0, move: "1-6R", ms: 0.017}
- {seat: 0, move: "1-4R", ms: 0.027}
- {seat: 1, move: "2-4R", ms: 0.027}
- {seat: 1, move: "2-2R", ms: 0.016}
- {seat: 0, move: "5-5L", ms: 0.017}
- {seat: 1, move: "0-2R", ms: 0.028}
- {seat: 0, move: "5-6L", ms: 0.027}
- {seat: 1, move: "6-6L", ms: 0.016}
result: {ranks: [2, 1], scores: [-2, 0], reason: "out"}
