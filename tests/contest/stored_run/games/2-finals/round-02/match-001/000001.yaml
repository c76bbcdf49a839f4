format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "c402c9990810df8f3f66214e9e1cc8d9"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
stage: "finals"
round: 2
match: 1
set: 1
players:
- {name: "b", hash: "5a8acfca08fdf59a6022c253a6cfa3eaa651feb21499dcb1a908e626a5f5200b"}
- {name: "a", hash: "bef03955c5610f0159dc6d8dde3b733f77609bf601e6d6f0a9532268123b4e67"}
deal: {first: 0, hands: [["0-5", "1-3", "2-3", "3-4", "3-6", "4-4", "4-5"], ["0-0", "0-4", "1-1", "1-6", "2-2", "3-3", "5-6"]], opening: "3-6", boneyard: ["3-5", "1-4", "0-6", "1-5", "0-3", "4-6", "1-2", "6-6", "2-6", "2-5", "0-1", "2-4", "0-2", "5-5"]}
turns:
- {seat: 1, move: "1-6R", ms: 0.18}
- {seat: 0, move: "1-3R", ms: 0.492}
- {seat: 1, move: "3-3L", ms: 0.107}
- {seat: 0, move: "2-3R", ms: 0.298}
- {seat: 1, move: "2-2R", ms: 0.135}
- {seat: 0, move: "3-4L", ms: 0.138}
- {seat: 1, move: "0-4L", ms: 0.11}
- {seat: 0, move: "0-5L", ms: 0.192}
- {seat: 1, move: "5-6L", ms: 0.102}
- {seat: 0, move: "0-6L", ms: 0.152}
- {seat: 1, move: "0-0L", ms: 0.144}
- {seat: 0, move: "0-3L", ms: 0.117}
- {seat: 0, move: "3-5L", ms: 0.085}
- {seat: 1, move: "1-2R", ms: 0.137}
- {seat: 0, move: "4-5L", ms: 0.223}
- {seat: 1, move: "1-1R", ms: 0.878}
- {seat: 0, move: "4-4L", ms: 0.113}
result: {ranks: [1, 2], scores: [0, -21], reason: "out"}
