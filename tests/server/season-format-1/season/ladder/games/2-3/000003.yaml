format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "3bd0904bad39ee9600597f10bee3f2cf"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 2
players:
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
deal: {first: 0, hands: [["0-3", "0-6", "1-1", "1-6", "2-4", "4-4", "5-6"], ["0-2", "0-4", "1-2", "1-5", "2-3", "3-4", "3-6"]], opening: "5-6", boneyard: ["3-3", "6-6", "4-5", "5-5", "1-3", "2-5", "2-6", "1-4", "0-0", "0-1", "0-5", "4-6", "3-5", "2-2"]}
turns:
- {seat: 1, move: "1-5L", ms: 0.088}
- {seat: 0, move: "1-6R", ms: 0.121}
- {seat: 1, move: "1-2L", ms: 0.057}
- {seat: 0, move: "2-4L", ms: 0.055}
- {seat: 1, move: "0-4L", ms: 0.018}
- {seat: 0, move: "1-1R", ms: 0.032}
- {seat: 1, move: "0-2L", ms: 0.028}
- {seat: 1, move: "2-3L", ms: 0.016}
- {seat: 0, move: "3-3L", ms: 0.017}
- {seat: 1, move: "3-4L", ms: 0.035}
- {seat: 0, move: "4-4L", ms: 0.027}
- {seat: 0, move: "4-5L", ms: 0.023}
- {seat: 1, move: "5-5L", ms: 0.018}
- {seat: 0, move: "1-3R", ms: 0.028}
- {seat: 1, move: "2-5L", ms: 0.028}
- {seat: 0, move: "0-3R", ms: 0.017}
- {seat: 0, move: "0-6R", ms: 0.026}
result: {ranks: [1, 2], scores: [0, -29], reason: "out"}
