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
- {name: "a", hash: "bef03955c5610f0159dc6d8dde3b733f77609bf601e6d6f0a9532268123b4e67"}
- {name: "d", hash: "415ebdbaaf6b257fa38300c4d66cd55de923935ea42614a6508952328b412047"}
deal: {first: 0, hands: [["0-3", "1-1", "1-4", "3-3", "3-5", "4-4", "5-5"], ["0-4", "1-3", "1-5", "2-3", "2-4", "3-4", "5-6"]], opening: "3-5", boneyard: ["2-2", "4-5", "0-1", "1-2", "0-2", "2-5", "4-6", "3-6", "0-5", "0-6", "2-6", "1-6", "6-6", "0-0"]}
turns:
- {seat: 1, move: "3-4L", ms: 0.111}
- {seat: 0, move: "1-4L", ms: 0.132}
- {seat: 1, move: "5-6R", ms: 0.104}
- {seat: 0, move: "1-1L", ms: 0.099}
- {seat: 1, move: "1-5L", ms: 0.083}
- {seat: 0, move: "5-5L", ms: 0.085}
- {seat: 0, move: "4-5L", ms: 0.101}
- {seat: 1, move: "2-4L", ms: 0.955}
- {seat: 1, move: "2-3L", ms: 0.324}
- {seat: 0, move: "0-3L", ms: 0.196}
- {seat: 1, move: "0-4L", ms: 0.486}
- {seat: 0, move: "4-4L", ms: 0.132}
- {seat: 1, move: "4-6R", ms: 0.147}
result: {ranks: [2, 1], scores: [-50, -24], reason: "blocked"}
