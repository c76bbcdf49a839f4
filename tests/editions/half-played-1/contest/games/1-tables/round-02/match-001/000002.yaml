format: "referee-log/1"
game: "dendoku"
rules: 1
options: {rack_size: 2, penalty: 20, diagonals: true, line_score: "sum"}
seed: "31a9c0a9a2163719821fc48d294e3cc5"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
stage: "tables"
round: 2
match: 1
set: 1
players:
- {name: "folder", hash: "3952838b410b627e7a48549ef85e3ad6a0d19b4d072332561596923232cf884d"}
- {name: "Zoë", hash: "99b5580a52568d43d1e27d539ef50074ac2f0af420677f35e791532435e5a63c"}
- {name: "cautious", hash: "bbba5ff86f20b9fe1812c0f83c2dd245a5ddc04ae4087a3841115202cb72a105"}
- {name: "greedy", hash: "8e746b58b77bdfd8ba799dfacccd84343dc37299ded53e7cc02c0aebdd5649a6"}
deal: {first: 1, bag: [4, 6, 9, 5, 1, 6, 8, 6, 2, 1, 1, 4, 8, 9, 3, 3, 5, 2, 2, 4, 2, 4, 2, 3, 7, 1, 1, 5, 3, 3, 4, 1, 9, 7, 3, 8, 8, 3, 9, 9, 6, 6, 9, 3, 7, 4, 9, 1, 7, 8, 7, 4, 7, 9, 6, 2, 9, 8, 2, 6, 5, 7, 7, 5, 2, 1, 5, 3, 5, 5, 2, 6, 5, 4, 4, 7, 1, 8, 6, 8, 8]}
turns:
- {seat: 1, move: "4@f1", ms: 0.645}
- {seat: 2, move: "9@i3", ms: 1.69, note: "scores 0, leaves at most 0"}
- {seat: 3, move: "1@a1", ms: 0.251, note: "nothing scores"}
- {seat: 0, move: "6@e1", ms: 0.655}
- {seat: 1, move: "2@i1", ms: 0.696}
- {seat: 2, move: "5@i2", ms: 1.49, note: "scores 16, leaves at most 19"}
- {seat: 3, move: "1@d2", ms: 0.332, note: "nothing scores"}
- {seat: 0, move: "4@g2", ms: 0.758}
- {seat: 1, move: "6@b3", ms: 0.647}
- {seat: 2, move: "9@d1", ms: 1.351, note: "scores 19, leaves at most 18"}
- {seat: 3, move: "6@h2", ms: 0.21, note: "scores 15"}
- {seat: 0, move: "3@h1", ms: 0.642}
- {seat: 1, move: "5@e3", ms: 0.616}
- {seat: 2, move: "2@e2", ms: 1.453, note: "scores 13, leaves at most 36"}
- {seat: 3, move: "3@d3", ms: 0.208, note: "scores 22"}
- {seat: 0, move: "4@b4", ms: 0.606}
- {seat: 1, move: "2@f4", ms: 0.556}
- {seat: 2, move: "1@h3", ms: 1.27, note: "scores 10, leaves at most 36"}
- {seat: 3, move: "2@a3", ms: 0.237, note: "nothing scores"}
- {seat: 0, move: "3@a4", ms: 0.732}
- {seat: 1, move: "7@c2", ms: 0.706}
- {seat: 2, move: "4@c3", ms: 1.28, note: "scores 12, leaves at most 36"}
- {seat: 3, move: "1@c4", ms: 0.234, note: "scores 8"}
- {seat: 0, move: "5@g4", ms: 0.725}
- {seat: 1, move: "3@e6", ms: 0.481}
- {seat: 2, move: "3@b2", ms: 0.896, note: "scores 8, leaves at most 36"}
- {seat: 3, move: "2@b5", ms: 0.206, note: "nothing scores"}
- {seat: 0, move: "1@i5", ms: 0.468}
- {seat: 1, move: "8@f3", ms: 0.592}
- {seat: 2, move: "7@g1", ms: 1.037, note: "scores 34, leaves at most 32"}
- {seat: 3, move: "3@g5", ms: 0.28, note: "nothing scores"}
- {seat: 0, move: "8@d4", ms: 0.475}
- {seat: 1, move: "8@h5", ms: 0.5}
- {seat: 2, move: "1@g9", ms: 0.743, note: "scores 0, leaves at most 32"}
- {seat: 3, move: "9@a2", ms: 0.197, note: "scores 31"}
- {seat: 0, move: "8@b6", ms: 0.531}
- {seat: 1, move: "6@a6", ms: 0.417}
- {seat: 2, move: "6@c7", ms: 0.687, note: "scores 0, leaves at most 37"}
- {seat: 3, move: "9@c6", ms: 0.202, note: "scores 37"}
- {seat: 0, move: "3@f8", ms: 0.364}
- {seat: 1, move: "7@e5", ms: 0.449}
- {seat: 2, move: "4@i6", ms: 0.793, note: "scores 17, leaves at most 38"}
- {seat: 3, move: "9@e4", ms: 0.194, note: "scores 38"}
- {seat: 0, move: "1@f7", ms: 0.332}
- {seat: 1, move: "7@d7", ms: 0.405}
- {seat: 2, move: "8@c1", ms: 0.719, note: "scores 32, leaves at most 28"}
- {seat: 3, move: "4@e7", ms: 0.198, note: "scores 12"}
- {seat: 0, move: "4@a9", ms: 0.366}
- {seat: 1, move: "7@h8", ms: 0.327}
- {seat: 2, move: "9@b8", ms: 0.532, note: "scores 19, leaves at most 28"}
- {seat: 3, move: "7@i4", ms: 0.231, note: "scores 12"}
- {seat: 0, move: "2@h7", ms: 0.357}
- {seat: 1, move: "9@h9", ms: 0.341}
- {seat: 2, move: "8@i9", ms: 0.487, note: "scores 18, leaves at most 28"}
- {seat: 3, move: "2@g6", ms: 0.148, note: "scores 27"}
- {seat: 0, move: "6@g8", ms: 0.327}
- {seat: 1, move: "5@d6", ms: 0.354}
- {seat: 2, move: "3@i7", ms: 0.425, note: "scores 11, leaves at most 28"}
- {seat: 3, move: "6@d5", ms: 0.247, note: "scores 19"}
- {seat: 0, move: "5@a7", ms: 0.383}
- {seat: 1, move: "2@d8", ms: 0.365}
- {seat: 2, move: "7@b9", ms: 0.345, note: "scores 0, leaves at most 31"}
- {seat: 3, move: "5@b1", ms: 0.17, note: "scores 28"}
- {seat: 0, move: "3@c9", ms: 0.353}
- {seat: 1, move: "5@f9", ms: 0.34}
- {seat: 2, move: "5@c5", ms: 0.284, note: "scores 15, leaves at most 33"}
result: {ranks: [4, 3, 2, 1], scores: [5, 57, 184, 209], reason: "finished"}
