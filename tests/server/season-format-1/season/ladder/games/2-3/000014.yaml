format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "da8d28bc22c3104c38f212d3128aed44"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 7
players:
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
deal: {first: 1, hands: [["0-3", "0-4", "0-5", "1-1", "1-6", "3-4", "4-6"], ["1-3", "1-5", "2-2", "3-6", "4-4", "4-5", "6-6"]], opening: "1-3", boneyard: ["2-5", "2-3", "0-0", "1-4", "0-6", "3-5", "2-4", "5-5", "0-2", "5-6", "2-6", "1-2", "3-3", "0-1"]}
turns:
- {seat: 0, move: "0-3R", ms: 0.118}
- {seat: 1, move: "1-5L", ms: 0.522}
- {seat: 0, move: "0-4R", ms: 0.051}
- {seat: 1, move: "4-5R", ms: 0.029}
- {seat: 0, move: "0-5L", ms: 0.019}
- {seat: 1, move: "2-5R", ms: 0.032}
- {seat: 0, move: "2-3R", ms: 0.029}
- {seat: 1, move: "3-6R", ms: 0.016}
- {seat: 0, move: "1-6R", ms: 0.016}
- {seat: 0, move: "1-1R", ms: 0.035}
- {seat: 1, move: "0-0L", ms: 0.029}
- {seat: 0, move: "1-4R", ms: 0.018}
- {seat: 1, move: "4-4R", ms: 0.021}
- {seat: 0, move: "3-4R", ms: 0.027}
- {seat: 1, move: "0-6L", ms: 0.027}
- {seat: 0, move: "4-6L", ms: 0.017}
result: {ranks: [1, 2], scores: [0, -16], reason: "out"}
