format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "fca79c477b01c48ba9b354d012eb82e3"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 11
players:
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
deal: {first: 0, hands: [["0-1", "1-1", "1-2", "1-3", "1-5", "3-5", "3-6"], ["0-4", "2-3", "2-4", "2-6", "4-4", "4-5", "4-6"]], opening: "3-6", boneyard: ["0-5", "0-3", "3-4", "2-5", "0-0", "5-5", "1-4", "0-2", "2-2", "0-6", "3-3", "5-6", "1-6", "6-6"]}
turns:
- {seat: 1, move: "4-6R", ms: 0.088}
- {seat: 0, move: "1-3L", ms: 0.104}
- {seat: 1, move: "4-5R", ms: 0.051}
- {seat: 0, move: "0-1L", ms: 0.029}
- {seat: 1, move: "0-4L", ms: 0.018}
- {seat: 0, move: "1-5R", ms: 0.033}
- {seat: 1, move: "4-4L", ms: 0.03}
- {seat: 0, move: "1-1R", ms: 0.017}
- {seat: 1, move: "2-4L", ms: 0.017}
- {seat: 0, move: "1-2L", ms: 0.028}
- {seat: 1, move: "1-4R", ms: 0.038}
- {seat: 1, move: "3-4R", ms: 0.016}
- {seat: 0, move: "0-3R", ms: 0.027}
- {seat: 1, move: "0-5R", ms: 0.028}
- {seat: 0, move: "2-5R", ms: 0.028}
- {seat: 1, move: "2-6R", ms: 0.016}
- {seat: 0, move: "0-6R", ms: 0.018}
- {seat: 1, move: "0-0R", ms: 0.028}
- {seat: 0, move: "0-2R", ms: 0.028}
- {seat: 1, move: "2-3R", ms: 0.016}
- {seat: 0, move: "3-5R", ms: 0.016}
- {seat: 0, move: "5-5R", ms: 0.026}
- {seat: 1, move: "5-6R", ms: 0.027}
- {seat: 0, move: "1-6L", ms: 0.017}
- {seat: 1, move: "6-6R", ms: 0.017}
result: {ranks: [1, 2], scores: [-4, -6], reason: "blocked"}
