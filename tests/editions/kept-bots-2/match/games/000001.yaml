format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "2e6cd402bfb4948892f672c0cf42fe2e"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
set: 1
players:
- {name: "learner", hash: "01263149b86452d78708437d706958e87fcc405d012a5ff85717f9073da98f35"}
- {name: "owl-4.0", hash: "4b48b100eacc96fa2bcdb482cc89082c3c26df034c724cdb30c077fedca11bc3"}
deal: {first: 0, hands: [["0-0", "0-1", "0-2", "2-3", "2-6", "3-3", "4-5"], ["0-5", "0-6", "1-3", "1-4", "2-2", "3-6", "4-4"]], opening: "3-3", boneyard: ["6-6", "2-5", "3-5", "0-4", "1-2", "1-1", "4-6", "1-6", "5-5", "5-6", "2-4", "3-4", "1-5", "0-3"]}
turns:
- {seat: 1, move: "1-3L", ms: 0.534, note: "owl"}
- {seat: 0, move: "0-1L", ms: 0.24, note: "oldx"}
- {seat: 1, move: "0-5L", ms: 0.711, note: "owl"}
- {seat: 0, move: "2-3R", ms: 0.759, note: "oldx"}
- {seat: 1, move: "2-2R", ms: 0.528, note: "owl"}
- {seat: 0, move: "0-2R", ms: 0.534, note: "oldx"}
- {seat: 1, move: "0-6R", ms: 0.181, note: "owl"}
- {seat: 0, move: "2-6R", ms: 0.198, note: "oldx"}
- {seat: 0, move: "4-5L", ms: 0.243, note: "oldx"}
- {seat: 1, move: "1-4L", ms: 0.226, note: "owl"}
- {seat: 0, move: "2-5R", ms: 0.23, note: "oldx"}
- {seat: 1, move: "3-5R", ms: 0.21, note: "owl"}
- {seat: 1, move: "3-6R", ms: 0.162, note: "owl"}
- {seat: 1, move: "6-6R", ms: 0.154, note: "owl"}
- {seat: 0, move: "1-2L", ms: 0.291, note: "oldx"}
- {seat: 0, move: "4-6R", ms: 0.319, note: "oldx"}
- {seat: 1, move: "4-4R", ms: 0.462, note: "owl"}
- {seat: 0, move: "0-4R", ms: 0.263, note: "oldx"}
- {seat: 0, move: "0-0R", ms: 0.237, note: "oldx"}
result: {ranks: [1, 2], scores: [0, -19], reason: "out"}
