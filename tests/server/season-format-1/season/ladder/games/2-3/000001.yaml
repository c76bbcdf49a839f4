format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "cebe8a8c70cc8e867d36b8d614471a77"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 1
players:
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
deal: {first: 0, hands: [["0-2", "0-3", "0-5", "1-2", "3-4", "3-6", "4-5"], ["0-0", "0-4", "1-3", "1-5", "1-6", "2-5", "2-6"]], opening: "0-3", boneyard: ["0-1", "3-3", "2-3", "4-6", "6-6", "5-6", "4-4", "2-2", "1-1", "2-4", "5-5", "3-5", "1-4", "0-6"]}
turns:
- {seat: 1, move: "0-0L", ms: 0.069}
- {seat: 0, move: "3-6R", ms: 0.127}
- {seat: 1, move: "0-4L", ms: 0.043}
- {seat: 0, move: "4-5L", ms: 0.043}
- {seat: 1, move: "1-5L", ms: 0.02}
- {seat: 0, move: "1-2L", ms: 0.05}
- {seat: 1, move: "1-6R", ms: 0.034}
- {seat: 0, move: "0-2L", ms: 0.057}
- {seat: 1, move: "1-3R", ms: 0.024}
- {seat: 0, move: "3-4R", ms: 0.048}
- {seat: 0, move: "0-5L", ms: 0.024}
result: {ranks: [1, 2], scores: [0, -16], reason: "out"}
