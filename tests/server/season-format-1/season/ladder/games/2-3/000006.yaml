format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "3fdec92469637c2ca50b37d506b0724b"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 3
players:
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
deal: {first: 0, hands: [["1-1", "1-3", "2-4", "2-5", "3-6", "4-4", "4-6"], ["0-2", "0-3", "0-5", "0-6", "1-5", "2-3", "5-6"]], opening: "1-1", boneyard: ["6-6", "3-5", "1-6", "3-4", "0-1", "1-2", "2-6", "0-0", "3-3", "4-5", "5-5", "0-4", "1-4", "2-2"]}
turns:
- {seat: 1, move: "1-5R", ms: 0.055}
- {seat: 0, move: "1-3L", ms: 0.616}
- {seat: 1, move: "5-6R", ms: 0.055}
- {seat: 0, move: "3-6L", ms: 0.491}
- {seat: 1, move: "0-6R", ms: 0.035}
- {seat: 0, move: "4-6L", ms: 0.04}
- {seat: 1, move: "0-5R", ms: 0.031}
- {seat: 0, move: "2-4L", ms: 0.017}
- {seat: 1, move: "2-3L", ms: 0.017}
- {seat: 0, move: "2-5R", ms: 0.028}
- {seat: 1, move: "0-3L", ms: 0.035}
- {seat: 1, move: "0-2R", ms: 0.016}
result: {ranks: [2, 1], scores: [-20, 0], reason: "out"}
