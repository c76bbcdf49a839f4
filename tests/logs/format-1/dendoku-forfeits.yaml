format: "referee-log/1"
game: "dendoku"
rules: 1
options: {rack_size: 3, penalty: 5, diagonals: false, line_score: 10}
seed: "010"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
players:
- {name: "greedy", hash: "8e746b58b77bdfd8ba799dfacccd84343dc37299ded53e7cc02c0aebdd5649a6"}
- {name: "quits", hash: "e0a3f49e07fd575d72146d785a999c5f178dfc6b089d8445f7559755cf85bc4f"}
- {name: "random", hash: "d3d69eee9a007f595b148d70cd0ef29737cb594c5835e6f193121a2f33cdfbf9"}
- {name: "wrong", hash: "3da5ee142bda4757bbba6f7b8dd1a1d0cc9a3e988a73e60fb781c762427c7301"}
- {name: "random-2", hash: "d3d69eee9a007f595b148d70cd0ef29737cb594c5835e6f193121a2f33cdfbf9"}
deal: {first: 2, bag: [8, 1, 9, 9, 4, 6, 9, 1, 2, 6, 7, 9, 1, 5, 8, 4, 8, 1, 1, 2, 5, 3, 2, 8, 3, 1, 3, 7, 3, 5, 5, 6, 3, 6, 1, 8, 9, 7, 4, 9, 6, 6, 7, 4, 4, 2, 5, 5, 1, 2, 7, 9, 7, 8, 5, 8, 4, 5, 7, 7, 9, 5, 6, 2, 7, 2, 4, 8, 3, 3, 3, 4, 6, 4, 8, 6, 2, 9, 1, 3, 2]}
turns:
- {seat: 1, forfeit: "crash", at: "start", detail: "exited with status 0 when `ready` was expected"}
- {seat: 2, move: "1@h6", ms: 0.279}
- {seat: 3, move: "4@a1", ms: 0.24, note: "say \"no\" \\ żółw 🐢"}
- {seat: 4, move: "2@h7", ms: 0.175}
- {seat: 0, move: "6@b1", ms: 0.348, note: "nothing scores"}
- {seat: 2, move: "9@h3", ms: 0.172}
- {seat: 3, move: "6@d2", ms: 0.153, note: "say \"no\" \\ żółw 🐢"}
- {seat: 4, move: "1@a9", ms: 0.866}
- {seat: 0, move: "1@c1", ms: 0.529, note: "scores 10"}
- {seat: 2, move: "8@f5", ms: 0.218}
- {seat: 3, forfeit: "illegal", detail: "'oops' is not legal: a move is a number from 1 to 9 and a square from a1 to i9, such as 5@e3; legal moves: 5@d1 5@e1 5@f1 5@g1 5@h1 5@i1 5@a2 5@b2 …"}
- {seat: 4, move: "3@b6", ms: 0.193}
- {seat: 0, move: "2@d1", ms: 0.275, note: "nothing scores"}
- {seat: 2, move: "8@i8", ms: 0.227}
- {seat: 4, move: "3@a7", ms: 0.261}
- {seat: 0, move: "1@d3", ms: 0.272, note: "scores 10"}
- {seat: 2, move: "4@b4", ms: 0.207}
- {seat: 4, move: "9@c8", ms: 0.142}
- {seat: 0, move: "7@b5", ms: 0.225, note: "scores 10"}
- {seat: 2, move: "5@d4", ms: 0.191}
- {seat: 4, move: "7@g8", ms: 0.139}
- {seat: 0, move: "3@h8", ms: 0.251, note: "scores 10"}
- {seat: 2, move: "2@g5", ms: 0.132}
- {seat: 4, move: "5@i7", ms: 0.099}
- {seat: 0, move: "1@g7", ms: 0.28, note: "scores 10"}
- {seat: 2, move: "3@e4", ms: 0.173}
- {seat: 4, move: "9@e5", ms: 0.141}
- {seat: 0, move: "6@f4", ms: 0.284, note: "scores 10"}
- {seat: 2, move: "8@e2", ms: 0.148}
- {seat: 4, move: "9@d7", ms: 0.109}
- {seat: 0, move: "6@a8", ms: 0.178, note: "scores 10"}
- {seat: 2, move: "6@i9", ms: 0.128}
- {seat: 4, move: "7@e9", ms: 0.106}
- {seat: 0, move: "4@f2", ms: 0.127, note: "scores 10"}
- {seat: 2, move: "3@i1", ms: 0.126}
- {seat: 4, move: "2@a4", ms: 0.104}
- {seat: 0, move: "5@b8", ms: 0.156, note: "scores 10"}
- {seat: 2, move: "4@g9", ms: 0.151}
- {seat: 4, move: "6@h5", ms: 0.099}
- {seat: 0, move: "2@e6", ms: 0.193, note: "scores 10"}
- {seat: 2, move: "7@i4", ms: 0.096}
- {seat: 4, move: "9@g4", ms: 0.109}
- {seat: 0, move: "7@f6", ms: 0.67, note: "scores 10"}
- {seat: 2, move: "4@c7", ms: 0.147}
- {seat: 4, move: "5@h2", ms: 0.11}
- {seat: 0, move: "8@h4", ms: 0.221, note: "scores 20"}
- {seat: 2, move: "5@e3", ms: 0.159}
- {seat: 4, move: "1@f8", ms: 0.116}
- {seat: 0, move: "7@h1", ms: 0.194, note: "scores 10"}
- {seat: 2, move: "7@a3", ms: 0.128}
- {seat: 4, move: "1@i2", ms: 0.12}
- {seat: 0, move: "5@g6", ms: 0.291, note: "scores 10"}
- {seat: 2, move: "8@c3", ms: 0.173}
- {seat: 4, move: "9@a2", ms: 0.122}
- {seat: 0, move: "9@f1", ms: 0.175, note: "nothing scores"}
- {seat: 2, move: "6@e7", ms: 0.127}
- {seat: 4, move: "2@c9", ms: 0.684}
- {seat: 0, move: "8@g1", ms: 0.168, note: "scores 10"}
- {seat: 2, move: "3@c2", ms: 0.142}
- {seat: 4, move: "4@i3", ms: 0.115}
- {seat: 0, move: "3@f3", ms: 0.21, note: "scores 20"}
- {seat: 2, move: "4@d8", ms: 0.191}
- {seat: 4, move: "5@f9", ms: 0.131}
- {seat: 2, move: "8@d9", ms: 0.085}
- {seat: 4, move: "6@c6", ms: 0.18}
- {seat: 2, move: "2@b2", ms: 0.08}
- {seat: 4, move: "6@g3", ms: 0.079}
result: {ranks: [1, 5, 2, 4, 3], scores: [165, -15, 45, -15, 25], reason: "finished"}
