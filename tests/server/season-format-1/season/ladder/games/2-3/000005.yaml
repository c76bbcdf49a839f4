format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "3fdec92469637c2ca50b37d506b0724b"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 3
players:
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
deal: {first: 0, hands: [["1-1", "1-3", "2-4", "2-5", "3-6", "4-4", "4-6"], ["0-2", "0-3", "0-5", "0-6", "1-5", "2-3", "5-6"]], opening: "1-1", boneyard: ["6-6", "3-5", "1-6", "3-4", "0-1", "1-2", "2-6", "0-0", "3-3", "4-5", "5-5", "0-4", "1-4", "2-2"]}
turns:
- {seat: 1, move: "1-5L", ms: 0.526}
- {seat: 0, move: "2-5L", ms: 0.108}
- {seat: 1, move: "0-2L", ms: 0.032}
- {seat: 0, move: "1-3R", ms: 0.028}
- {seat: 1, move: "0-3L", ms: 0.018}
- {seat: 0, move: "3-6R", ms: 0.034}
- {seat: 1, move: "0-6R", ms: 0.029}
- {seat: 1, move: "0-5R", ms: 0.021}
- {seat: 1, move: "2-3L", ms: 0.032}
- {seat: 0, move: "3-5R", ms: 0.019}
- {seat: 0, move: "2-4L", ms: 0.03}
- {seat: 0, move: "4-6L", ms: 0.019}
- {seat: 1, move: "1-6L", ms: 0.04}
- {seat: 1, move: "3-4R", ms: 0.083}
- {seat: 0, move: "4-4R", ms: 0.035}
- {seat: 0, move: "0-1L", ms: 0.017}
- {seat: 0, move: "0-0L", ms: 0.028}
- {seat: 1, move: "4-5R", ms: 0.022}
- {seat: 0, move: "5-5R", ms: 0.017}
- {seat: 1, move: "5-6R", ms: 0.028}
- {seat: 0, move: "6-6R", ms: 0.028}
result: {ranks: [1, 2], scores: [0, -17], reason: "out"}
