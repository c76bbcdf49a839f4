format: "referee-log/1"
game: "dendoku"
rules: 1
options: {rack_size: 2, penalty: 20, diagonals: true, line_score: "sum"}
seed: "b162da69f7c97d4b63feb3c9227917cf"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
stage: "tables"
round: 1
match: 1
set: 1
players:
- {name: "first", hash: "8d784da66af5078401d4f30f5aa5c5994fc8870fcc410ee046e0b97df3d75599"}
- {name: "greedy", hash: "8e746b58b77bdfd8ba799dfacccd84343dc37299ded53e7cc02c0aebdd5649a6"}
- {name: "cautious", hash: "bbba5ff86f20b9fe1812c0f83c2dd245a5ddc04ae4087a3841115202cb72a105"}
- {name: "zipped", hash: "89375874edee6c9c7a2930a0739e7ae2487b67860e8a4109913456a336312839"}
deal: {first: 1, bag: [3, 4, 2, 9, 2, 7, 7, 7, 6, 6, 5, 2, 9, 3, 4, 4, 2, 1, 8, 7, 9, 5, 7, 4, 6, 4, 1, 1, 5, 3, 3, 6, 1, 8, 2, 5, 6, 8, 1, 5, 6, 1, 9, 9, 2, 8, 6, 3, 4, 3, 2, 3, 8, 7, 9, 6, 5, 5, 8, 2, 7, 4, 5, 8, 4, 9, 9, 8, 7, 7, 1, 9, 1, 3, 5, 4, 1, 2, 3, 6, 8]}
turns:
- {seat: 1, move: "3@a1", ms: 0.237, note: "nothing scores"}
- {seat: 2, move: "2@i6", ms: 1.534, note: "scores 0, leaves at most 0"}
- {seat: 3, move: "2@a2", ms: 0.685}
- {seat: 0, move: "7@b1", ms: 0.819}
- {seat: 1, move: "6@c1", ms: 0.387, note: "scores 16"}
- {seat: 2, move: "9@a3", ms: 1.404, note: "scores 14, leaves at most 23"}
- {seat: 3, move: "5@c2", ms: 0.859}
- {seat: 0, move: "2@d1", ms: 0.539}
- {seat: 1, move: "4@b2", ms: 0.426, note: "scores 30"}
- {seat: 2, move: "3@i7", ms: 1.397, note: "scores 0, leaves at most 34"}
- {seat: 3, move: "4@f3", ms: 0.72}
- {seat: 0, move: "4@g1", ms: 0.558}
- {seat: 1, move: "9@e2", ms: 0.504, note: "scores 15"}
- {seat: 2, move: "1@c3", ms: 1.394, note: "scores 20, leaves at most 37"}
- {seat: 3, move: "7@g3", ms: 0.869}
- {seat: 0, move: "7@d2", ms: 0.465}
- {seat: 1, move: "2@h3", ms: 0.343, note: "nothing scores"}
- {seat: 2, move: "6@f2", ms: 1.411, note: "scores 22, leaves at most 37"}
- {seat: 3, move: "7@c5", ms: 0.55}
- {seat: 0, move: "4@a4", ms: 0.412}
- {seat: 1, move: "6@i3", ms: 0.248, note: "scores 15"}
- {seat: 2, move: "5@f1", ms: 1.016, note: "scores 15, leaves at most 39"}
- {seat: 3, move: "1@d4", ms: 0.528}
- {seat: 0, move: "1@e1", ms: 0.438}
- {seat: 1, move: "5@b4", ms: 0.246, note: "nothing scores"}
- {seat: 2, move: "3@d3", ms: 1.052, note: "scores 29, leaves at most 37"}
- {seat: 3, move: "3@b5", ms: 0.562}
- {seat: 0, move: "6@e4", ms: 0.465}
- {seat: 1, move: "9@c4", ms: 0.327, note: "scores 18"}
- {seat: 2, move: "8@c6", ms: 1.394, note: "scores 39, leaves at most 37"}
- {seat: 3, move: "2@g7", ms: 0.469}
- {seat: 0, move: "5@d5", ms: 0.449}
- {seat: 1, move: "6@a6", ms: 0.205, note: "scores 18"}
- {seat: 2, move: "8@b3", ms: 1.115, note: "scores 37, leaves at most 24"}
- {seat: 3, move: "1@b6", ms: 0.459}
- {seat: 0, move: "5@g6", ms: 0.442}
- {seat: 1, move: "1@g2", ms: 0.177, note: "scores 12"}
- {seat: 2, move: "4@h6", ms: 0.742, note: "scores 11, leaves at most 18"}
- {seat: 3, move: "8@i4", ms: 0.495}
- {seat: 0, move: "7@f4", ms: 0.69}
- {seat: 1, move: "6@h5", ms: 0.225, note: "scores 19"}
- {seat: 2, move: "8@h7", ms: 0.773, note: "scores 13, leaves at most 19"}
- {seat: 3, move: "6@g9", ms: 0.548}
- {seat: 0, move: "3@h2", ms: 0.387}
- {seat: 1, move: "2@e5", ms: 0.171, note: "nothing scores"}
- {seat: 2, move: "1@i5", ms: 0.734, note: "scores 11, leaves at most 33"}
- {seat: 3, move: "9@i1", ms: 0.763}
- {seat: 0, move: "3@g4", ms: 0.4}
- {seat: 1, move: "8@f5", ms: 0.205, note: "scores 15"}
- {seat: 2, move: "3@f6", ms: 0.694, note: "scores 24, leaves at most 33"}
- {seat: 3, move: "9@d6", ms: 0.57}
- {seat: 0, move: "6@b7", ms: 0.394}
- {seat: 1, move: "5@h8", ms: 0.183, note: "scores 14"}
- {seat: 2, move: "7@h9", ms: 0.456, note: "scores 20, leaves at most 33"}
- {seat: 3, move: "8@d8", ms: 0.321}
- {seat: 0, move: "2@b8", ms: 0.633}
- {seat: 1, move: "4@i9", ms: 0.177, note: "scores 28"}
- {seat: 2, move: "5@e7", ms: 0.406, note: "scores 0, leaves at most 33"}
- {seat: 3, move: "5@a9", ms: 0.626}
- {seat: 0, move: "9@g5", ms: 0.82}
- {seat: 1, move: "4@c7", ms: 0.161, note: "scores 11"}
- {seat: 2, move: "9@b9", ms: 0.689, note: "scores 17, leaves at most 17"}
- {seat: 3, move: "9@f7", ms: 0.329}
- {seat: 1, move: "7@a7", ms: 0.135, note: "scores 17"}
- {seat: 2, move: "7@e8", ms: 0.377, note: "scores 0, leaves at most 29"}
- {seat: 3, move: "2@f9", ms: 0.253}
- {seat: 2, move: "1@f8", ms: 0.296, note: "scores 28, leaves at most 29"}
- {seat: 3, move: "3@c9", ms: 0.283}
result: {ranks: [4, 2, 1, 3], scores: [39, 188, 260, 65], reason: "finished"}
