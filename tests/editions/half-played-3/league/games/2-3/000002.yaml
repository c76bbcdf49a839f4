format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "431b23464184313beb1ab104cf345ce8"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
set: 1
players:
- {name: "quitter", hash: "cc984bbdf28b1cf44cf39e8c1bbe7cdf6a61953045c7eed825920e7aa6b62b88"}
- {name: "heavy", hash: "784db35861a73b623662eafe89d2853c304dee22114b6ec5bae9ffa539d7a279"}
deal: {first: 0, hands: [["0-0", "0-4", "0-5", "1-6", "2-5", "3-6", "4-4"], ["0-3", "1-2", "1-5", "3-5", "4-5", "4-6", "5-6"]], opening: "2-5", boneyard: ["3-4", "5-5", "1-4", "1-3", "2-6", "1-1", "3-3", "0-1", "2-3", "2-4", "2-2", "0-6", "6-6", "0-2"]}
turns:
- {seat: 1, move: "5-6R", ms: 0.084, note: "sheds a tile of weight 11"}
- {seat: 0, move: "resign", resigned: true, ms: 0.196}
result: {ranks: [2, 1], scores: [-33, -39], reason: "forfeit"}
