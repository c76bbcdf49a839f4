format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "fa3c862e48f2e5b35958f9683d7bb676"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
stage: "marks"
round: 1
match: 1
set: 1
players:
- {name: "ann", hash: "41b24ab76c6c60cde5dcac3673657a341675451010aac07f4f70e259844146d1"}
- {name: "owl-4.0", hash: "4b48b100eacc96fa2bcdb482cc89082c3c26df034c724cdb30c077fedca11bc3"}
deal: {first: 0, hands: [["1-3", "2-2", "2-3", "2-4", "2-5", "4-4", "4-6"], ["0-0", "0-6", "1-5", "3-3", "3-4", "4-5", "5-5"]], opening: "2-3", boneyard: ["0-4", "5-6", "1-6", "2-6", "3-6", "1-2", "6-6", "0-1", "0-5", "1-1", "3-5", "0-3", "0-2", "1-4"]}
turns:
- {seat: 1, move: "3-3R", ms: 0.103, note: "owl"}
- {seat: 0, move: "1-3R", ms: 0.243, note: "17176"}
- {seat: 1, move: "1-5R", ms: 0.156, note: "owl"}
- {seat: 0, move: "2-2L", ms: 0.222, note: "17176"}
- {seat: 1, move: "4-5R", ms: 0.145, note: "owl"}
- {seat: 0, move: "2-4L", ms: 0.239, note: "17176"}
- {seat: 1, move: "3-4L", ms: 0.328, note: "owl"}
- {seat: 0, move: "4-4R", ms: 0.221, note: "17176"}
- {seat: 0, move: "4-6R", ms: 0.419, note: "17176"}
- {seat: 1, move: "0-6R", ms: 0.18, note: "owl"}
- {seat: 1, move: "0-0R", ms: 0.176, note: "owl"}
- {seat: 1, move: "0-4R", ms: 0.147, note: "owl"}
- {seat: 1, move: "3-6L", ms: 0.141, note: "owl"}
- {seat: 0, move: "1-6L", ms: 0.387, note: "17176"}
- {seat: 0, move: "1-2L", ms: 0.231, note: "17176"}
- {seat: 0, move: "2-5L", ms: 0.225, note: "17176"}
- {seat: 1, move: "5-5L", ms: 0.222, note: "owl"}
- {seat: 0, move: "5-6L", ms: 0.219, note: "17176"}
- {seat: 1, move: "6-6L", ms: 0.189, note: "owl"}
- {seat: 0, move: "2-6L", ms: 0.22, note: "17176"}
result: {ranks: [1, 2], scores: [0, -1], reason: "out"}
