format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "16ac695e256d2400d92fa988d4023c02"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 12
players:
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
deal: {first: 0, hands: [["0-0", "0-1", "2-3", "3-6", "4-4", "4-6", "5-6"], ["0-2", "0-3", "0-4", "0-5", "2-6", "3-3", "3-4"]], opening: "0-0", boneyard: ["1-2", "2-2", "1-5", "1-6", "5-5", "6-6", "2-5", "2-4", "1-3", "1-4", "3-5", "1-1", "0-6", "4-5"]}
turns:
- {seat: 1, move: "0-2L", ms: 0.03}
- {seat: 0, move: "2-3L", ms: 0.108}
- {seat: 1, move: "0-3L", ms: 0.041}
- {seat: 0, move: "0-1R", ms: 0.032}
- {seat: 1, move: "0-4L", ms: 0.026}
- {seat: 0, move: "4-6L", ms: 0.025}
- {seat: 1, move: "2-6L", ms: 0.046}
- {seat: 0, move: "1-2R", ms: 0.077}
- {seat: 1, move: "2-2L", ms: 0.049}
- {seat: 0, move: "2-5R", ms: 0.039}
- {seat: 1, move: "0-5R", ms: 0.034}
- {seat: 1, move: "2-4L", ms: 0.023}
- {seat: 0, move: "4-4L", ms: 0.029}
- {seat: 1, move: "3-4L", ms: 0.026}
- {seat: 0, move: "3-6L", ms: 0.068}
- {seat: 1, move: "1-6L", ms: 0.048}
- {seat: 0, move: "1-5L", ms: 0.02}
- {seat: 0, move: "5-6L", ms: 0.029}
- {seat: 1, move: "6-6L", ms: 0.017}
- {seat: 0, move: "0-6R", ms: 0.063}
result: {ranks: [1, 1], scores: [-22, -22], reason: "blocked"}
