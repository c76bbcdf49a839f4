format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "1a505dd042df3769e0d358c40e276184"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
set: 1
players:
- {name: "bob", hash: "c7d0308377bdbec79473eeb37bcaefda737538dc3c9c729bbfc724af31e94b40"}
- {name: "ann", hash: "41b24ab76c6c60cde5dcac3673657a341675451010aac07f4f70e259844146d1"}
deal: {first: 0, hands: [["1-1", "1-2", "2-2", "2-5", "3-6", "4-4", "6-6"], ["0-4", "0-5", "0-6", "1-3", "2-3", "3-5", "5-6"]], opening: "3-6", boneyard: ["0-0", "1-5", "5-5", "3-4", "3-3", "1-6", "1-4", "2-6", "2-4", "0-1", "4-5", "0-3", "0-2", "4-6"]}
turns:
- {seat: 1, move: "0-6R", ms: 0.21, note: "16999"}
- {seat: 1, move: "0-4R", ms: 0.311, note: "16999"}
- {seat: 0, move: "4-4R", ms: 0.261, note: "16995"}
- {seat: 1, move: "1-3L", ms: 0.294, note: "16999"}
- {seat: 0, move: "1-1L", ms: 0.19, note: "16995"}
- {seat: 0, move: "1-2L", ms: 0.751, note: "16995"}
- {seat: 1, move: "2-3L", ms: 0.589, note: "16999"}
- {seat: 1, move: "3-5L", ms: 0.248, note: "16999"}
- {seat: 0, move: "2-5L", ms: 0.716, note: "16995"}
- {seat: 0, move: "2-2L", ms: 0.187, note: "16995"}
- {seat: 1, move: "3-4R", ms: 0.249, note: "16999"}
- {seat: 0, move: "3-3R", ms: 0.254, note: "16995"}
- {seat: 0, move: "2-6L", ms: 0.257, note: "16995"}
- {seat: 1, move: "1-6L", ms: 0.295, note: "16999"}
- {seat: 1, move: "1-4L", ms: 0.256, note: "16999"}
- {seat: 1, move: "2-4L", ms: 0.233, note: "16999"}
- {seat: 0, move: "0-3R", ms: 0.369, note: "16995"}
- {seat: 1, move: "0-2L", ms: 0.268, note: "16999"}
- {seat: 0, move: "0-0L", ms: 0.248, note: "16995"}
- {seat: 1, move: "0-5L", ms: 0.229, note: "16999"}
- {seat: 0, move: "0-1R", ms: 0.215, note: "16995"}
- {seat: 1, move: "1-5L", ms: 0.27, note: "16999"}
result: {ranks: [2, 1], scores: [-41, -11], reason: "blocked"}
