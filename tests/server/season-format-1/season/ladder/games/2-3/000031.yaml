format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "dbdfdfb20108ab7b63a44261df0837b8"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 16
players:
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
deal: {first: 1, hands: [["0-3", "0-6", "1-4", "2-2", "2-5", "3-3", "5-5"], ["0-0", "1-2", "1-6", "2-4", "2-6", "3-5", "4-6"]], opening: "2-6", boneyard: ["1-3", "0-2", "3-6", "3-4", "1-1", "0-4", "4-4", "2-3", "5-6", "0-1", "1-5", "4-5", "0-5", "6-6"]}
turns:
- {seat: 0, move: "2-5L", ms: 0.099}
- {seat: 1, move: "1-6R", ms: 0.046}
- {seat: 0, move: "5-5L", ms: 0.062}
- {seat: 1, move: "1-2R", ms: 0.041}
- {seat: 0, move: "2-2R", ms: 0.136}
- {seat: 1, move: "2-4R", ms: 0.039}
- {seat: 0, move: "1-4R", ms: 0.345}
- {seat: 1, move: "3-5L", ms: 0.035}
- {seat: 0, move: "3-3L", ms: 0.031}
- {seat: 0, move: "0-3L", ms: 0.032}
- {seat: 1, move: "0-0L", ms: 0.057}
- {seat: 0, move: "0-6L", ms: 0.036}
result: {ranks: [1, 2], scores: [0, -14], reason: "out"}
