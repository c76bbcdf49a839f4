format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "194d8de1146143f67a7da9b9b6704b56"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
stage: "finals"
round: 3
match: 1
set: 1
players:
- {name: "d", hash: "415ebdbaaf6b257fa38300c4d66cd55de923935ea42614a6508952328b412047"}
- {name: "a", hash: "bef03955c5610f0159dc6d8dde3b733f77609bf601e6d6f0a9532268123b4e67"}
deal: {first: 0, hands: [["0-3", "1-1", "1-4", "3-3", "3-5", "4-4", "5-5"], ["0-4", "1-3", "1-5", "2-3", "2-4", "3-4", "5-6"]], opening: "3-5", boneyard: ["2-2", "4-5", "0-1", "1-2", "0-2", "2-5", "4-6", "3-6", "0-5", "0-6", "2-6", "1-6", "6-6", "0-0"]}
turns:
- {seat: 1, move: "1-3L", ms: 0.833}
- {seat: 0, move: "1-1L", ms: 0.354}
- {seat: 1, move: "1-5L", ms: 0.53}
- {seat: 0, move: "5-5R", ms: 0.201}
- {seat: 1, move: "5-6L", ms: 0.27}
- {seat: 1, move: "4-5R", ms: 0.448}
- {seat: 0, move: "4-4R", ms: 0.15}
- {seat: 1, move: "0-4R", ms: 0.249}
- {seat: 0, move: "0-3R", ms: 0.221}
- {seat: 1, move: "2-3R", ms: 0.235}
- {seat: 0, move: "2-2R", ms: 0.295}
- {seat: 1, move: "2-4R", ms: 0.164}
- {seat: 0, move: "1-4R", ms: 0.222}
- {seat: 0, move: "0-1R", ms: 0.2}
- {seat: 1, move: "0-2R", ms: 0.367}
- {seat: 0, move: "2-5R", ms: 0.194}
- {seat: 1, move: "4-6L", ms: 0.242}
- {seat: 1, move: "3-4L", ms: 0.316}
- {seat: 0, move: "0-5R", ms: 0.254}
- {seat: 0, move: "3-6L", ms: 0.489}
- {seat: 1, move: "0-6L", ms: 0.166}
- {seat: 1, move: "0-0L", ms: 0.275}
result: {ranks: [2, 1], scores: [-26, -10], reason: "blocked"}
