format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "2c25f92fd0911207a3dcc9805d0206b2"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 8
players:
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
deal: {first: 0, hands: [["0-2", "1-1", "1-2", "1-6", "2-4", "5-6", "6-6"], ["0-0", "0-1", "0-5", "1-3", "3-4", "3-6", "4-4"]], opening: "0-2", boneyard: ["5-5", "3-3", "2-6", "2-5", "2-2", "0-6", "4-5", "2-3", "1-5", "0-4", "0-3", "4-6", "1-4", "3-5"]}
turns:
- {seat: 1, move: "0-0L", ms: 0.05}
- {seat: 0, move: "2-4R", ms: 0.089}
- {seat: 1, move: "0-1L", ms: 0.029}
- {seat: 0, move: "1-6L", ms: 0.027}
- {seat: 1, move: "3-4R", ms: 0.017}
- {seat: 0, move: "6-6L", ms: 0.031}
- {seat: 1, move: "1-3R", ms: 0.027}
- {seat: 0, move: "5-6L", ms: 0.117}
- {seat: 1, move: "0-5L", ms: 0.755}
- {seat: 0, move: "1-2R", ms: 0.051}
- {seat: 1, move: "2-6R", ms: 0.044}
- {seat: 1, move: "3-6R", ms: 0.021}
- {seat: 0, move: "3-3R", ms: 0.075}
- {seat: 1, move: "0-6L", ms: 0.045}
- {seat: 0, move: "2-3R", ms: 0.032}
- {seat: 0, move: "2-5R", ms: 0.021}
- {seat: 1, move: "1-5R", ms: 0.056}
- {seat: 0, move: "1-1R", ms: 0.038}
- {seat: 0, move: "4-6L", ms: 0.032}
- {seat: 1, move: "0-4L", ms: 0.02}
- {seat: 1, move: "0-3L", ms: 0.028}
- {seat: 0, move: "3-5L", ms: 0.018}
- {seat: 1, move: "1-4R", ms: 0.016}
- {seat: 0, move: "4-5R", ms: 0.027}
- {seat: 1, move: "5-5L", ms: 0.026}
result: {ranks: [1, 2], scores: [-4, -8], reason: "blocked"}
