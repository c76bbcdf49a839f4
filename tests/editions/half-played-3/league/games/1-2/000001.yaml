format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "bfbd6e8109fdbae3ad92168da6c43352"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
set: 1
players:
- {name: "picker", hash: "6dac013f292b9a073efd411130a0e62b303f31d65abb72ab4fe9fafa4451d5c8"}
- {name: "quitter", hash: "cc984bbdf28b1cf44cf39e8c1bbe7cdf6a61953045c7eed825920e7aa6b62b88"}
deal: {first: 0, hands: [["0-1", "1-6", "2-2", "2-4", "2-6", "3-5", "5-6"], ["0-4", "1-3", "2-5", "3-4", "3-6", "4-6", "5-5"]], opening: "1-6", boneyard: ["3-3", "2-3", "0-2", "6-6", "0-6", "1-2", "0-0", "4-5", "0-3", "0-5", "1-5", "1-1", "4-4", "1-4"]}
turns:
- {seat: 1, move: "resign", resigned: true, ms: 0.177}
result: {ranks: [1, 2], scores: [-38, -51], reason: "forfeit"}
