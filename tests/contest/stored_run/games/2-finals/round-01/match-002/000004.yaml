format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "392fb0435e2e0c698645de61cae0fe28"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
stage: "finals"
round: 1
match: 2
set: 2
players:
- {name: "d", hash: "415ebdbaaf6b257fa38300c4d66cd55de923935ea42614a6508952328b412047"}
- {name: "a", hash: "bef03955c5610f0159dc6d8dde3b733f77609bf601e6d6f0a9532268123b4e67"}
deal: {first: 1, hands: [["0-6", "1-2", "1-3", "2-3", "3-5", "4-5", "5-5"], ["0-0", "0-1", "1-5", "2-2", "2-4", "3-4", "4-6"]], opening: "3-4", boneyard: ["2-5", "0-4", "0-5", "2-6", "5-6", "1-1", "0-3", "1-4", "4-4", "3-3", "3-6", "0-2", "6-6", "1-6"]}
turns:
- {seat: 0, move: "4-5R", ms: 0.661}
- {seat: 1, move: "1-5R", ms: 0.534}
- {seat: 0, move: "2-3L", ms: 0.27}
- {seat: 1, move: "0-1R", ms: 0.285}
- {seat: 0, move: "1-2L", ms: 0.231}
- {seat: 1, move: "0-0R", ms: 0.448}
- {seat: 0, move: "1-3L", ms: 0.234}
- {seat: 0, move: "3-5L", ms: 0.226}
- {seat: 1, move: "2-5L", ms: 0.265}
- {seat: 0, move: "0-6R", ms: 0.216}
- {seat: 1, move: "2-2L", ms: 0.505}
- {seat: 1, move: "2-4L", ms: 0.103}
- {seat: 0, move: "0-4L", ms: 0.213}
- {seat: 1, move: "4-6R", ms: 0.266}
result: {ranks: [2, 1], scores: [-10, 0], reason: "out"}
