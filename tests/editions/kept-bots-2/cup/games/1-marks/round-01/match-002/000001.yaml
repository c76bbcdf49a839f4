format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "fa3c862e48f2e5b35958f9683d7bb676"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
stage: "marks"
round: 1
match: 2
set: 1
players:
- {name: "bob", hash: "c7d0308377bdbec79473eeb37bcaefda737538dc3c9c729bbfc724af31e94b40"}
- {name: "owl-4.0", hash: "4b48b100eacc96fa2bcdb482cc89082c3c26df034c724cdb30c077fedca11bc3"}
deal: {first: 0, hands: [["1-3", "2-2", "2-3", "2-4", "2-5", "4-4", "4-6"], ["0-0", "0-6", "1-5", "3-3", "3-4", "4-5", "5-5"]], opening: "2-3", boneyard: ["0-4", "5-6", "1-6", "2-6", "3-6", "1-2", "6-6", "0-1", "0-5", "1-1", "3-5", "0-3", "0-2", "1-4"]}
turns:
- {seat: 1, move: "3-3R", ms: 0.103, note: "owl"}
- {seat: 0, move: "1-3R", ms: 0.205, note: "17185"}
- {seat: 1, move: "1-5R", ms: 0.138, note: "owl"}
- {seat: 0, move: "2-2L", ms: 0.4, note: "17185"}
- {seat: 1, move: "4-5R", ms: 0.146, note: "owl"}
- {seat: 0, move: "2-4L", ms: 0.214, note: "17185"}
- {seat: 1, move: "3-4L", ms: 0.163, note: "owl"}
- {seat: 0, move: "4-4R", ms: 0.209, note: "17185"}
- {seat: 0, move: "4-6R", ms: 0.186, note: "17185"}
- {seat: 1, move: "0-6R", ms: 0.169, note: "owl"}
- {seat: 1, move: "0-0R", ms: 0.138, note: "owl"}
- {seat: 1, move: "0-4R", ms: 0.377, note: "owl"}
- {seat: 1, move: "3-6L", ms: 0.17, note: "owl"}
- {seat: 0, move: "1-6L", ms: 0.381, note: "17185"}
- {seat: 0, move: "1-2L", ms: 0.209, note: "17185"}
- {seat: 0, move: "2-5L", ms: 0.371, note: "17185"}
- {seat: 1, move: "5-5L", ms: 0.22, note: "owl"}
- {seat: 0, move: "5-6L", ms: 0.219, note: "17185"}
- {seat: 1, move: "6-6L", ms: 0.167, note: "owl"}
- {seat: 0, move: "2-6L", ms: 0.211, note: "17185"}
result: {ranks: [1, 2], scores: [0, -1], reason: "out"}
