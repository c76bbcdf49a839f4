format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "cec29dce79b065383bcc616baa9cbc2b"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
stage: "finals"
round: 3
match: 1
set: 2
players:
- {name: "d", hash: "415ebdbaaf6b257fa38300c4d66cd55de923935ea42614a6508952328b412047"}
- {name: "a", hash: "bef03955c5610f0159dc6d8dde3b733f77609bf601e6d6f0a9532268123b4e67"}
deal: {first: 1, hands: [["0-0", "0-3", "1-2", "1-4", "2-6", "3-5", "3-6"], ["0-6", "1-1", "2-3", "2-4", "3-3", "5-5", "5-6"]], opening: "2-3", boneyard: ["1-3", "0-5", "0-1", "4-4", "4-5", "0-4", "4-6", "1-6", "3-4", "2-5", "6-6", "2-2", "0-2", "1-5"]}
turns:
- {seat: 0, move: "3-5R", ms: 0.191}
- {seat: 1, move: "2-4L", ms: 0.764}
- {seat: 0, move: "1-4L", ms: 0.199}
- {seat: 1, move: "1-1L", ms: 0.276}
- {seat: 0, move: "1-2L", ms: 0.206}
- {seat: 1, move: "5-5R", ms: 0.189}
- {seat: 0, move: "2-6L", ms: 0.463}
- {seat: 1, move: "0-6L", ms: 0.118}
- {seat: 0, move: "0-3L", ms: 0.122}
- {seat: 1, move: "3-3L", ms: 0.212}
- {seat: 0, move: "3-6L", ms: 0.268}
- {seat: 1, move: "5-6L", ms: 0.215}
result: {ranks: [2, 1], scores: [0, 0], reason: "out"}
