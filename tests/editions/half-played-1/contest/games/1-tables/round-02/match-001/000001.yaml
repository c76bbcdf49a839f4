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
- {name: "greedy", hash: "8e746b58b77bdfd8ba799dfacccd84343dc37299ded53e7cc02c0aebdd5649a6"}
- {name: "folder", hash: "3952838b410b627e7a48549ef85e3ad6a0d19b4d072332561596923232cf884d"}
- {name: "Zoë", hash: "99b5580a52568d43d1e27d539ef50074ac2f0af420677f35e791532435e5a63c"}
- {name: "cautious", hash: "bbba5ff86f20b9fe1812c0f83c2dd245a5ddc04ae4087a3841115202cb72a105"}
deal: {first: 1, bag: [4, 6, 9, 5, 1, 6, 8, 6, 2, 1, 1, 4, 8, 9, 3, 3, 5, 2, 2, 4, 2, 4, 2, 3, 7, 1, 1, 5, 3, 3, 4, 1, 9, 7, 3, 8, 8, 3, 9, 9, 6, 6, 9, 3, 7, 4, 9, 1, 7, 8, 7, 4, 7, 9, 6, 2, 9, 8, 2, 6, 5, 7, 7, 5, 2, 1, 5, 3, 5, 5, 2, 6, 5, 4, 4, 7, 1, 8, 6, 8, 8]}
turns:
- {seat: 1, move: "4@d1", ms: 0.622}
- {seat: 2, move: "5@g1", ms: 0.739}
- {seat: 3, move: "6@a6", ms: 1.587, note: "scores 0, leaves at most 0"}
- {seat: 0, move: "6@b1", ms: 0.326, note: "nothing scores"}
- {seat: 1, move: "2@f1", ms: 0.715}
- {seat: 2, move: "1@a2", ms: 0.699}
- {seat: 3, move: "1@e1", ms: 0.958, note: "scores 7, leaves at most 0"}
- {seat: 0, move: "4@b2", ms: 0.222, note: "nothing scores"}
- {seat: 1, move: "6@g2", ms: 0.651}
- {seat: 2, move: "9@d2", ms: 0.497}
- {seat: 3, move: "3@d3", ms: 1.532, note: "scores 16, leaves at most 20"}
- {seat: 0, move: "8@g3", ms: 0.361, note: "scores 19"}
- {seat: 1, move: "5@a3", ms: 0.705}
- {seat: 2, move: "2@h3", ms: 0.62}
- {seat: 3, move: "1@i3", ms: 1.529, note: "scores 11, leaves at most 19"}
- {seat: 0, move: "3@c1", ms: 0.233, note: "scores 12"}
- {seat: 1, move: "2@c4", ms: 0.534}
- {seat: 2, move: "4@i4", ms: 0.693}
- {seat: 3, move: "2@g6", ms: 0.699, note: "scores 0, leaves at most 33"}
- {seat: 0, move: "3@b5", ms: 0.485, note: "scores 11"}
- {seat: 1, move: "7@c2", ms: 0.606}
- {seat: 2, move: "1@c5", ms: 0.521}
- {seat: 3, move: "2@d9", ms: 1.001, note: "scores 0, leaves at most 33"}
- {seat: 0, move: "5@h5", ms: 0.244, note: "scores 11"}
- {seat: 1, move: "3@f4", ms: 0.549}
- {seat: 2, move: "3@e7", ms: 0.467}
- {seat: 3, move: "4@a5", ms: 0.99, note: "scores 8, leaves at most 33"}
- {seat: 0, move: "1@d4", ms: 0.869, note: "nothing scores"}
- {seat: 1, move: "8@a4", ms: 0.578}
- {seat: 2, move: "7@e4", ms: 0.596}
- {seat: 3, move: "3@h2", ms: 0.876, note: "scores 9, leaves at most 33"}
- {seat: 0, move: "8@e2", ms: 0.256, note: "scores 13"}
- {seat: 1, move: "8@d6", ms: 0.522}
- {seat: 2, move: "3@g9", ms: 0.981}
- {seat: 3, move: "9@a1", ms: 1.368, note: "scores 33, leaves at most 32"}
- {seat: 0, move: "9@c6", ms: 0.219, note: "scores 32"}
- {seat: 1, move: "6@d5", ms: 0.468}
- {seat: 2, move: "6@h7", ms: 0.418}
- {seat: 3, move: "9@e5", ms: 0.755, note: "scores 20, leaves at most 22"}
- {seat: 0, move: "4@e6", ms: 0.199, note: "scores 20"}
- {seat: 1, move: "7@g5", ms: 0.414}
- {seat: 2, move: "4@g8", ms: 0.377}
- {seat: 3, move: "9@g4", ms: 0.784, note: "scores 18, leaves at most 32"}
- {seat: 0, move: "3@i6", ms: 0.29, note: "scores 17"}
- {seat: 1, move: "7@b6", ms: 0.422}
- {seat: 2, move: "8@b8", ms: 0.402}
- {seat: 3, move: "7@f3", ms: 0.784, note: "scores 19, leaves at most 36"}
- {seat: 0, move: "1@g7", ms: 0.174, note: "scores 8"}
- {seat: 1, move: "7@d7", ms: 0.447}
- {seat: 2, move: "9@i8", ms: 0.296}
- {seat: 3, move: "6@e3", ms: 0.568, note: "scores 31, leaves at most 36"}
- {seat: 0, move: "4@f7", ms: 0.184, note: "scores 14"}
- {seat: 1, move: "9@b7", ms: 0.266}
- {seat: 2, move: "9@f9", ms: 0.441}
- {seat: 3, move: "1@b9", ms: 0.537, note: "scores 18, leaves at most 36"}
- {seat: 0, move: "6@f8", ms: 0.177, note: "scores 19"}
- {seat: 1, move: "5@c7", ms: 0.351}
- {seat: 2, move: "7@h9", ms: 0.348}
- {seat: 3, move: "7@i1", ms: 0.415, note: "scores 18, leaves at most 36"}
- {seat: 0, move: "5@f2", ms: 0.209, note: "scores 36"}
- {seat: 1, move: "2@a7", ms: 0.448}
- {seat: 2, move: "8@i5", ms: 0.321}
- {seat: 3, move: "5@e8", ms: 0.332, note: "scores 32, leaves at most 30"}
- {seat: 0, move: "3@a8", ms: 0.208, note: "nothing scores"}
- {seat: 1, move: "5@i9", ms: 0.364}
- {seat: 2, move: "5@b4", ms: 0.341}
- {seat: 0, move: "6@c9", ms: 0.149, note: "scores 16"}
- {seat: 2, move: "1@h6", ms: 0.248}
result: {ranks: [2, 3, 4, 1], scores: [188, 58, 42, 200], reason: "finished"}
