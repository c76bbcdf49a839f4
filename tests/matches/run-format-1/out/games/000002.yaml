format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "36e3caf36df9418b98e84b6ea9a1011b"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 1
players:
- {name: "last", hash: "1938ba43c1ff385fc57985beb68c1b166e01352c4ba8aee95e547c7a185a0edd"}
- {name: "first", hash: "efda90ab58afb5de529c0904bc7de677ac0b3308677dc70f9a35c42ef747d5e9"}
deal: {first: 0, hands: [["0-4", "1-3", "1-6", "2-4", "2-5", "3-4", "4-4"], ["0-0", "1-1", "1-2", "2-6", "3-5", "4-5", "5-6"]], opening: "4-4", boneyard: ["2-2", "3-3", "0-1", "3-6", "2-3", "0-2", "4-6", "0-5", "0-6", "0-3", "5-5", "1-4", "6-6", "1-5"]}
turns:
- {seat: 1, move: "4-5L", ms: 0.179}
- {seat: 0, move: "3-4R", ms: 0.165}
- {seat: 1, move: "3-5L", ms: 0.116}
- {seat: 0, move: "1-3R", ms: 0.228}
- {seat: 1, move: "1-1R", ms: 0.117}
- {seat: 0, move: "1-6R", ms: 0.142}
- {seat: 1, move: "2-6R", ms: 0.111}
- {seat: 0, move: "2-5R", ms: 0.104}
- {seat: 1, move: "5-6R", ms: 0.1}
- {seat: 1, move: "3-3L", ms: 0.108}
- {seat: 0, move: "3-6R", ms: 0.181}
- {seat: 1, move: "2-3L", ms: 0.217}
- {seat: 0, move: "2-4L", ms: 0.133}
- {seat: 0, move: "0-4L", ms: 0.092}
- {seat: 1, move: "0-0L", ms: 0.129}
- {seat: 0, move: "0-1L", ms: 0.102}
- {seat: 1, move: "1-2L", ms: 0.127}
- {seat: 0, move: "2-2L", ms: 0.117}
result: {ranks: [1, 2], scores: [0, -2], reason: "out"}
