format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "36e3caf36df9418b98e84b6ea9a1011b"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 1
players:
- {name: "first", hash: "efda90ab58afb5de529c0904bc7de677ac0b3308677dc70f9a35c42ef747d5e9"}
- {name: "last", hash: "1938ba43c1ff385fc57985beb68c1b166e01352c4ba8aee95e547c7a185a0edd"}
deal: {first: 0, hands: [["0-4", "1-3", "1-6", "2-4", "2-5", "3-4", "4-4"], ["0-0", "1-1", "1-2", "2-6", "3-5", "4-5", "5-6"]], opening: "4-4", boneyard: ["2-2", "3-3", "0-1", "3-6", "2-3", "0-2", "4-6", "0-5", "0-6", "0-3", "5-5", "1-4", "6-6", "1-5"]}
turns:
- {seat: 1, move: "4-5R", ms: 0.149}
- {seat: 0, move: "0-4L", ms: 0.217}
- {seat: 1, move: "5-6R", ms: 0.191}
- {seat: 0, move: "1-6R", ms: 0.253}
- {seat: 1, move: "1-2R", ms: 0.208}
- {seat: 0, move: "2-4R", ms: 0.193}
- {seat: 1, move: "0-0L", ms: 0.126}
- {seat: 0, move: "3-4R", ms: 0.215}
- {seat: 1, move: "3-5R", ms: 0.215}
- {seat: 0, move: "2-5R", ms: 0.181}
- {seat: 1, move: "2-6R", ms: 0.194}
- {seat: 0, move: "0-1L", ms: 0.215}
- {seat: 1, move: "3-6R", ms: 0.742}
- {seat: 0, move: "1-3L", ms: 0.195}
- {seat: 1, move: "3-3R", ms: 0.183}
- {seat: 0, move: "2-3L", ms: 0.244}
- {seat: 1, move: "0-2L", ms: 0.224}
- {seat: 1, move: "0-5L", ms: 0.171}
- {seat: 0, move: "0-3R", ms: 0.342}
- {seat: 1, move: "5-5L", ms: 0.271}
- {seat: 0, move: "0-6R", ms: 0.216}
- {seat: 0, move: "4-6R", ms: 0.171}
- {seat: 1, move: "1-4R", ms: 0.34}
- {seat: 1, move: "1-1R", ms: 0.22}
result: {ranks: [2, 1], scores: [-16, 0], reason: "out"}
