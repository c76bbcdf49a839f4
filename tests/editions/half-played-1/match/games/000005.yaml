format: "referee-log/1"
game: "dendoku"
rules: 1
options: {rack_size: 2, penalty: 20, diagonals: true, line_score: "sum"}
seed: "74e93ee94bab2e35da1cd46e028c0a55"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
set: 3
players:
- {name: "greedy", hash: "8e746b58b77bdfd8ba799dfacccd84343dc37299ded53e7cc02c0aebdd5649a6"}
- {name: "folder", hash: "3952838b410b627e7a48549ef85e3ad6a0d19b4d072332561596923232cf884d"}
deal: {first: 0, bag: [5, 6, 1, 7, 2, 1, 5, 6, 9, 7, 2, 4, 4, 5, 6, 9, 9, 2, 8, 3, 2, 9, 2, 1, 3, 8, 1, 3, 1, 4, 1, 2, 9, 8, 1, 4, 5, 2, 6, 7, 3, 7, 1, 8, 8, 3, 8, 2, 3, 3, 4, 4, 4, 8, 6, 5, 7, 4, 6, 8, 7, 9, 7, 5, 4, 9, 8, 5, 6, 5, 6, 6, 9, 5, 9, 1, 7, 2, 3, 3, 7]}
turns:
- {seat: 0, move: "5@a1", ms: 0.304, note: "nothing scores"}
- {seat: 1, move: "1@e1", ms: 0.652}
- {seat: 0, move: "2@b1", ms: 0.296, note: "nothing scores"}
- {seat: 1, move: "1@g2", ms: 0.824}
- {seat: 0, move: "6@c1", ms: 0.315, note: "scores 13"}
- {seat: 1, move: "6@h2", ms: 1.11}
- {seat: 0, move: "9@i2", ms: 0.162, note: "scores 16"}
- {seat: 1, move: "7@h1", ms: 0.404}
- {seat: 0, move: "5@h3", ms: 0.164, note: "scores 18"}
- {seat: 1, move: "4@i1", ms: 0.596}
- {seat: 0, move: "2@i3", ms: 0.211, note: "scores 15"}
- {seat: 1, move: "5@b4", ms: 0.503}
- {seat: 0, move: "4@a2", ms: 0.165, note: "nothing scores"}
- {seat: 1, move: "7@e2", ms: 0.478}
- {seat: 0, move: "9@a3", ms: 0.157, note: "scores 18"}
- {seat: 1, move: "2@c4", ms: 0.417}
- {seat: 0, move: "8@g1", ms: 0.157, note: "scores 35"}
- {seat: 1, move: "3@c2", ms: 0.456}
- {seat: 0, move: "6@e3", ms: 0.141, note: "scores 14"}
- {seat: 1, move: "9@e4", ms: 0.303}
- {seat: 0, move: "2@d2", ms: 0.183, note: "nothing scores"}
- {seat: 1, move: "1@d4", ms: 0.342}
- {seat: 0, move: "3@g3", ms: 0.112, note: "scores 35"}
- {seat: 1, move: "8@c3", ms: 0.387}
- {seat: 0, move: "1@b3", ms: 0.162, note: "scores 18"}
- {seat: 1, move: "3@f4", ms: 0.373}
- {seat: 0, move: "1@a5", ms: 0.099, note: "nothing scores"}
- {seat: 1, move: "4@h4", ms: 0.348}
- {seat: 0, move: "1@h6", ms: 0.096, note: "nothing scores"}
- {seat: 1, move: "2@h5", ms: 0.415}
- {seat: 0, move: "2@e6", ms: 0.103, note: "nothing scores"}
- {seat: 1, move: "8@b5", ms: 0.336}
- {seat: 0, move: "9@b6", ms: 0.148, note: "scores 22"}
- {seat: 1, move: "4@d5", ms: 0.408}
- {seat: 0, move: "5@e5", ms: 0.162, note: "scores 16"}
- {seat: 1, move: "2@a8", ms: 0.518}
- {seat: 0, move: "6@d6", ms: 0.261, note: "scores 25"}
- {seat: 1, move: "7@c5", ms: 0.684}
- {seat: 0, move: "3@a6", ms: 0.157, note: "scores 13"}
- {seat: 1, move: "7@g6", ms: 0.607}
- {seat: 0, move: "1@c7", ms: 0.127, note: "nothing scores"}
- {seat: 1, move: "8@i6", ms: 0.295}
- {seat: 0, move: "8@f2", ms: 0.095, note: "scores 17"}
- {seat: 1, move: "3@d7", ms: 0.494}
- {seat: 0, move: "1@f8", ms: 0.117, note: "nothing scores"}
- {seat: 1, move: "2@g9", ms: 0.296}
- {seat: 0, move: "3@i5", ms: 1.339, note: "nothing scores"}
- {seat: 1, move: "3@h9", ms: 0.287}
- {seat: 0, move: "4@c6", ms: 0.121, note: "scores 29"}
- {seat: 1, move: "4@f7", ms: 0.318}
- {seat: 0, move: "8@e7", ms: 0.101, note: "scores 15"}
- {seat: 1, move: "9@f1", ms: 0.256}
- {seat: 0, move: "6@a4", ms: 0.097, note: "scores 41"}
- {seat: 1, move: "5@d8", ms: 0.265}
- {seat: 0, move: "7@d9", ms: 0.082, note: "scores 15"}
- {seat: 1, move: "8@h8", ms: 0.204}
- {seat: 0, move: "6@i7", ms: 0.073, note: "scores 16"}
- {seat: 1, move: "8@a9", ms: 0.183}
- {seat: 0, move: "7@a7", ms: 0.074, note: "scores 17"}
- {seat: 1, move: "9@g5", ms: 0.291}
- {seat: 0, move: "4@b8", ms: 0.278, note: "scores 13"}
- {seat: 1, move: "5@g7", ms: 0.282}
- {seat: 0, move: "7@i8", ms: 0.076, note: "nothing scores"}
- {seat: 1, move: "9@h7", ms: 0.206}
- {seat: 1, move: "5@c9", ms: 0.366}
- {seat: 1, move: "6@f9", ms: 0.183}
result: {ranks: [1, 2], scores: [381, 110], reason: "finished"}
