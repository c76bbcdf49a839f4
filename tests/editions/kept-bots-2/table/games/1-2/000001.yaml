format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "25949cf4cc463d61d40584599e738b7b"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
set: 1
players:
- {name: "mine", hash: "65886aa69618d982eee6e488f5ea2cfe81c2935c4dc1b95f8ef41ea54da4bd83"}
- {name: "owl-4.0", hash: "4b48b100eacc96fa2bcdb482cc89082c3c26df034c724cdb30c077fedca11bc3"}
deal: {first: 0, hands: [["0-4", "1-6", "2-2", "3-3", "3-4", "4-4", "4-6"], ["0-1", "0-3", "1-1", "1-4", "2-5", "3-5", "6-6"]], opening: "1-6", boneyard: ["0-6", "1-2", "0-0", "0-2", "5-5", "2-4", "5-6", "1-3", "2-3", "4-5", "3-6", "1-5", "2-6", "0-5"]}
turns:
- {seat: 1, move: "0-1L", ms: 0.17, note: "owl"}
- {seat: 0, move: "0-4L", ms: 0.249, note: "good"}
- {seat: 1, move: "1-4L", ms: 0.155, note: "owl"}
- {seat: 0, move: "4-6R", ms: 0.389, note: "good"}
- {seat: 1, move: "1-1L", ms: 0.196, note: "owl"}
- {seat: 0, move: "3-4R", ms: 0.227, note: "good"}
- {seat: 1, move: "0-3R", ms: 0.144, note: "owl"}
- {seat: 0, move: "0-6R", ms: 0.272, note: "good"}
- {seat: 1, move: "1-2L", ms: 0.214, note: "owl"}
- {seat: 0, move: "2-2L", ms: 0.2, note: "good"}
- {seat: 1, move: "2-5L", ms: 0.141, note: "owl"}
- {seat: 1, move: "3-5L", ms: 0.154, note: "owl"}
- {seat: 0, move: "3-3L", ms: 0.623, note: "good"}
- {seat: 1, move: "6-6R", ms: 0.175, note: "owl"}
result: {ranks: [2, 1], scores: [-8, 0], reason: "out"}
