format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "44e9983824487e8f395cb2a1ffe779e6"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 6
players:
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
deal: {first: 0, hands: [["0-0", "0-1", "1-2", "2-5", "3-3", "5-5", "5-6"], ["0-3", "0-6", "1-3", "2-6", "3-5", "4-4", "4-6"]], opening: "0-0", boneyard: ["2-3", "2-4", "0-5", "2-2", "0-4", "0-2", "3-4", "1-6", "1-4", "1-1", "6-6", "3-6", "1-5", "4-5"]}
turns:
- {seat: 1, move: "0-3L", ms: 0.058}
- {seat: 0, move: "3-3L", ms: 0.462}
- {seat: 1, move: "0-6R", ms: 0.055}
- {seat: 0, move: "5-6R", ms: 0.033}
- {seat: 1, move: "1-3L", ms: 0.019}
- {seat: 0, move: "5-5R", ms: 0.031}
- {seat: 1, move: "3-5R", ms: 0.028}
- {seat: 0, move: "1-2L", ms: 0.017}
- {seat: 1, move: "2-6L", ms: 0.016}
- {seat: 1, move: "4-6L", ms: 0.035}
- {seat: 0, move: "2-3R", ms: 0.028}
- {seat: 1, move: "4-4L", ms: 0.016}
result: {ranks: [2, 1], scores: [-8, 0], reason: "out"}
