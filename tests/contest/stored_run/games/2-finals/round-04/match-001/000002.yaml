format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "9b301d3cb4a2a0cc318187d02bbebf5f"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
stage: "finals"
round: 4
match: 1
set: 1
players:
- {name: "a", hash: "bef03955c5610f0159dc6d8dde3b733f77609bf601e6d6f0a9532268123b4e67"}
- {name: "b", hash: "5a8acfca08fdf59a6022c253a6cfa3eaa651feb21499dcb1a908e626a5f5200b"}
deal: {first: 1, hands: [["0-6", "2-6", "3-4", "3-5", "4-5", "4-6", "5-6"], ["0-1", "0-2", "0-3", "2-2", "2-3", "5-5", "6-6"]], opening: "0-2", boneyard: ["4-4", "1-3", "1-5", "2-4", "1-6", "1-4", "0-5", "1-2", "3-3", "0-0", "1-1", "3-6", "2-5", "0-4"]}
turns:
- {seat: 0, move: "0-6L", ms: 0.519}
- {seat: 1, move: "2-3R", ms: 0.965}
- {seat: 0, move: "2-6L", ms: 0.142}
- {seat: 1, move: "2-2L", ms: 0.116}
- {seat: 0, move: "3-4R", ms: 0.137}
- {seat: 0, move: "4-5R", ms: 0.268}
- {seat: 1, move: "5-5R", ms: 0.281}
- {seat: 0, move: "3-5R", ms: 0.44}
- {seat: 1, move: "0-3R", ms: 0.121}
- {seat: 1, move: "0-1R", ms: 0.161}
- {seat: 0, move: "1-3R", ms: 0.402}
- {seat: 0, move: "2-4L", ms: 0.232}
- {seat: 1, move: "4-4L", ms: 0.435}
- {seat: 0, move: "4-6L", ms: 0.101}
- {seat: 1, move: "6-6L", ms: 0.252}
- {seat: 0, move: "5-6L", ms: 0.228}
result: {ranks: [1, 2], scores: [0, -13], reason: "out"}
