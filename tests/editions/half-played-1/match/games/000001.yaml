format: "referee-log/1"
game: "dendoku"
rules: 1
options: {rack_size: 2, penalty: 20, diagonals: true, line_score: "sum"}
seed: "36e3caf36df9418b98e84b6ea9a1011b"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
set: 1
players:
- {name: "greedy", hash: "8e746b58b77bdfd8ba799dfacccd84343dc37299ded53e7cc02c0aebdd5649a6"}
- {name: "folder", hash: "3952838b410b627e7a48549ef85e3ad6a0d19b4d072332561596923232cf884d"}
deal: {first: 0, bag: [1, 8, 5, 7, 1, 6, 9, 8, 5, 1, 6, 3, 7, 4, 1, 9, 5, 1, 4, 2, 4, 8, 5, 2, 1, 2, 2, 9, 4, 3, 3, 6, 2, 4, 7, 9, 7, 1, 5, 3, 1, 9, 6, 5, 9, 3, 8, 6, 7, 4, 8, 2, 8, 3, 8, 3, 8, 2, 5, 2, 5, 7, 9, 6, 3, 9, 7, 6, 3, 1, 6, 4, 9, 2, 4, 6, 8, 7, 7, 5, 4]}
turns:
- {seat: 0, move: "1@a1", ms: 0.315, note: "nothing scores"}
- {seat: 1, move: "5@e1", ms: 0.821}
- {seat: 0, move: "1@d2", ms: 0.278, note: "nothing scores"}
- {seat: 1, move: "6@f1", ms: 0.725}
- {seat: 0, move: "9@d1", ms: 0.267, note: "scores 20"}
- {seat: 1, move: "7@h1", ms: 0.658}
- {seat: 0, move: "8@d3", ms: 0.185, note: "scores 18"}
- {seat: 1, move: "1@b4", ms: 0.519}
- {seat: 0, move: "5@a2", ms: 0.152, note: "nothing scores"}
- {seat: 1, move: "3@i1", ms: 0.525}
- {seat: 0, move: "7@e2", ms: 0.168, note: "scores 21"}
- {seat: 1, move: "4@b2", ms: 2.504}
- {seat: 0, move: "6@c2", ms: 0.248, note: "scores 15"}
- {seat: 1, move: "8@g2", ms: 0.673}
- {seat: 0, move: "1@g3", ms: 0.226, note: "nothing scores"}
- {seat: 1, move: "1@i5", ms: 0.451}
- {seat: 0, move: "4@g1", ms: 0.198, note: "scores 27"}
- {seat: 1, move: "2@h2", ms: 0.713}
- {seat: 0, move: "4@f3", ms: 0.283, note: "scores 20"}
- {seat: 1, move: "8@c4", ms: 0.592}
- {seat: 0, move: "5@h3", ms: 0.218, note: "scores 14"}
- {seat: 1, move: "2@b3", ms: 0.929}
- {seat: 0, move: "1@e6", ms: 0.205, note: "nothing scores"}
- {seat: 1, move: "2@f4", ms: 0.593}
- {seat: 0, move: "2@a5", ms: 0.18, note: "nothing scores"}
- {seat: 1, move: "9@i3", ms: 0.346}
- {seat: 0, move: "4@a4", ms: 0.182, note: "scores 13"}
- {seat: 1, move: "3@e3", ms: 0.713}
- {seat: 0, move: "3@a6", ms: 0.201, note: "scores 9"}
- {seat: 1, move: "6@h4", ms: 0.432}
- {seat: 0, move: "5@b5", ms: 0.174, note: "scores 16"}
- {seat: 1, move: "4@d6", ms: 0.382}
- {seat: 0, move: "7@c6", ms: 0.175, note: "scores 16"}
- {seat: 1, move: "9@e5", ms: 0.334}
- {seat: 0, move: "7@a3", ms: 0.159, note: "scores 13"}
- {seat: 1, move: "1@c8", ms: 0.361}
- {seat: 0, move: "5@f6", ms: 0.158, note: "scores 10"}
- {seat: 1, move: "3@f5", ms: 0.382}
- {seat: 0, move: "1@f7", ms: 0.172, note: "nothing scores"}
- {seat: 1, move: "9@h6", ms: 0.347}
- {seat: 0, move: "6@b6", ms: 0.196, note: "scores 28"}
- {seat: 1, move: "5@d7", ms: 0.319}
- {seat: 0, move: "2@e7", ms: 0.168, note: "scores 8"}
- {seat: 1, move: "3@g7", ms: 0.31}
- {seat: 0, move: "8@h5", ms: 0.157, note: "scores 23"}
- {seat: 1, move: "6@a8", ms: 0.423}
- {seat: 0, move: "7@d4", ms: 0.145, note: "scores 21"}
- {seat: 1, move: "4@e8", ms: 0.274}
- {seat: 0, move: "9@f9", ms: 0.353, note: "scores 18"}
- {seat: 1, move: "2@i8", ms: 0.28}
- {seat: 0, move: "8@f8", ms: 0.217, note: "scores 18"}
- {seat: 1, move: "3@c9", ms: 0.273}
- {seat: 0, move: "8@b1", ms: 0.137, note: "scores 14"}
- {seat: 1, move: "9@c7", ms: 0.272}
- {seat: 0, move: "8@a7", ms: 0.141, note: "nothing scores"}
- {seat: 1, move: "3@d8", ms: 0.25}
- {seat: 0, move: "5@g4", ms: 0.134, note: "nothing scores"}
- {seat: 1, move: "2@g6", ms: 0.266}
- {seat: 0, move: "5@i9", ms: 0.814, note: "nothing scores"}
- {seat: 1, move: "7@b8", ms: 0.498}
- {seat: 0, move: "9@g8", ms: 0.22, note: "nothing scores"}
- {seat: 1, move: "6@e9", ms: 0.292}
result: {ranks: [1, 2], scores: [302, 123], reason: "finished"}
