format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "2e6cd402bfb4948892f672c0cf42fe2e"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
set: 1
players:
- {name: "owl-4.0", hash: "4b48b100eacc96fa2bcdb482cc89082c3c26df034c724cdb30c077fedca11bc3"}
- {name: "learner", hash: "01263149b86452d78708437d706958e87fcc405d012a5ff85717f9073da98f35"}
deal: {first: 0, hands: [["0-0", "0-1", "0-2", "2-3", "2-6", "3-3", "4-5"], ["0-5", "0-6", "1-3", "1-4", "2-2", "3-6", "4-4"]], opening: "3-3", boneyard: ["6-6", "2-5", "3-5", "0-4", "1-2", "1-1", "4-6", "1-6", "5-5", "5-6", "2-4", "3-4", "1-5", "0-3"]}
turns:
- {seat: 1, move: "1-3L", ms: 0.208, note: "oldxx"}
- {seat: 0, move: "0-1L", ms: 0.146, note: "owl"}
- {seat: 1, move: "0-5L", ms: 0.188, note: "oldxx"}
- {seat: 0, move: "2-3R", ms: 0.215, note: "owl"}
- {seat: 1, move: "2-2R", ms: 0.322, note: "oldxx"}
- {seat: 0, move: "0-2R", ms: 0.138, note: "owl"}
- {seat: 1, move: "0-6R", ms: 0.231, note: "oldxx"}
- {seat: 0, move: "2-6R", ms: 0.146, note: "owl"}
- {seat: 0, move: "4-5L", ms: 0.109, note: "owl"}
- {seat: 1, move: "1-4L", ms: 0.255, note: "oldxx"}
- {seat: 0, move: "2-5R", ms: 0.169, note: "owl"}
- {seat: 1, move: "3-5R", ms: 0.254, note: "oldxx"}
- {seat: 1, move: "3-6R", ms: 0.399, note: "oldxx"}
- {seat: 1, move: "6-6R", ms: 0.223, note: "oldxx"}
- {seat: 0, move: "1-2L", ms: 0.228, note: "owl"}
- {seat: 0, move: "4-6R", ms: 0.17, note: "owl"}
- {seat: 1, move: "4-4R", ms: 0.274, note: "oldxx"}
- {seat: 0, move: "0-4R", ms: 0.232, note: "owl"}
- {seat: 0, move: "0-0R", ms: 0.169, note: "owl"}
result: {ranks: [1, 2], scores: [0, -19], reason: "out"}
