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
- {name: "greedy", hash: "8e746b58b77bdfd8ba799dfacccd84343dc37299ded53e7cc02c0aebdd5649a6"}
- {name: "cautious", hash: "bbba5ff86f20b9fe1812c0f83c2dd245a5ddc04ae4087a3841115202cb72a105"}
- {name: "zipped", hash: "89375874edee6c9c7a2930a0739e7ae2487b67860e8a4109913456a336312839"}
- {name: "first", hash: "8d784da66af5078401d4f30f5aa5c5994fc8870fcc410ee046e0b97df3d75599"}
deal: {first: 1, bag: [3, 4, 2, 9, 2, 7, 7, 7, 6, 6, 5, 2, 9, 3, 4, 4, 2, 1, 8, 7, 9, 5, 7, 4, 6, 4, 1, 1, 5, 3, 3, 6, 1, 8, 2, 5, 6, 8, 1, 5, 6, 1, 9, 9, 2, 8, 6, 3, 4, 3, 2, 3, 8, 7, 9, 6, 5, 5, 8, 2, 7, 4, 5, 8, 4, 9, 9, 8, 7, 7, 1, 9, 1, 3, 5, 4, 1, 2, 3, 6, 8]}
turns:
- {seat: 1, move: "3@a3", ms: 1.028, note: "scores 0, leaves at most 0"}
- {seat: 2, move: "2@h1", ms: 0.49}
- {seat: 3, move: "2@a2", ms: 0.61}
- {seat: 0, move: "7@a1", ms: 0.374, note: "scores 12"}
- {seat: 1, move: "6@f3", ms: 0.964, note: "scores 0, leaves at most 0"}
- {seat: 2, move: "6@h2", ms: 0.523}
- {seat: 3, move: "5@b1", ms: 0.776}
- {seat: 0, move: "7@h3", ms: 0.232, note: "scores 15"}
- {seat: 1, move: "9@c1", ms: 1.042, note: "scores 21, leaves at most 20"}
- {seat: 2, move: "3@f2", ms: 0.511}
- {seat: 3, move: "4@d1", ms: 0.451}
- {seat: 0, move: "4@b2", ms: 0.213, note: "scores 16"}
- {seat: 1, move: "2@d3", ms: 0.874, note: "scores 0, leaves at most 19"}
- {seat: 2, move: "1@g2", ms: 0.595}
- {seat: 3, move: "7@d2", ms: 0.467}
- {seat: 0, move: "2@b4", ms: 0.214, note: "nothing scores"}
- {seat: 1, move: "9@e2", ms: 0.979, note: "scores 38, leaves at most 36"}
- {seat: 2, move: "5@e4", ms: 0.451}
- {seat: 3, move: "7@c4", ms: 0.449}
- {seat: 0, move: "4@a4", ms: 0.664, note: "scores 13"}
- {seat: 1, move: "4@g7", ms: 0.803, note: "scores 0, leaves at most 36"}
- {seat: 2, move: "4@h6", ms: 0.405}
- {seat: 3, move: "1@e1", ms: 0.562}
- {seat: 0, move: "1@c3", ms: 0.563, note: "scores 12"}
- {seat: 1, move: "5@i2", ms: 0.774, note: "scores 12, leaves at most 49"}
- {seat: 2, move: "3@c5", ms: 0.496}
- {seat: 3, move: "3@g1", ms: 0.405}
- {seat: 0, move: "6@c6", ms: 0.212, note: "scores 16"}
- {seat: 1, move: "1@b5", ms: 0.832, note: "scores 11, leaves at most 49"}
- {seat: 2, move: "8@d4", ms: 0.427}
- {seat: 3, move: "2@e5", ms: 0.442}
- {seat: 0, move: "7@f6", ms: 0.192, note: "scores 17"}
- {seat: 1, move: "6@b8", ms: 0.682, note: "scores 0, leaves at most 49"}
- {seat: 2, move: "8@a5", ms: 0.394}
- {seat: 3, move: "1@f4", ms: 0.371}
- {seat: 0, move: "5@a6", ms: 0.211, note: "scores 30"}
- {seat: 1, move: "6@e7", ms: 0.474, note: "scores 0, leaves at most 49"}
- {seat: 2, move: "1@h8", ms: 0.353}
- {seat: 3, move: "8@f1", ms: 0.402}
- {seat: 0, move: "9@b6", ms: 0.206, note: "scores 32"}
- {seat: 1, move: "6@i9", ms: 0.586, note: "scores 11, leaves at most 32"}
- {seat: 2, move: "8@c7", ms: 0.374}
- {seat: 3, move: "6@g4", ms: 0.333}
- {seat: 0, move: "3@e6", ms: 0.233, note: "scores 10"}
- {seat: 1, move: "4@f5", ms: 0.413, note: "scores 12, leaves at most 29"}
- {seat: 2, move: "3@i8", ms: 0.362}
- {seat: 3, move: "2@g6", ms: 0.542}
- {seat: 0, move: "5@g5", ms: 0.17, note: "scores 13"}
- {seat: 1, move: "8@b3", ms: 0.398, note: "scores 29, leaves at most 23"}
- {seat: 2, move: "7@g9", ms: 0.776}
- {seat: 3, move: "9@g3", ms: 0.364}
- {seat: 0, move: "6@d5", ms: 0.181, note: "scores 12"}
- {seat: 1, move: "2@i7", ms: 0.41, note: "scores 21, leaves at most 33"}
- {seat: 2, move: "5@d9", ms: 0.324}
- {seat: 3, move: "8@i6", ms: 0.247}
- {seat: 0, move: "2@c8", ms: 0.216, note: "nothing scores"}
- {seat: 1, move: "5@h7", ms: 0.331, note: "scores 11, leaves at most 37"}
- {seat: 2, move: "9@i5", ms: 0.314}
- {seat: 3, move: "9@a7", ms: 0.247}
- {seat: 0, move: "8@h9", ms: 0.123, note: "scores 35"}
- {seat: 1, move: "4@c9", ms: 0.259, note: "scores 33, leaves at most 33"}
- {seat: 2, move: "9@d8", ms: 0.806}
- {seat: 0, move: "3@b7", ms: 0.118, note: "scores 20"}
- {seat: 1, move: "7@e8", ms: 0.212, note: "scores 0, leaves at most 33"}
- {seat: 2, move: "4@i3", ms: 0.295}
- {seat: 0, move: "1@d7", ms: 0.1, note: "scores 15"}
- {seat: 2, move: "1@a9", ms: 0.166}
- {seat: 0, move: "3@h4", ms: 0.088, note: "nothing scores"}
result: {ranks: [1, 2, 4, 3], scores: [228, 159, 20, 63], reason: "finished"}
