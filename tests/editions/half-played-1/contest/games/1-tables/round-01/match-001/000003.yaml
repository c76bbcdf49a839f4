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
- {name: "zipped", hash: "89375874edee6c9c7a2930a0739e7ae2487b67860e8a4109913456a336312839"}
- {name: "first", hash: "8d784da66af5078401d4f30f5aa5c5994fc8870fcc410ee046e0b97df3d75599"}
- {name: "greedy", hash: "8e746b58b77bdfd8ba799dfacccd84343dc37299ded53e7cc02c0aebdd5649a6"}
- {name: "cautious", hash: "bbba5ff86f20b9fe1812c0f83c2dd245a5ddc04ae4087a3841115202cb72a105"}
deal: {first: 1, bag: [3, 4, 2, 9, 2, 7, 7, 7, 6, 6, 5, 2, 9, 3, 4, 4, 2, 1, 8, 7, 9, 5, 7, 4, 6, 4, 1, 1, 5, 3, 3, 6, 1, 8, 2, 5, 6, 8, 1, 5, 6, 1, 9, 9, 2, 8, 6, 3, 4, 3, 2, 3, 8, 7, 9, 6, 5, 5, 8, 2, 7, 4, 5, 8, 4, 9, 9, 8, 7, 7, 1, 9, 1, 3, 5, 4, 1, 2, 3, 6, 8]}
turns:
- {seat: 1, move: "3@a1", ms: 0.642}
- {seat: 2, move: "2@b1", ms: 0.242, note: "nothing scores"}
- {seat: 3, move: "7@c1", ms: 1.352, note: "scores 12, leaves at most 0"}
- {seat: 0, move: "7@e3", ms: 0.461}
- {seat: 1, move: "4@d1", ms: 0.642}
- {seat: 2, move: "6@e1", ms: 0.234, note: "nothing scores"}
- {seat: 3, move: "5@e2", ms: 1.431, note: "scores 18, leaves at most 19"}
- {seat: 0, move: "2@g3", ms: 0.536}
- {seat: 1, move: "6@a2", ms: 0.663}
- {seat: 2, move: "9@f1", ms: 0.253, note: "scores 19"}
- {seat: 3, move: "4@a3", ms: 1.198, note: "scores 13, leaves at most 22"}
- {seat: 0, move: "4@g4", ms: 0.577}
- {seat: 1, move: "2@d2", ms: 0.579}
- {seat: 2, move: "3@d3", ms: 0.233, note: "scores 26"}
- {seat: 3, move: "8@f3", ms: 1.313, note: "scores 35, leaves at most 26"}
- {seat: 0, move: "7@h4", ms: 0.421}
- {seat: 1, move: "9@b2", ms: 0.467}
- {seat: 2, move: "1@f2", ms: 0.307, note: "scores 26"}
- {seat: 3, move: "2@i4", ms: 0.988, note: "scores 13, leaves at most 23"}
- {seat: 0, move: "4@c6", ms: 0.442}
- {seat: 1, move: "6@h3", ms: 0.505}
- {seat: 2, move: "5@c3", ms: 0.195, note: "scores 17"}
- {seat: 3, move: "1@b3", ms: 1.048, note: "scores 22, leaves at most 43"}
- {seat: 0, move: "1@a5", ms: 0.447}
- {seat: 1, move: "5@g1", ms: 0.462}
- {seat: 2, move: "3@g2", ms: 0.163, note: "scores 10"}
- {seat: 3, move: "3@h9", ms: 0.782, note: "scores 0, leaves at most 43"}
- {seat: 0, move: "6@f5", ms: 0.431}
- {seat: 1, move: "1@h1", ms: 0.455}
- {seat: 2, move: "8@c2", ms: 0.228, note: "scores 43"}
- {seat: 3, move: "7@b9", ms: 0.853, note: "scores 0, leaves at most 17"}
- {seat: 0, move: "5@i5", ms: 0.447}
- {seat: 1, move: "6@b4", ms: 0.472}
- {seat: 2, move: "8@i6", ms: 0.197, note: "scores 15"}
- {seat: 3, move: "2@a8", ms: 0.847, note: "scores 0, leaves at most 21"}
- {seat: 0, move: "5@a7", ms: 0.391}
- {seat: 1, move: "6@g6", ms: 0.419}
- {seat: 2, move: "4@h2", ms: 0.179, note: "scores 11"}
- {seat: 3, move: "9@h5", ms: 0.992, note: "scores 38, leaves at most 35"}
- {seat: 0, move: "7@g7", ms: 0.432}
- {seat: 1, move: "2@c5", ms: 0.408}
- {seat: 2, move: "8@a9", ms: 0.283, note: "scores 15"}
- {seat: 3, move: "6@c9", ms: 0.768, note: "scores 21, leaves at most 35"}
- {seat: 0, move: "3@f6", ms: 0.428}
- {seat: 1, move: "4@e5", ms: 0.367}
- {seat: 2, move: "3@b8", ms: 0.185, note: "scores 14"}
- {seat: 3, move: "1@c7", ms: 0.775, note: "scores 12, leaves at most 35"}
- {seat: 0, move: "9@a6", ms: 0.336}
- {seat: 1, move: "8@d4", ms: 0.355}
- {seat: 2, move: "7@d5", ms: 0.173, note: "scores 17"}
- {seat: 3, move: "9@i3", ms: 0.66, note: "scores 35, leaves at most 30"}
- {seat: 0, move: "3@e7", ms: 0.328}
- {seat: 1, move: "5@f4", ms: 0.395}
- {seat: 2, move: "1@d6", ms: 0.426, note: "scores 26"}
- {seat: 3, move: "8@b5", ms: 0.741, note: "scores 11, leaves at most 37"}
- {seat: 0, move: "6@d8", ms: 0.301}
- {seat: 1, move: "7@i2", ms: 0.282}
- {seat: 2, move: "5@b6", ms: 0.14, note: "scores 37"}
- {seat: 3, move: "5@h8", ms: 0.432, note: "scores 0, leaves at most 30"}
- {seat: 0, move: "8@g8", ms: 0.286}
- {seat: 1, move: "4@b7", ms: 0.375}
- {seat: 2, move: "9@c8", ms: 0.137, note: "scores 30"}
- {seat: 3, move: "9@e4", ms: 1.061, note: "scores 22, leaves at most 29"}
- {seat: 0, move: "2@h7", ms: 0.294}
- {seat: 1, move: "7@f8", ms: 0.275}
- {seat: 2, move: "4@i8", ms: 0.129, note: "scores 17"}
- {seat: 3, move: "2@e6", ms: 0.342, note: "scores 21, leaves at most 29"}
- {seat: 0, move: "9@d9", ms: 0.29}
- {seat: 1, move: "1@e8", ms: 0.264}
- {seat: 2, move: "3@c4", ms: 0.117, note: "scores 29"}
- {seat: 3, move: "1@g9", ms: 0.288, note: "scores 16, leaves at most 27"}
- {seat: 0, move: "4@f9", ms: 0.326}
- {seat: 0, move: "6@i7", ms: 0.194}
result: {ranks: [4, 3, 1, 2], scores: [-3, 61, 312, 249], reason: "finished"}
