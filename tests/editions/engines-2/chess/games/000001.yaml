format: "referee-log/1"
game: "chess"
rules: 1
options: {}
seed: "88aff6659efa2cfdf36fe4fae134f58c"
fixed_deal: true
limits: {move_ms: 1000, bank_ms: 8000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1, increment_ms: 80}
set: 1
players:
- {name: "a", hash: "9e5869dbaf6ed44eef76b077f17f30c4d7e60a0ec891f166e7a46e638577929b"}
- {name: "b", hash: "9e5869dbaf6ed44eef76b077f17f30c4d7e60a0ec891f166e7a46e638577929b"}
deal: {fen: "6k1/8/8/8/8/8/1R6/K7 w - - 96 81"}
turns:
- {seat: 0, move: "a1a2", ms: 0.125}
- {seat: 1, move: "g8f7", ms: 0.113}
- {seat: 0, move: "a2a1", ms: 0.155}
- {seat: 1, move: "f7e6", ms: 0.128}
result: {ranks: [1, 1], scores: [0.5, 0.5], reason: "fifty_moves"}
