format: "referee-run/1"
kind: "match"
game: "dominoes"
rules: 1
options: {}
seed: "stored"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
sandbox: false
entries:
- {name: "first", hash: "efda90ab58afb5de529c0904bc7de677ac0b3308677dc70f9a35c42ef747d5e9"}
- {name: "last", hash: "1938ba43c1ff385fc57985beb68c1b166e01352c4ba8aee95e547c7a185a0edd"}
games: 4
sprt: null
fresh: false
finished: true
