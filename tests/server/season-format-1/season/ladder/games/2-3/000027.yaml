format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "f25c86be0318b789f59c0c60d0baa0df"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 14
players:
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
deal: {first: 1, hands: [["0-2", "0-5", "2-3", "3-6", "4-5", "4-6", "5-6"], ["1-1", "1-2", "1-4", "2-2", "2-4", "3-3", "4-4"]], opening: "2-2", boneyard: ["2-5", "1-3", "0-6", "3-5", "6-6", "1-5", "3-4", "1-6", "0-4", "0-0", "5-5", "0-3", "0-1", "2-6"]}
turns:
- {seat: 0, move: "2-3R", ms: 0.129}
- {seat: 1, move: "1-2L", ms: 0.057}
- {seat: 0, move: "3-6R", ms: 0.034}
- {seat: 1, move: "1-1L", ms: 0.027}
- {seat: 0, move: "5-6R", ms: 0.018}
- {seat: 1, move: "1-4L", ms: 0.03}
- {seat: 0, move: "4-6L", ms: 0.109}
- {seat: 0, move: "4-5R", ms: 0.017}
- {seat: 1, move: "2-4R", ms: 0.072}
- {seat: 0, move: "0-2R", ms: 0.064}
- {seat: 0, move: "0-5R", ms: 0.018}
result: {ranks: [1, 2], scores: [0, -25], reason: "out"}
