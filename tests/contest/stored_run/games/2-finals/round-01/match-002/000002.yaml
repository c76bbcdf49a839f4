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
- {name: "d", hash: "415ebdbaaf6b257fa38300c4d66cd55de923935ea42614a6508952328b412047"}
- {name: "a", hash: "bef03955c5610f0159dc6d8dde3b733f77609bf601e6d6f0a9532268123b4e67"}
deal: {first: 0, hands: [["0-4", "1-5", "2-4", "2-5", "3-5", "5-5", "6-6"], ["0-2", "0-3", "1-4", "2-2", "3-4", "4-4", "4-5"]], opening: "6-6", boneyard: ["2-6", "4-6", "0-5", "1-1", "1-2", "1-6", "2-3", "1-3", "3-6", "3-3", "0-1", "5-6", "0-0", "0-6"]}
turns:
- {seat: 1, move: "2-6L", ms: 0.184}
- {seat: 0, move: "2-4L", ms: 0.264}
- {seat: 1, move: "1-4L", ms: 0.763}
- {seat: 0, move: "4-6R", ms: 0.268}
- {seat: 1, move: "3-4R", ms: 0.295}
- {seat: 0, move: "3-5R", ms: 0.141}
- {seat: 1, move: "4-5R", ms: 0.288}
- {seat: 0, move: "1-5L", ms: 0.147}
- {seat: 1, move: "4-4R", ms: 0.286}
- {seat: 0, move: "0-4R", ms: 0.14}
- {seat: 1, move: "0-2R", ms: 0.133}
- {seat: 0, move: "2-5L", ms: 0.229}
- {seat: 1, move: "2-2L", ms: 0.346}
- {seat: 0, move: "1-2R", ms: 0.211}
- {seat: 1, move: "1-1R", ms: 0.307}
- {seat: 1, move: "1-6R", ms: 0.424}
- {seat: 0, move: "2-3L", ms: 0.154}
- {seat: 1, move: "0-3L", ms: 0.249}
result: {ranks: [2, 1], scores: [-15, 0], reason: "out"}
