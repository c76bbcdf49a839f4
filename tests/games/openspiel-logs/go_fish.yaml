format: "referee-log/1"
game: "openspiel:go_fish"
rules: 1
openspiel: "2.0.2"
options: {ask_after_empty_draw: true, end_on_first_out: false, initial_cards: 3, most_books_wins: true, ranks: 5, suits: 4}
seed: "2"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
players:
- {name: "A", hash: "d3d69eee9a007f595b148d70cd0ef29737cb594c5835e6f193121a2f33cdfbf9"}
- {name: "B", hash: "d3d69eee9a007f595b148d70cd0ef29737cb594c5835e6f193121a2f33cdfbf9"}
deal: {seed: "541d4713036a3ce988b8510f40a35ea4"}
turns:
- {seat: 0, move: "1b", ms: 0.773}
- {seat: 0, move: "1b", ms: 0.132}
- {seat: 1, move: "0e", ms: 0.184}
- {seat: 1, move: "0c", ms: 0.167}
- {seat: 0, move: "1d", ms: 0.143}
- {seat: 1, move: "0b", ms: 0.135}
- {seat: 1, move: "0e", ms: 0.074}
- {seat: 0, move: "1c", ms: 0.09}
- {seat: 0, move: "1d", ms: 0.089}
- {seat: 0, move: "1d", ms: 0.064}
- {seat: 1, move: "0b", ms: 0.087}
- {seat: 0, move: "1a", ms: 0.078}
- {seat: 0, move: "1a", ms: 0.054}
- {seat: 1, move: "0e", ms: 0.079}
- {seat: 0, move: "1a", ms: 0.074}
- {seat: 0, move: "1a", ms: 0.051}
- {seat: 1, move: "0b", ms: 0.059}
- {seat: 1, move: "0e", ms: 0.066}
- {seat: 0, move: "1a", ms: 0.081}
- {seat: 0, move: "1c", ms: 0.043}
- {seat: 0, move: "1e", ms: 0.114}
result: {ranks: [1, 2], scores: [1, -1], reason: "finished"}
