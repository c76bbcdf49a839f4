format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "ca21f981eb8ccd23ec60c9ed64b6fb24"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 15
players:
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
deal: {first: 1, hands: [["0-3", "1-3", "1-4", "2-2", "2-3", "3-6", "4-5"], ["0-0", "0-5", "1-1", "2-5", "3-3", "3-5", "4-4"]], opening: "3-5", boneyard: ["1-6", "0-6", "0-4", "6-6", "0-1", "4-6", "5-6", "1-2", "2-4", "2-6", "1-5", "0-2", "5-5", "3-4"]}
turns:
- {seat: 0, move: "4-5R", ms: 0.137}
- {seat: 1, move: "3-3L", ms: 0.061}
- {seat: 0, move: "3-6L", ms: 0.041}
- {seat: 1, move: "4-4R", ms: 0.027}
- {seat: 0, move: "1-4R", ms: 0.018}
- {seat: 1, move: "1-1R", ms: 0.03}
- {seat: 0, move: "1-3R", ms: 0.028}
- {seat: 0, move: "2-3R", ms: 0.015}
- {seat: 1, move: "1-6L", ms: 0.017}
- {seat: 0, move: "2-2R", ms: 0.035}
- {seat: 1, move: "2-5R", ms: 0.026}
- {seat: 1, move: "0-5R", ms: 0.02}
- {seat: 0, move: "0-6R", ms: 0.019}
- {seat: 0, move: "6-6R", ms: 0.027}
- {seat: 1, move: "0-1L", ms: 0.027}
- {seat: 0, move: "0-3L", ms: 0.016}
result: {ranks: [1, 2], scores: [0, -4], reason: "out"}
