format: "referee-log/1"
game: "dendoku"
rules: 1
options: {rack_size: 5, penalty: 20, diagonals: true, line_score: "sum"}
seed: "6f1c0e9d3b7a45c28e90d1f2a3b4c5d6"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
players:
- {name: "greedy", hash: "8e746b58b77bdfd8ba799dfacccd84343dc37299ded53e7cc02c0aebdd5649a6"}
- {name: "random", hash: "d3d69eee9a007f595b148d70cd0ef29737cb594c5835e6f193121a2f33cdfbf9"}
deal: {first: 0, bag: [1, 6, 1, 6, 1, 2, 2, 1, 2, 1, 3, 6, 3, 9, 3, 5, 9, 2, 8, 7, 4, 8, 3, 7, 8, 6, 7, 6, 9, 5, 5, 4, 2, 5, 7, 9, 7, 2, 3, 3, 1, 2, 5, 2, 7, 8, 7, 9, 8, 6, 5, 5, 9, 4, 9, 3, 1, 3, 2, 7, 8, 6, 4, 6, 5, 8, 7, 9, 4, 3, 4, 1, 8, 5, 4, 6, 4, 1, 9, 8, 4]}
turns:
- {seat: 0, move: "1@a1", ms: 0.629, note: "nothing scores"}
- {seat: 1, move: "1@c6", ms: 0.51}
- {seat: 0, move: "1@d2", ms: 0.362, note: "nothing scores"}
- {seat: 1, move: "2@d5", ms: 0.305}
- {seat: 0, move: "1@g3", ms: 0.528, note: "nothing scores"}
- {seat: 1, move: "9@c1", ms: 0.222}
- {seat: 0, move: "6@b1", ms: 0.455, note: "scores 16"}
- {seat: 1, move: "6@h4", ms: 0.185}
- {seat: 0, move: "3@d1", ms: 0.325, note: "nothing scores"}
- {seat: 1, move: "5@e9", ms: 0.16}
- {seat: 0, move: "9@d3", ms: 0.358, note: "scores 13"}
- {seat: 1, move: "2@h6", ms: 0.19}
- {seat: 0, move: "8@h5", ms: 0.354, note: "scores 16"}
- {seat: 1, move: "8@f1", ms: 0.177}
- {seat: 0, move: "6@e2", ms: 0.434, note: "scores 23"}
- {seat: 1, move: "7@b3", ms: 0.16}
- {seat: 0, move: "8@b2", ms: 0.346, note: "scores 21"}
- {seat: 1, move: "6@c7", ms: 0.161}
- {seat: 0, move: "4@a3", ms: 0.318, note: "scores 21"}
- {seat: 1, move: "1@f7", ms: 0.155}
- {seat: 0, move: "3@c3", ms: 0.313, note: "scores 26"}
- {seat: 1, move: "2@a4", ms: 0.138}
- {seat: 0, move: "7@e1", ms: 0.244, note: "scores 18"}
- {seat: 1, move: "4@h7", ms: 0.15}
- {seat: 0, move: "5@c2", ms: 0.351, note: "scores 17"}
- {seat: 1, move: "7@a7", ms: 0.171}
- {seat: 0, move: "9@b7", ms: 0.314, note: "scores 22"}
- {seat: 1, move: "9@a5", ms: 0.058}
- {seat: 0, move: "2@e3", ms: 0.3, note: "scores 15"}
- {seat: 1, move: "5@b6", ms: 0.154}
- {seat: 0, move: "3@a6", ms: 0.288, note: "scores 23"}
- {seat: 1, move: "6@f8", ms: 0.192}
- {seat: 0, move: "7@f9", ms: 0.311, note: "scores 14"}
- {seat: 1, move: "3@i8", ms: 0.156}
- {seat: 0, move: "5@f3", ms: 0.266, note: "scores 30"}
- {seat: 1, move: "2@b9", ms: 0.056}
- {seat: 0, move: "1@b8", ms: 0.159, note: "scores 12"}
- {seat: 1, move: "8@g7", ms: 0.038}
- {seat: 0, move: "3@g2", ms: 0.265, note: "nothing scores"}
- {seat: 1, move: "9@f4", ms: 0.335}
- {seat: 0, move: "8@d9", ms: 0.292, note: "scores 20"}
- {seat: 1, move: "5@i5", ms: 0.173}
- {seat: 0, move: "7@g5", ms: 0.252, note: "scores 20"}
- {seat: 1, move: "5@g1", ms: 0.128}
- {seat: 0, move: "9@e8", ms: 0.153, note: "scores 18"}
- {seat: 1, move: "4@i2", ms: 0.116}
- {seat: 0, move: "3@e7", ms: 0.264, note: "scores 17"}
- {seat: 1, move: "6@d6", ms: 0.158}
- {seat: 0, move: "1@e5", ms: 0.266, note: "scores 16"}
- {seat: 1, move: "2@i7", ms: 0.117}
- {seat: 0, move: "9@h2", ms: 0.168, note: "scores 16"}
- {seat: 1, move: "7@h8", ms: 0.127}
- {seat: 0, move: "8@i3", ms: 0.194, note: "scores 22"}
- {seat: 1, move: "6@g9", ms: 0.114}
- {seat: 0, move: "4@d8", ms: 0.157, note: "scores 19"}
- {seat: 1, move: "3@f5", ms: 0.038}
- {seat: 0, move: "7@d4", ms: 0.184, note: "scores 15"}
- {seat: 1, move: "8@e6", ms: 0.133}
- {seat: 0, move: "5@a8", ms: 0.195, note: "nothing scores"}
- {seat: 1, move: "9@i9", ms: 0.048}
- {seat: 0, move: "4@f6", ms: 0.258, note: "scores 46"}
- {seat: 0, move: "4@c9", ms: 0.201, note: "scores 12"}
- {seat: 0, move: "1@h9", ms: 0.155, note: "scores 28"}
- {seat: 0, move: "8@c8", ms: 0.157, note: "scores 32"}
result: {ranks: [1, 2], scores: [468, -18], reason: "finished"}
