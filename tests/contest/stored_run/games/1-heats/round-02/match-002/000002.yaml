format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "92ed3397336d75a3e261582e8fb8e2ce"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
stage: "heats"
round: 2
match: 2
set: 1
players:
- {name: "c", hash: "52ef33b3b067060258bf1bbddde187e6fdc65c32a1f721095013c4f8d75a735c"}
- {name: "d", hash: "415ebdbaaf6b257fa38300c4d66cd55de923935ea42614a6508952328b412047"}
deal: {first: 1, hands: [["1-1", "1-3", "1-4", "1-6", "2-6", "3-4", "6-6"], ["0-4", "0-5", "1-2", "2-4", "3-6", "4-6", "5-6"]], opening: "4-6", boneyard: ["2-2", "2-5", "5-5", "3-5", "0-3", "0-1", "1-5", "0-0", "0-2", "3-3", "0-6", "2-3", "4-4", "4-5"]}
turns:
- {seat: 0, move: "2-6R", ms: 0.271}
- {seat: 1, move: "2-4R", ms: 0.165}
- {seat: 0, move: "3-4L", ms: 0.207}
- {seat: 1, move: "3-6L", ms: 0.146}
- {seat: 0, move: "6-6L", ms: 0.121}
- {seat: 1, move: "5-6L", ms: 0.12}
- {seat: 0, move: "1-4R", ms: 0.145}
- {seat: 1, move: "1-2R", ms: 0.128}
- {seat: 1, move: "0-5L", ms: 0.095}
- {seat: 0, move: "2-2R", ms: 0.125}
- {seat: 1, move: "0-4L", ms: 0.572}
result: {ranks: [2, 1], scores: [-13, 0], reason: "out"}
