format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "aa2c822611c95f98a38f81ad0266875e"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
stage: "finals"
round: 5
match: 1
set: 1
players:
- {name: "b", hash: "5a8acfca08fdf59a6022c253a6cfa3eaa651feb21499dcb1a908e626a5f5200b"}
- {name: "a", hash: "bef03955c5610f0159dc6d8dde3b733f77609bf601e6d6f0a9532268123b4e67"}
deal: {first: 1, hands: [["0-0", "0-1", "1-4", "2-2", "2-6", "3-3", "3-5"], ["0-2", "1-2", "1-6", "2-4", "2-5", "5-5", "6-6"]], opening: "5-5", boneyard: ["0-3", "2-3", "4-5", "1-5", "5-6", "3-6", "0-6", "3-4", "0-4", "4-6", "0-5", "1-1", "1-3", "4-4"]}
turns:
- {seat: 0, move: "3-5R", ms: 0.249}
- {seat: 1, move: "2-5L", ms: 0.158}
- {seat: 0, move: "2-6L", ms: 0.2}
- {seat: 1, move: "1-6L", ms: 0.142}
- {seat: 0, move: "1-4L", ms: 0.109}
- {seat: 1, move: "2-4L", ms: 0.109}
- {seat: 0, move: "3-3R", ms: 0.129}
- {seat: 1, move: "0-2L", ms: 0.157}
- {seat: 0, move: "0-1L", ms: 0.143}
- {seat: 1, move: "1-2L", ms: 0.105}
- {seat: 0, move: "2-2L", ms: 0.101}
- {seat: 1, move: "0-3R", ms: 0.111}
- {seat: 0, move: "2-3L", ms: 0.136}
- {seat: 0, move: "0-0R", ms: 0.111}
result: {ranks: [1, 2], scores: [0, -21], reason: "out"}
