format: "referee-log/1"
game: "dendoku"
rules: 1
options: {rack_size: 2, penalty: 20, diagonals: true, line_score: "sum"}
seed: "4b28d266cbd21fa1e42c376064238e58"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
set: 2
players:
- {name: "greedy", hash: "8e746b58b77bdfd8ba799dfacccd84343dc37299ded53e7cc02c0aebdd5649a6"}
- {name: "folder", hash: "3952838b410b627e7a48549ef85e3ad6a0d19b4d072332561596923232cf884d"}
deal: {first: 0, bag: [6, 5, 9, 6, 2, 7, 1, 5, 4, 3, 7, 7, 1, 6, 4, 6, 3, 4, 2, 1, 4, 9, 8, 8, 7, 5, 2, 3, 9, 6, 9, 2, 3, 2, 9, 3, 7, 3, 8, 1, 3, 5, 2, 5, 7, 8, 6, 2, 8, 7, 6, 7, 2, 8, 9, 1, 4, 3, 4, 1, 5, 5, 7, 6, 4, 1, 3, 8, 5, 9, 6, 8, 8, 5, 1, 4, 9, 4, 9, 1, 2]}
turns:
- {seat: 0, move: "5@a1", ms: 0.449, note: "nothing scores"}
- {seat: 1, move: "6@e1", ms: 0.699}
- {seat: 0, move: "2@b1", ms: 0.217, note: "nothing scores"}
- {seat: 1, move: "7@g1", ms: 0.606}
- {seat: 0, move: "1@c1", ms: 0.247, note: "scores 8"}
- {seat: 1, move: "5@g2", ms: 1.717}
- {seat: 0, move: "6@g3", ms: 0.209, note: "scores 18"}
- {seat: 1, move: "3@i1", ms: 0.614}
- {seat: 0, move: "4@h1", ms: 0.242, note: "scores 14"}
- {seat: 1, move: "7@d2", ms: 0.555}
- {seat: 0, move: "1@h2", ms: 0.198, note: "scores 10"}
- {seat: 1, move: "6@a4", ms: 0.586}
- {seat: 0, move: "4@a2", ms: 0.22, note: "nothing scores"}
- {seat: 1, move: "6@f5", ms: 0.52}
- {seat: 0, move: "7@a3", ms: 0.25, note: "scores 16"}
- {seat: 1, move: "4@b4", ms: 0.507}
- {seat: 0, move: "3@c4", ms: 0.202, note: "scores 13"}
- {seat: 1, move: "1@d4", ms: 0.933}
- {seat: 0, move: "2@i3", ms: 0.187, note: "scores 10"}
- {seat: 1, move: "9@c2", ms: 0.462}
- {seat: 0, move: "8@b2", ms: 0.279, note: "scores 37"}
- {seat: 1, move: "8@e3", ms: 0.551}
- {seat: 0, move: "4@d3", ms: 0.192, note: "nothing scores"}
- {seat: 1, move: "5@h4", ms: 0.445}
- {seat: 0, move: "2@e2", ms: 0.182, note: "scores 16"}
- {seat: 1, move: "3@d5", ms: 0.433}
- {seat: 0, move: "9@h3", ms: 0.895, note: "scores 31"}
- {seat: 1, move: "6@c7", ms: 0.402}
- {seat: 0, move: "9@d1", ms: 0.152, note: "scores 20"}
- {seat: 1, move: "2@c5", ms: 1.056}
- {seat: 0, move: "3@f3", ms: 0.182, note: "scores 29"}
- {seat: 1, move: "2@f6", ms: 0.421}
- {seat: 0, move: "9@e5", ms: 0.176, note: "scores 30"}
- {seat: 1, move: "3@b7", ms: 0.329}
- {seat: 0, move: "7@f4", ms: 0.155, note: "scores 15"}
- {seat: 1, move: "3@g8", ms: 0.344}
- {seat: 0, move: "8@d6", ms: 0.258, note: "scores 36"}
- {seat: 1, move: "1@i5", ms: 0.382}
- {seat: 0, move: "7@c6", ms: 0.195, note: "scores 12"}
- {seat: 1, move: "5@d7", ms: 0.429}
- {seat: 0, move: "2@a7", ms: 0.234, note: "scores 11"}
- {seat: 1, move: "5@b8", ms: 0.337}
- {seat: 0, move: "7@b9", ms: 0.183, note: "scores 15"}
- {seat: 1, move: "8@g5", ms: 0.354}
- {seat: 0, move: "3@h6", ms: 0.158, note: "nothing scores"}
- {seat: 1, move: "2@d9", ms: 0.317}
- {seat: 0, move: "8@a9", ms: 0.224, note: "scores 19"}
- {seat: 1, move: "7@i7", ms: 0.308}
- {seat: 0, move: "6@d8", ms: 0.63, note: "scores 13"}
- {seat: 1, move: "9@i4", ms: 0.304}
- {seat: 0, move: "2@g4", ms: 0.277, note: "scores 16"}
- {seat: 1, move: "8@h7", ms: 0.715}
- {seat: 0, move: "9@g7", ms: 0.151, note: "scores 24"}
- {seat: 1, move: "1@f7", ms: 0.331}
- {seat: 0, move: "4@c9", ms: 0.424, note: "scores 30"}
- {seat: 1, move: "3@e9", ms: 0.317}
- {seat: 0, move: "6@i6", ms: 0.268, note: "scores 16"}
- {seat: 1, move: "1@g9", ms: 0.432}
- {seat: 0, move: "4@g6", ms: 0.215, note: "scores 27"}
- {seat: 1, move: "7@e8", ms: 0.272}
- {seat: 0, move: "7@h5", ms: 0.174, note: "scores 66"}
- {seat: 1, move: "5@e6", ms: 0.24}
- {seat: 0, move: "4@e7", ms: 0.192, note: "scores 24"}
- {seat: 1, move: "6@h9", ms: 0.283}
- {seat: 0, move: "5@i9", ms: 0.236, note: "scores 12"}
- {seat: 1, move: "8@f8", ms: 0.424}
- {seat: 1, move: "9@a6", ms: 0.328}
- {seat: 1, move: "1@a8", ms: 0.203}
result: {ranks: [1, 2], scores: [548, 30], reason: "finished"}
