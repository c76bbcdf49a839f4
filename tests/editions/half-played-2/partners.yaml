format: "referee-log/1"
game: "dendoku"
rules: 1
options: {rack_size: 1, penalty: 20, diagonals: true, line_score: "sum", team_size: 2}
seed: "5"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
players:
- {name: "picker", hash: "6dac013f292b9a073efd411130a0e62b303f31d65abb72ab4fe9fafa4451d5c8"}
- {name: "greedy", hash: "8e746b58b77bdfd8ba799dfacccd84343dc37299ded53e7cc02c0aebdd5649a6"}
- {name: "picker", hash: "6dac013f292b9a073efd411130a0e62b303f31d65abb72ab4fe9fafa4451d5c8"}
- {name: "greedy", hash: "8e746b58b77bdfd8ba799dfacccd84343dc37299ded53e7cc02c0aebdd5649a6"}
deal: {first: 3, bag: [3, 9, 4, 9, 7, 1, 4, 3, 8, 6, 1, 7, 7, 9, 1, 4, 2, 4, 5, 1, 3, 8, 9, 4, 9, 4, 7, 7, 3, 6, 8, 5, 5, 6, 4, 1, 3, 7, 5, 3, 8, 3, 2, 2, 6, 3, 9, 8, 9, 7, 4, 6, 2, 6, 5, 8, 2, 6, 8, 2, 1, 5, 6, 2, 1, 8, 4, 2, 8, 1, 6, 9, 2, 3, 7, 1, 9, 7, 5, 5, 5]}
turns:
- {seat: 3, move: "3@a1", ms: 0.13, note: "nothing scores"}
- {seat: 0, move: "9@b1", ms: 0.902, stats: {moves: 80}}
- {seat: 1, move: "4@c1", ms: 0.221, note: "scores 16"}
- {seat: 2, move: "9@d2", ms: 0.466, stats: {moves: 60}}
- {seat: 3, move: "7@d1", ms: 0.15, note: "nothing scores"}
- {seat: 0, move: "1@e1", ms: 0.51, stats: {moves: 76}}
- {seat: 1, move: "4@d3", ms: 0.177, note: "scores 20"}
- {seat: 2, move: "3@e2", ms: 0.439, stats: {moves: 58}}
- {seat: 3, move: "8@f1", ms: 0.408, note: "scores 31"}
- {seat: 0, move: "6@g1", ms: 0.473, stats: {moves: 72}}
- {seat: 1, move: "1@a2", ms: 0.215, note: "nothing scores"}
- {seat: 2, move: "7@b2", ms: 0.541, stats: {moves: 59}}
- {seat: 3, move: "7@g3", ms: 0.191, note: "nothing scores"}
- {seat: 0, move: "9@h3", ms: 0.395, stats: {moves: 44}}
- {seat: 1, move: "1@i3", ms: 0.17, note: "scores 17"}
- {seat: 2, move: "4@g2", ms: 0.425, stats: {moves: 45}}
- {seat: 3, move: "2@a3", ms: 0.167, note: "scores 19"}
- {seat: 0, move: "4@a4", ms: 0.401, stats: {moves: 36}}
- {seat: 1, move: "5@b3", ms: 0.155, note: "scores 21"}
- {seat: 2, move: "1@b4", ms: 0.489, stats: {moves: 36}}
- {seat: 3, move: "3@c4", ms: 0.231, note: "scores 8"}
- {seat: 0, move: "8@c2", ms: 0.447, stats: {moves: 49}}
- {seat: 1, move: "9@e4", ms: 0.919, note: "nothing scores"}
- {seat: 2, move: "4@e5", ms: 0.425, stats: {moves: 23}}
- {seat: 3, move: "9@a5", ms: 0.795, note: "nothing scores"}
- {seat: 0, move: "4@h6", ms: 0.381, stats: {moves: 14}}
- {seat: 1, move: "7@a6", ms: 0.696, note: "scores 20"}
- {seat: 2, move: "7@f4", ms: 0.377, stats: {moves: 21}}
- {seat: 3, move: "3@d6", ms: 0.427, note: "scores 14"}
- {seat: 0, move: "6@f2", ms: 0.606, stats: {moves: 42}}
- {seat: 1, move: "8@d4", ms: 0.179, note: "scores 24"}
- {seat: 2, move: "5@h1", ms: 0.489, stats: {moves: 42}}
- {seat: 3, move: "5@e6", ms: 0.259, note: "scores 18"}
- {seat: 0, move: "6@c3", ms: 0.497, stats: {moves: 32}}
- {seat: 1, move: "4@b7", ms: 0.162, note: "nothing scores"}
- {seat: 2, move: "1@d5", ms: 0.787, stats: {moves: 21}}
- {seat: 3, move: "3@g5", ms: 0.308, note: "nothing scores"}
- {seat: 0, move: "7@h5", ms: 0.439, stats: {moves: 14}}
- {seat: 1, move: "5@i5", ms: 0.232, note: "scores 15"}
- {seat: 2, move: "3@f7", ms: 0.478, stats: {moves: 11}}
- {seat: 3, move: "8@b5", ms: 0.247, note: "scores 18"}
- {seat: 0, move: "3@b8", ms: 0.335, stats: {moves: 6}}
- {seat: 1, move: "2@h2", ms: 0.173, note: "scores 25"}
- {seat: 2, move: "2@g4", ms: 0.388, stats: {moves: 27}}
- {seat: 3, move: "6@h4", ms: 0.146, note: "scores 17"}
- {seat: 0, move: "3@h9", ms: 0.343, stats: {moves: 2}}
- {seat: 1, move: "9@i6", ms: 0.121, note: "scores 18"}
- {seat: 2, move: "8@g6", ms: 0.526, stats: {moves: 15}}
- {seat: 3, move: "9@c7", ms: 0.182, note: "nothing scores"}
- {seat: 0, move: "7@e7", ms: 0.339, stats: {moves: 8}}
- {seat: 1, move: "4@f8", ms: 0.237, note: "nothing scores"}
- {seat: 2, move: "6@b6", ms: 0.418, stats: {moves: 13}}
- {seat: 3, move: "2@c6", ms: 0.405, note: "scores 29"}
- {seat: 0, move: "6@a7", ms: 0.87, stats: {moves: 11}}
- {seat: 1, move: "5@a9", ms: 0.137, note: "scores 17"}
- {seat: 2, move: "8@h7", ms: 0.379, stats: {moves: 8}}
- {seat: 3, move: "2@d7", ms: 0.211, note: "scores 12"}
- {seat: 0, move: "6@d8", ms: 0.642, stats: {moves: 6}}
- {seat: 1, move: "8@a8", ms: 0.482, note: "scores 19"}
- {seat: 2, move: "2@f5", ms: 0.481, stats: {moves: 4}}
- {seat: 3, move: "1@c8", ms: 0.152, note: "scores 12"}
- {seat: 0, move: "5@g7", ms: 0.354, stats: {moves: 2}}
- {seat: 1, move: "6@i9", ms: 0.102, note: "nothing scores"}
- {seat: 2, move: "2@i8", ms: 0.321, stats: {moves: 2}}
- {seat: 3, move: "1@g9", ms: 0.152, note: "scores 10"}
- {seat: 0, move: "8@e9", ms: 0.287, stats: {moves: 1}}
- {seat: 2, move: "2@b9", ms: 0.836, stats: {moves: 1}}
result: {ranks: [2, 1, 2, 1], scores: [154, 360, 154, 360], reason: "finished"}
