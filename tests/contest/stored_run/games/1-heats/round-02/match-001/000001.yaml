format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "f2661730563979b593c8a0eb05801816"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
stage: "heats"
round: 2
match: 1
set: 1
players:
- {name: "e", hash: "fa21c230e6a713d1f63fe3547b4e849ca4b07dcdae75d155415fdaa5425a3382"}
- {name: "b", hash: "5a8acfca08fdf59a6022c253a6cfa3eaa651feb21499dcb1a908e626a5f5200b"}
deal: {first: 1, hands: [["0-1", "0-2", "1-1", "1-3", "1-6", "2-3", "4-4"], ["0-0", "0-4", "0-6", "1-5", "3-6", "5-5", "6-6"]], opening: "3-6", boneyard: ["2-2", "4-6", "1-2", "0-5", "0-3", "1-4", "4-5", "2-6", "2-5", "2-4", "3-5", "3-3", "5-6", "3-4"]}
turns:
- {seat: 0, move: "1-3L", ms: 0.348}
- {seat: 1, move: "1-5L", ms: 0.371}
- {seat: 0, move: "1-6R", ms: 0.442}
- {seat: 1, move: "5-5L", ms: 0.333}
- {seat: 0, move: "1-1R", ms: 0.373}
- {seat: 0, move: "0-1R", ms: 0.322}
- {seat: 1, move: "0-4R", ms: 0.57}
- {seat: 0, move: "4-4R", ms: 0.23}
- {seat: 1, move: "4-6R", ms: 0.332}
- {seat: 1, move: "6-6R", ms: 0.356}
- {seat: 0, move: "0-5L", ms: 0.566}
- {seat: 1, move: "0-6L", ms: 0.341}
- {seat: 1, move: "2-6R", ms: 0.48}
- {seat: 0, move: "1-2R", ms: 0.827}
- {seat: 1, move: "1-4R", ms: 0.604}
- {seat: 0, move: "4-5R", ms: 0.513}
- {seat: 0, move: "2-5R", ms: 0.375}
- {seat: 1, move: "2-4R", ms: 0.401}
- {seat: 0, move: "5-6L", ms: 0.626}
- {seat: 1, move: "3-4R", ms: 0.411}
- {seat: 0, move: "2-3R", ms: 0.431}
- {seat: 1, move: "2-2R", ms: 0.602}
- {seat: 0, move: "3-5L", ms: 0.326}
- {seat: 1, move: "3-3L", ms: 0.39}
- {seat: 0, move: "0-3L", ms: 0.557}
- {seat: 1, move: "0-0L", ms: 0.226}
result: {ranks: [2, 1], scores: [-2, 0], reason: "out"}
