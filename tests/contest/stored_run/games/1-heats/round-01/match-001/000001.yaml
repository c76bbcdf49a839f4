format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "68cba0550ed82ed7fc605ff3e5a7a286"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
stage: "heats"
round: 1
match: 1
set: 1
players:
- {name: "e", hash: "74ea40d412132033aadde26fa0021c4aaaab6062f6f9cc4f368f18903d51c074"}
- {name: "c", hash: "52ef33b3b067060258bf1bbddde187e6fdc65c32a1f721095013c4f8d75a735c"}
deal: {first: 0, hands: [["0-1", "0-5", "1-1", "1-3", "1-4", "1-5", "2-3"], ["1-6", "2-2", "2-4", "3-5", "4-4", "4-5", "5-6"]], opening: "1-4", boneyard: ["0-4", "1-2", "3-4", "0-0", "0-2", "4-6", "5-5", "3-3", "0-6", "2-6", "2-5", "0-3", "3-6", "6-6"]}
turns:
- {seat: 1, move: "4-4R", ms: 0.38}
- {seat: 0, move: "0-1L", ms: 0.724}
- {seat: 1, move: "2-4R", ms: 0.361}
- {seat: 0, move: "0-5L", ms: 0.597}
- {seat: 1, move: "4-5L", ms: 0.135}
- {seat: 0, move: "2-3R", ms: 0.191}
- {seat: 1, move: "3-5R", ms: 0.283}
- {seat: 0, move: "1-5R", ms: 0.238}
- {seat: 1, move: "1-6R", ms: 0.47}
- {seat: 1, move: "5-6R", ms: 0.381}
- {seat: 0, move: "0-4L", ms: 0.486}
- {seat: 1, move: "0-0L", ms: 0.355}
- {seat: 0, move: "0-2L", ms: 0.281}
- {seat: 1, move: "1-2L", ms: 0.27}
- {seat: 0, move: "1-1L", ms: 0.23}
- {seat: 0, move: "1-3L", ms: 0.275}
- {seat: 0, move: "3-4L", ms: 0.239}
result: {ranks: [1, 2], scores: [0, -24], reason: "out"}
