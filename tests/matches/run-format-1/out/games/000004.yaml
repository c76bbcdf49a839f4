format: "referee-log/1"
game: "dominoes"
rules: 1
options: {}
seed: "4b28d266cbd21fa1e42c376064238e58"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
set: 2
players:
- {name: "last", hash: "1938ba43c1ff385fc57985beb68c1b166e01352c4ba8aee95e547c7a185a0edd"}
- {name: "first", hash: "efda90ab58afb5de529c0904bc7de677ac0b3308677dc70f9a35c42ef747d5e9"}
deal: {first: 0, hands: [["0-0", "0-1", "1-5", "3-4", "3-6", "4-6", "5-5"], ["0-2", "1-3", "1-4", "1-6", "2-5", "4-4", "6-6"]], opening: "0-0", boneyard: ["0-4", "0-3", "3-3", "2-3", "5-6", "0-5", "4-5", "2-6", "3-5", "0-6", "1-2", "1-1", "2-4", "2-2"]}
turns:
- {seat: 1, move: "0-2L", ms: 0.234}
- {seat: 0, move: "0-1R", ms: 0.223}
- {seat: 1, move: "1-3R", ms: 0.158}
- {seat: 0, move: "3-6R", ms: 0.3}
- {seat: 1, move: "1-6R", ms: 0.237}
- {seat: 0, move: "1-5R", ms: 0.171}
- {seat: 1, move: "2-5L", ms: 0.134}
- {seat: 0, move: "5-5R", ms: 0.132}
- {seat: 1, move: "5-6L", ms: 0.195}
- {seat: 0, move: "4-6L", ms: 0.193}
- {seat: 1, move: "0-4L", ms: 0.148}
- {seat: 0, move: "0-5R", ms: 0.146}
- {seat: 0, move: "0-3R", ms: 0.246}
- {seat: 1, move: "3-3R", ms: 0.269}
- {seat: 0, move: "3-4R", ms: 0.187}
- {seat: 1, move: "1-4R", ms: 0.696}
- {seat: 0, move: "0-6L", ms: 0.324}
- {seat: 1, move: "1-2R", ms: 0.216}
- {seat: 0, move: "2-6R", ms: 0.285}
- {seat: 1, move: "6-6L", ms: 0.202}
result: {ranks: [1, 2], scores: [-11, -31], reason: "blocked"}
