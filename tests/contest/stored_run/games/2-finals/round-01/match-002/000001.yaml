format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "2f1a284d7b4174789186d258bd32c5c1"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
stage: "finals"
round: 1
match: 2
set: 1
players:
- {name: "a", hash: "bef03955c5610f0159dc6d8dde3b733f77609bf601e6d6f0a9532268123b4e67"}
- {name: "d", hash: "415ebdbaaf6b257fa38300c4d66cd55de923935ea42614a6508952328b412047"}
deal: {first: 0, hands: [["0-4", "1-5", "2-4", "2-5", "3-5", "5-5", "6-6"], ["0-2", "0-3", "1-4", "2-2", "3-4", "4-4", "4-5"]], opening: "6-6", boneyard: ["2-6", "4-6", "0-5", "1-1", "1-2", "1-6", "2-3", "1-3", "3-6", "3-3", "0-1", "5-6", "0-0", "0-6"]}
turns:
- {seat: 1, move: "2-6R", ms: 0.169}
- {seat: 0, move: "2-4R", ms: 0.152}
- {seat: 1, move: "4-5R", ms: 0.11}
- {seat: 0, move: "1-5R", ms: 0.107}
- {seat: 1, move: "1-4R", ms: 0.089}
- {seat: 0, move: "0-4R", ms: 0.09}
- {seat: 1, move: "0-3R", ms: 0.255}
- {seat: 0, move: "3-5R", ms: 0.144}
- {seat: 0, move: "2-5R", ms: 0.093}
- {seat: 1, move: "2-2R", ms: 0.137}
- {seat: 0, move: "4-6L", ms: 0.102}
- {seat: 1, move: "0-2R", ms: 0.186}
- {seat: 1, move: "0-5R", ms: 0.147}
- {seat: 0, move: "5-5R", ms: 0.15}
- {seat: 1, move: "4-4L", ms: 0.134}
- {seat: 1, move: "3-4L", ms: 0.169}
result: {ranks: [2, 1], scores: [-5, 0], reason: "out"}
