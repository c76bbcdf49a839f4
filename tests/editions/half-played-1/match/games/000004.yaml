format: "referee-log/1"
game: "dendoku"
rules: 1
options: {rack_size: 2, penalty: 20, diagonals: true, line_score: "sum"}
seed: "4b28d266cbd21fa1e42c376064238e58"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
set: 2
players:
- {name: "folder", hash: "3952838b410b627e7a48549ef85e3ad6a0d19b4d072332561596923232cf884d"}
- {name: "greedy", hash: "8e746b58b77bdfd8ba799dfacccd84343dc37299ded53e7cc02c0aebdd5649a6"}
deal: {first: 0, bag: [6, 5, 9, 6, 2, 7, 1, 5, 4, 3, 7, 7, 1, 6, 4, 6, 3, 4, 2, 1, 4, 9, 8, 8, 7, 5, 2, 3, 9, 6, 9, 2, 3, 2, 9, 3, 7, 3, 8, 1, 3, 5, 2, 5, 7, 8, 6, 2, 8, 7, 6, 7, 2, 8, 9, 1, 4, 3, 4, 1, 5, 5, 7, 6, 4, 1, 3, 8, 5, 9, 6, 8, 8, 5, 1, 4, 9, 4, 9, 1, 2]}
turns:
- {seat: 0, move: "5@d1", ms: 0.714}
- {seat: 1, move: "6@a1", ms: 0.301, note: "nothing scores"}
- {seat: 0, move: "2@f1", ms: 0.804}
- {seat: 1, move: "9@e1", ms: 0.358, note: "scores 16"}
- {seat: 0, move: "1@h1", ms: 0.82}
- {seat: 1, move: "5@a2", ms: 0.357, note: "nothing scores"}
- {seat: 0, move: "4@i1", ms: 0.589}
- {seat: 1, move: "7@a3", ms: 0.374, note: "scores 18"}
- {seat: 0, move: "6@g2", ms: 0.681}
- {seat: 1, move: "7@g1", ms: 0.29, note: "scores 12"}
- {seat: 0, move: "1@e2", ms: 0.552}
- {seat: 1, move: "3@g3", ms: 0.273, note: "scores 16"}
- {seat: 0, move: "4@f2", ms: 0.527}
- {seat: 1, move: "6@f3", ms: 0.327, note: "scores 24"}
- {seat: 0, move: "3@c2", ms: 0.586}
- {seat: 1, move: "4@b3", ms: 0.284, note: "nothing scores"}
- {seat: 0, move: "2@c3", ms: 0.484}
- {seat: 1, move: "1@a4", ms: 0.285, note: "nothing scores"}
- {seat: 0, move: "4@g4", ms: 0.491}
- {seat: 1, move: "9@b2", ms: 0.325, note: "scores 34"}
- {seat: 0, move: "7@d4", ms: 0.624}
- {seat: 1, move: "8@c1", ms: 0.29, note: "scores 37"}
- {seat: 0, move: "7@i5", ms: 0.612}
- {seat: 1, move: "5@h3", ms: 0.348, note: "nothing scores"}
- {seat: 0, move: "2@e4", ms: 0.536}
- {seat: 1, move: "3@f4", ms: 0.326, note: "scores 12"}
- {seat: 0, move: "8@d3", ms: 0.571}
- {seat: 1, move: "6@b4", ms: 0.216, note: "nothing scores"}
- {seat: 0, move: "9@i4", ms: 0.453}
- {seat: 1, move: "6@i6", ms: 0.319, note: "scores 22"}
- {seat: 0, move: "3@a6", ms: 0.452}
- {seat: 1, move: "2@h2", ms: 0.234, note: "scores 17"}
- {seat: 0, move: "9@f5", ms: 0.407}
- {seat: 1, move: "3@h5", ms: 0.237, note: "scores 13"}
- {seat: 0, move: "7@c7", ms: 0.38}
- {seat: 1, move: "2@g6", ms: 0.432, note: "scores 14"}
- {seat: 0, move: "8@b5", ms: 0.344}
- {seat: 1, move: "1@g5", ms: 0.218, note: "scores 18"}
- {seat: 0, move: "3@i7", ms: 0.459}
- {seat: 1, move: "5@c4", ms: 0.217, note: "scores 28"}
- {seat: 0, move: "2@d7", ms: 0.313}
- {seat: 1, move: "5@f6", ms: 0.258, note: "scores 17"}
- {seat: 0, move: "7@h8", ms: 0.408}
- {seat: 1, move: "8@h4", ms: 0.195, note: "scores 21"}
- {seat: 0, move: "6@h7", ms: 0.323}
- {seat: 1, move: "2@a5", ms: 0.168, note: "scores 6"}
- {seat: 0, move: "8@e7", ms: 0.355}
- {seat: 1, move: "7@b6", ms: 0.187, note: "scores 21"}
- {seat: 0, move: "6@d8", ms: 0.299}
- {seat: 1, move: "3@d9", ms: 0.155, note: "scores 11"}
- {seat: 0, move: "2@i9", ms: 0.341}
- {seat: 1, move: "8@g9", ms: 0.166, note: "scores 18"}
- {seat: 0, move: "9@a8", ms: 0.377}
- {seat: 1, move: "1@f7", ms: 0.275, note: "scores 11"}
- {seat: 0, move: "4@c6", ms: 0.382}
- {seat: 1, move: "3@b8", ms: 0.203, note: "nothing scores"}
- {seat: 0, move: "4@e8", ms: 0.307}
- {seat: 1, move: "7@e9", ms: 0.739, note: "scores 19"}
- {seat: 0, move: "5@i8", ms: 0.913}
- {seat: 1, move: "1@c8", ms: 0.284, note: "scores 13"}
- {seat: 0, move: "9@h9", ms: 0.338}
- {seat: 1, move: "6@e5", ms: 0.18, note: "scores 18"}
- {seat: 0, move: "4@d5", ms: 0.307}
- {seat: 1, move: "1@d6", ms: 0.62, note: "scores 22"}
- {seat: 1, move: "8@i2", ms: 0.152, note: "scores 16"}
- {seat: 1, move: "5@b7", ms: 0.372, note: "nothing scores"}
result: {ranks: [2, 1], scores: [89, 434], reason: "finished"}
