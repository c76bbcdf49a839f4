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
- {name: "c", hash: "52ef33b3b067060258bf1bbddde187e6fdc65c32a1f721095013c4f8d75a735c"}
- {name: "e", hash: "74ea40d412132033aadde26fa0021c4aaaab6062f6f9cc4f368f18903d51c074"}
deal: {first: 0, hands: [["0-1", "0-5", "1-1", "1-3", "1-4", "1-5", "2-3"], ["1-6", "2-2", "2-4", "3-5", "4-4", "4-5", "5-6"]], opening: "1-4", boneyard: ["0-4", "1-2", "3-4", "0-0", "0-2", "4-6", "5-5", "3-3", "0-6", "2-6", "2-5", "0-3", "3-6", "6-6"]}
turns:
- {seat: 1, move: "1-6L", ms: 0.199}
- {seat: 1, move: "2-4R", ms: 0.153}
- {seat: 0, move: "2-3R", ms: 0.356}
- {seat: 1, move: "3-5R", ms: 0.144}
- {seat: 0, move: "0-5R", ms: 0.324}
- {seat: 1, move: "5-6L", ms: 0.211}
- {seat: 0, move: "1-5L", ms: 0.14}
- {seat: 0, move: "0-4R", ms: 0.236}
- {seat: 1, move: "4-4R", ms: 0.235}
- {seat: 0, move: "1-3L", ms: 0.132}
- {seat: 1, move: "4-5R", ms: 0.12}
- {seat: 0, move: "3-4L", ms: 0.147}
- {seat: 0, move: "4-6L", ms: 0.651}
- {seat: 1, move: "5-5R", ms: 0.227}
- {seat: 1, move: "0-6L", ms: 0.132}
- {seat: 0, move: "0-1L", ms: 0.222}
- {seat: 1, move: "1-2L", ms: 0.185}
- {seat: 0, move: "2-6L", ms: 0.137}
- {seat: 1, move: "2-5R", ms: 0.165}
- {seat: 1, move: "0-2R", ms: 0.104}
- {seat: 0, move: "0-3R", ms: 0.173}
- {seat: 0, move: "3-6R", ms: 0.135}
- {seat: 1, move: "6-6L", ms: 0.15}
result: {ranks: [2, 1], scores: [-8, -4], reason: "blocked"}
