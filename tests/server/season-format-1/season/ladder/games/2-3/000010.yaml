format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "eb848c79cf13705f7b31ffe8d5ce5a69"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 5
players:
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
deal: {first: 0, hands: [["0-1", "0-3", "1-3", "1-5", "2-5", "4-6", "6-6"], ["0-0", "0-2", "1-1", "2-3", "3-6", "4-4", "4-5"]], opening: "0-1", boneyard: ["0-4", "3-4", "3-5", "5-6", "3-3", "0-6", "1-6", "0-5", "2-6", "2-2", "1-2", "2-4", "1-4", "5-5"]}
turns:
- {seat: 1, move: "1-1R", ms: 0.053}
- {seat: 0, move: "0-3L", ms: 0.104}
- {seat: 1, move: "3-6L", ms: 0.03}
- {seat: 0, move: "1-3R", ms: 0.028}
- {seat: 1, move: "2-3R", ms: 0.018}
- {seat: 0, move: "2-5R", ms: 0.111}
- {seat: 1, move: "4-5R", ms: 0.033}
- {seat: 0, move: "4-6L", ms: 0.018}
- {seat: 1, move: "4-4R", ms: 0.017}
- {seat: 0, move: "0-4L", ms: 0.03}
- {seat: 1, move: "3-4R", ms: 0.535}
- {seat: 1, move: "0-2L", ms: 0.025}
- {seat: 0, move: "3-5R", ms: 0.039}
- {seat: 0, move: "1-5R", ms: 0.034}
- {seat: 1, move: "1-6R", ms: 0.033}
- {seat: 0, move: "0-6R", ms: 0.019}
- {seat: 1, move: "0-0R", ms: 0.017}
- {seat: 0, move: "0-5R", ms: 0.028}
- {seat: 1, move: "5-6R", ms: 0.028}
- {seat: 0, move: "6-6R", ms: 0.017}
result: {ranks: [1, 2], scores: [0, -6], reason: "out"}
