format: "referee-run/3"
kind: "league"
game: "dominoes"
rules: 1
options: {}
seed: "5"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
sandbox: false
entries:
- {name: "picker", hash: "6dac013f292b9a073efd411130a0e62b303f31d65abb72ab4fe9fafa4451d5c8"}
- {name: "quitter", hash: "cc984bbdf28b1cf44cf39e8c1bbe7cdf6a61953045c7eed825920e7aa6b62b88"}
- {name: "heavy", hash: "784db35861a73b623662eafe89d2853c304dee22114b6ec5bae9ffa539d7a279"}
table: 2
fresh: false
versions:
- {name: "picker", joined: 0, active: true}
- {name: "quitter", joined: 0, active: true}
- {name: "heavy", joined: 0, active: true}
reserved: ["picker", "quitter", "heavy"]
rounds:
- {sets: "1-2:0+1 1-3:0+1 2-3:0+1"}
digest: "0b7446bce632cfc157924541b6c9a7385855daec3f9d515019b0cb7b0fcd0e74"
