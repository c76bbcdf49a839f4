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
- {name: "cautious", hash: "bbba5ff86f20b9fe1812c0f83c2dd245a5ddc04ae4087a3841115202cb72a105"}
- {name: "zipped", hash: "89375874edee6c9c7a2930a0739e7ae2487b67860e8a4109913456a336312839"}
- {name: "first", hash: "8d784da66af5078401d4f30f5aa5c5994fc8870fcc410ee046e0b97df3d75599"}
- {name: "greedy", hash: "8e746b58b77bdfd8ba799dfacccd84343dc37299ded53e7cc02c0aebdd5649a6"}
deal: {first: 1, bag: [3, 4, 2, 9, 2, 7, 7, 7, 6, 6, 5, 2, 9, 3, 4, 4, 2, 1, 8, 7, 9, 5, 7, 4, 6, 4, 1, 1, 5, 3, 3, 6, 1, 8, 2, 5, 6, 8, 1, 5, 6, 1, 9, 9, 2, 8, 6, 3, 4, 3, 2, 3, 8, 7, 9, 6, 5, 5, 8, 2, 7, 4, 5, 8, 4, 9, 9, 8, 7, 7, 1, 9, 1, 3, 5, 4, 1, 2, 3, 6, 8]}
turns:
- {seat: 1, move: "3@h1", ms: 0.498}
- {seat: 2, move: "2@a1", ms: 0.498}
- {seat: 3, move: "2@d2", ms: 0.159, note: "nothing scores"}
- {seat: 0, move: "7@b9", ms: 0.788, note: "scores 0, leaves at most 0"}
- {seat: 1, move: "4@a2", ms: 0.55}
- {seat: 2, move: "6@b1", ms: 0.553}
- {seat: 3, move: "7@c1", ms: 0.202, note: "scores 15"}
- {seat: 0, move: "7@d5", ms: 0.727, note: "scores 0, leaves at most 15"}
- {seat: 1, move: "6@f3", ms: 0.658}
- {seat: 2, move: "3@b2", ms: 0.491}
- {seat: 3, move: "5@a3", ms: 0.168, note: "scores 26"}
- {seat: 0, move: "4@g8", ms: 0.834, note: "scores 0, leaves at most 18"}
- {seat: 1, move: "2@g4", ms: 0.543}
- {seat: 2, move: "1@d1", ms: 0.557}
- {seat: 3, move: "8@b3", ms: 0.185, note: "scores 17"}
- {seat: 0, move: "7@e2", ms: 0.644, note: "scores 14, leaves at most 36"}
- {seat: 1, move: "9@h2", ms: 0.413}
- {seat: 2, move: "5@e1", ms: 0.424}
- {seat: 3, move: "7@h3", ms: 0.132, note: "scores 19"}
- {seat: 0, move: "4@e3", ms: 0.689, note: "scores 16, leaves at most 36"}
- {seat: 1, move: "6@i4", ms: 0.41}
- {seat: 2, move: "4@i1", ms: 0.406}
- {seat: 3, move: "1@c3", ms: 0.148, note: "scores 20"}
- {seat: 0, move: "1@h4", ms: 0.667, note: "scores 9, leaves at most 31"}
- {seat: 1, move: "5@c5", ms: 0.524}
- {seat: 2, move: "3@d3", ms: 0.414}
- {seat: 3, move: "3@a4", ms: 0.129, note: "nothing scores"}
- {seat: 0, move: "2@e5", ms: 0.578, note: "scores 0, leaves at most 34"}
- {seat: 1, move: "1@e6", ms: 0.401}
- {seat: 2, move: "8@f1", ms: 0.379}
- {seat: 3, move: "4@f5", ms: 0.149, note: "scores 13"}
- {seat: 0, move: "6@e9", ms: 0.546, note: "scores 0, leaves at most 12"}
- {seat: 1, move: "6@g7", ms: 0.371}
- {seat: 2, move: "8@g2", ms: 0.455}
- {seat: 3, move: "1@i2", ms: 0.143, note: "scores 18"}
- {seat: 0, move: "5@g9", ms: 0.412, note: "scores 15, leaves at most 12"}
- {seat: 1, move: "9@c4", ms: 0.353}
- {seat: 2, move: "1@a5", ms: 0.334}
- {seat: 3, move: "2@c6", ms: 0.188, note: "scores 16"}
- {seat: 0, move: "9@f7", ms: 0.507, note: "scores 0, leaves at most 16"}
- {seat: 1, move: "2@i8", ms: 0.272}
- {seat: 2, move: "8@d4", ms: 0.32}
- {seat: 3, move: "9@d6", ms: 0.118, note: "scores 24"}
- {seat: 0, move: "5@f6", ms: 0.382, note: "scores 30, leaves at most 16"}
- {seat: 1, move: "4@d9", ms: 0.24}
- {seat: 2, move: "3@g5", ms: 0.285}
- {seat: 3, move: "2@f9", ms: 0.161, note: "scores 12"}
- {seat: 0, move: "3@e8", ms: 0.349, note: "scores 16, leaves at most 18"}
- {seat: 1, move: "8@i6", ms: 0.294}
- {seat: 2, move: "7@a6", ms: 0.231}
- {seat: 3, move: "9@i5", ms: 0.113, note: "scores 23"}
- {seat: 0, move: "6@a8", ms: 0.277, note: "scores 0, leaves at most 18"}
- {seat: 1, move: "5@d8", ms: 0.23}
- {seat: 2, move: "5@b7", ms: 0.232}
- {seat: 3, move: "8@e7", ms: 0.086, note: "scores 17"}
- {seat: 0, move: "3@i9", ms: 0.216, note: "scores 0, leaves at most 33"}
- {seat: 1, move: "7@f8", ms: 0.307}
- {seat: 2, move: "4@b4", ms: 0.234}
- {seat: 0, move: "8@h8", ms: 0.207, note: "scores 31, leaves at most 32"}
- {seat: 1, move: "4@c7", ms: 0.224}
- {seat: 2, move: "9@b8", ms: 0.208}
- {seat: 1, move: "8@c9", ms: 0.165}
- {seat: 2, move: "7@i7", ms: 0.345}
result: {ranks: [2, 4, 2, 1], scores: [91, -7, 91, 180], reason: "finished"}
