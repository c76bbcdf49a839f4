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
- {name: "a", hash: "bef03955c5610f0159dc6d8dde3b733f77609bf601e6d6f0a9532268123b4e67"}
- {name: "d", hash: "415ebdbaaf6b257fa38300c4d66cd55de923935ea42614a6508952328b412047"}
deal: {first: 1, hands: [["0-0", "0-3", "1-2", "1-4", "2-6", "3-5", "3-6"], ["0-6", "1-1", "2-3", "2-4", "3-3", "5-5", "5-6"]], opening: "2-3", boneyard: ["1-3", "0-5", "0-1", "4-4", "4-5", "0-4", "4-6", "1-6", "3-4", "2-5", "6-6", "2-2", "0-2", "1-5"]}
turns:
- {seat: 0, move: "0-3R", ms: 0.13}
- {seat: 1, move: "2-4L", ms: 0.118}
- {seat: 0, move: "0-0R", ms: 0.124}
- {seat: 1, move: "0-6R", ms: 0.224}
- {seat: 0, move: "1-4L", ms: 0.15}
- {seat: 1, move: "5-6R", ms: 0.111}
- {seat: 0, move: "1-2L", ms: 0.109}
- {seat: 1, move: "5-5R", ms: 0.104}
- {seat: 0, move: "2-6L", ms: 0.1}
- {seat: 0, move: "3-5R", ms: 0.855}
- {seat: 1, move: "3-3R", ms: 0.15}
- {seat: 0, move: "3-6L", ms: 0.314}
result: {ranks: [1, 2], scores: [0, -6], reason: "out"}
