format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "a7ca051f42d5c3c44ffc7305b107feb5"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
stage: "marks"
round: 1
match: 4
set: 1
players:
- {name: "heavy", hash: "784db35861a73b623662eafe89d2853c304dee22114b6ec5bae9ffa539d7a279"}
- {name: "Lynx", hash: "e048ceb9b32faf47595506bf8f14f44dd4eca4ffe8d9970b2d4d39b250dc3b38"}
deal: {first: 0, hands: [["0-2", "1-4", "2-3", "3-3", "3-4", "3-5", "3-6"], ["0-5", "1-1", "1-2", "2-2", "4-5", "5-5", "6-6"]], opening: "3-6", boneyard: ["0-4", "0-3", "1-6", "0-0", "4-4", "4-6", "0-6", "1-3", "5-6", "0-1", "1-5", "2-4", "2-6", "2-5"]}
turns:
- {seat: 1, move: "resign", resigned: true, ms: 0.17}
result: {ranks: [1, 2], scores: [-33, -45], reason: "forfeit"}
