format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "82b147d05567b5c210f4adda3929963b"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
stage: "finals"
round: 4
match: 1
set: 2
players:
- {name: "b", hash: "5a8acfca08fdf59a6022c253a6cfa3eaa651feb21499dcb1a908e626a5f5200b"}
- {name: "a", hash: "bef03955c5610f0159dc6d8dde3b733f77609bf601e6d6f0a9532268123b4e67"}
deal: {first: 0, hands: [["0-6", "1-4", "1-5", "1-6", "2-2", "4-6", "5-5"], ["0-1", "0-4", "0-5", "2-4", "3-5", "3-6", "4-4"]], opening: "1-6", boneyard: ["1-3", "3-3", "2-5", "0-3", "2-6", "1-1", "0-0", "3-4", "0-2", "5-6", "2-3", "1-2", "6-6", "4-5"]}
turns:
- {seat: 1, move: "0-1L", ms: 0.115}
- {seat: 0, move: "0-6R", ms: 0.833}
- {seat: 1, move: "0-4L", ms: 0.327}
- {seat: 0, move: "4-6L", ms: 0.288}
- {seat: 1, move: "0-5R", ms: 0.156}
- {seat: 0, move: "5-5R", ms: 0.158}
- {seat: 1, move: "3-5R", ms: 0.114}
- {seat: 1, move: "3-6L", ms: 0.09}
- {seat: 0, move: "1-3R", ms: 0.133}
- {seat: 0, move: "1-5R", ms: 0.097}
- {seat: 1, move: "3-3L", ms: 0.117}
- {seat: 0, move: "2-5R", ms: 0.147}
- {seat: 1, move: "0-3L", ms: 0.167}
- {seat: 0, move: "2-2R", ms: 0.12}
- {seat: 1, move: "2-4R", ms: 0.11}
- {seat: 0, move: "1-4R", ms: 0.107}
result: {ranks: [1, 2], scores: [0, -8], reason: "out"}
