format: "referee-log/1"
game: "dendoku"
rules: 1
options: {rack_size: 2, penalty: 20, diagonals: true, line_score: "sum"}
seed: "36e3caf36df9418b98e84b6ea9a1011b"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
set: 1
players:
- {name: "folder", hash: "3952838b410b627e7a48549ef85e3ad6a0d19b4d072332561596923232cf884d"}
- {name: "greedy", hash: "8e746b58b77bdfd8ba799dfacccd84343dc37299ded53e7cc02c0aebdd5649a6"}
deal: {first: 0, bag: [1, 8, 5, 7, 1, 6, 9, 8, 5, 1, 6, 3, 7, 4, 1, 9, 5, 1, 4, 2, 4, 8, 5, 2, 1, 2, 2, 9, 4, 3, 3, 6, 2, 4, 7, 9, 7, 1, 5, 3, 1, 9, 6, 5, 9, 3, 8, 6, 7, 4, 8, 2, 8, 3, 8, 3, 8, 2, 5, 2, 5, 7, 9, 6, 3, 9, 7, 6, 3, 1, 6, 4, 9, 2, 4, 6, 8, 7, 7, 5, 4]}
turns:
- {seat: 0, move: "1@d1", ms: 0.643}
- {seat: 1, move: "5@a1", ms: 0.316, note: "nothing scores"}
- {seat: 0, move: "1@g2", ms: 0.638}
- {seat: 1, move: "6@b1", ms: 0.31, note: "nothing scores"}
- {seat: 0, move: "8@g1", ms: 0.719}
- {seat: 1, move: "7@c1", ms: 0.542, note: "scores 18"}
- {seat: 0, move: "5@h2", ms: 0.691}
- {seat: 1, move: "1@a3", ms: 0.26, note: "nothing scores"}
- {seat: 0, move: "6@i2", ms: 0.642}
- {seat: 1, move: "3@i3", ms: 0.305, note: "scores 16"}
- {seat: 0, move: "7@d3", ms: 0.599}
- {seat: 1, move: "8@b2", ms: 0.231, note: "scores 16"}
- {seat: 0, move: "1@f4", ms: 0.615}
- {seat: 1, move: "9@b3", ms: 0.235, note: "scores 23"}
- {seat: 0, move: "5@c4", ms: 0.44}
- {seat: 1, move: "4@c3", ms: 0.541, note: "scores 31"}
- {seat: 0, move: "4@i1", ms: 0.474}
- {seat: 1, move: "2@g3", ms: 0.217, note: "scores 22"}
- {seat: 0, move: "4@a4", ms: 0.644}
- {seat: 1, move: "1@b5", ms: 0.253, note: "nothing scores"}
- {seat: 0, move: "5@e5", ms: 0.445}
- {seat: 1, move: "8@a6", ms: 0.203, note: "scores 14"}
- {seat: 0, move: "1@e7", ms: 0.404}
- {seat: 1, move: "2@a5", ms: 0.16, note: "scores 14"}
- {seat: 0, move: "2@d2", ms: 0.459}
- {seat: 1, move: "9@h1", ms: 0.232, note: "scores 21"}
- {seat: 0, move: "4@f5", ms: 0.535}
- {seat: 1, move: "3@c2", ms: 0.331, note: "scores 14"}
- {seat: 0, move: "3@d4", ms: 0.482}
- {seat: 1, move: "6@f6", ms: 0.921, note: "scores 25"}
- {seat: 0, move: "2@e6", ms: 0.405}
- {seat: 1, move: "2@h4", ms: 0.164, note: "nothing scores"}
- {seat: 0, move: "7@i4", ms: 0.57}
- {seat: 1, move: "9@d6", ms: 0.239, note: "scores 32"}
- {seat: 0, move: "7@f7", ms: 0.402}
- {seat: 1, move: "4@d7", ms: 0.279, note: "scores 12"}
- {seat: 0, move: "5@b7", ms: 0.329}
- {seat: 1, move: "1@h6", ms: 0.128, note: "nothing scores"}
- {seat: 0, move: "1@i9", ms: 0.273}
- {seat: 1, move: "9@g4", ms: 0.143, note: "scores 18"}
- {seat: 0, move: "6@h5", ms: 0.293}
- {seat: 1, move: "5@i6", ms: 0.142, note: "scores 20"}
- {seat: 0, move: "9@a7", ms: 0.268}
- {seat: 1, move: "3@g6", ms: 0.112, note: "scores 25"}
- {seat: 0, move: "8@d5", ms: 0.79}
- {seat: 1, move: "6@c7", ms: 0.143, note: "scores 20"}
- {seat: 0, move: "7@g8", ms: 0.395}
- {seat: 1, move: "3@e1", ms: 0.139, note: "nothing scores"}
- {seat: 0, move: "8@i7", ms: 0.313}
- {seat: 1, move: "2@i8", ms: 0.149, note: "scores 11"}
- {seat: 0, move: "8@e8", ms: 0.255}
- {seat: 1, move: "3@f9", ms: 0.129, note: "scores 15"}
- {seat: 0, move: "9@f2", ms: 0.392}
- {seat: 1, move: "4@e2", ms: 0.196, note: "scores 15"}
- {seat: 0, move: "8@c9", ms: 0.247}
- {seat: 1, move: "3@b8", ms: 0.126, note: "scores 20"}
- {seat: 0, move: "5@d9", ms: 0.262}
- {seat: 1, move: "2@b9", ms: 0.166, note: "scores 10"}
- {seat: 0, move: "8@f3", ms: 0.252}
- {seat: 1, move: "7@a9", ms: 0.314, note: "scores 33"}
- {seat: 0, move: "9@e9", ms: 0.293}
- {seat: 1, move: "6@e3", ms: 0.236, note: "scores 34"}
- {seat: 0, move: "3@h7", ms: 0.268}
- {seat: 1, move: "9@c5", ms: 0.157, note: "scores 12"}
- {seat: 0, move: "7@b6", ms: 0.252}
- {seat: 1, move: "6@d8", ms: 0.127, note: "scores 15"}
- {seat: 1, move: "1@c8", ms: 0.407, note: "scores 15"}
- {seat: 1, move: "6@g9", ms: 0.081, note: "nothing scores"}
- {seat: 1, move: "4@h8", ms: 0.073, note: "scores 31"}
result: {ranks: [2, 1], scores: [109, 512], reason: "finished"}
