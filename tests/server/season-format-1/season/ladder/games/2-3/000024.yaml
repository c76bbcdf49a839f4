format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "16ac695e256d2400d92fa988d4023c02"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 12
players:
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
deal: {first: 0, hands: [["0-0", "0-1", "2-3", "3-6", "4-4", "4-6", "5-6"], ["0-2", "0-3", "0-4", "0-5", "2-6", "3-3", "3-4"]], opening: "0-0", boneyard: ["1-2", "2-2", "1-5", "1-6", "5-5", "6-6", "2-5", "2-4", "1-3", "1-4", "3-5", "1-1", "0-6", "4-5"]}
turns:
- {seat: 1, move: "0-5R", ms: 0.45}
- {seat: 0, move: "0-1L", ms: 0.106}
- {seat: 0, move: "5-6R", ms: 0.027}
- {seat: 1, move: "2-6R", ms: 0.043}
- {seat: 0, move: "2-3R", ms: 0.407}
- {seat: 1, move: "3-4R", ms: 0.058}
- {seat: 0, move: "4-4R", ms: 0.035}
- {seat: 1, move: "1-2L", ms: 0.029}
- {seat: 0, move: "4-6R", ms: 0.028}
- {seat: 1, move: "0-2L", ms: 0.027}
- {seat: 0, move: "3-6R", ms: 0.036}
result: {ranks: [1, 2], scores: [0, -13], reason: "out"}
