format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "9d9319d671100cad115b62272f208134"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
stage: "heats"
round: 1
match: 2
set: 1
players:
- {name: "a", hash: "bef03955c5610f0159dc6d8dde3b733f77609bf601e6d6f0a9532268123b4e67"}
- {name: "d", hash: "415ebdbaaf6b257fa38300c4d66cd55de923935ea42614a6508952328b412047"}
deal: {first: 1, hands: [["0-2", "0-3", "1-1", "2-2", "2-3", "5-5", "6-6"], ["0-4", "0-6", "1-3", "1-5", "3-3", "3-5", "4-5"]], opening: "1-5", boneyard: ["0-5", "0-1", "0-0", "4-6", "1-4", "4-4", "3-6", "2-5", "1-2", "5-6", "1-6", "2-6", "3-4", "2-4"]}
turns:
- {seat: 0, move: "1-1L", ms: 0.726}
- {seat: 1, move: "1-3L", ms: 0.75}
- {seat: 0, move: "0-3L", ms: 0.209}
- {seat: 1, move: "4-5R", ms: 0.28}
- {seat: 0, move: "0-2L", ms: 0.218}
- {seat: 1, move: "0-4R", ms: 0.487}
- {seat: 0, move: "2-2L", ms: 0.124}
- {seat: 1, move: "0-6R", ms: 0.163}
- {seat: 0, move: "2-3L", ms: 0.177}
- {seat: 1, move: "3-5L", ms: 0.242}
- {seat: 0, move: "5-5L", ms: 0.237}
- {seat: 0, move: "6-6R", ms: 0.496}
result: {ranks: [1, 2], scores: [0, -11], reason: "out"}
