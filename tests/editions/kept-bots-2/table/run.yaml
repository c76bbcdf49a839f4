format: "referee-run/2"
kind: "league"
game: "dominoes"
rules: 1
options: {}
seed: "eeef6b2a331f8b46394a82e70b6e2487"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
sandbox: false
entries:
- {name: "mine", hash: "65886aa69618d982eee6e488f5ea2cfe81c2935c4dc1b95f8ef41ea54da4bd83"}
- {name: "owl-4.0", hash: "4b48b100eacc96fa2bcdb482cc89082c3c26df034c724cdb30c077fedca11bc3"}
table: 2
fresh: false
versions:
- {name: "mine", joined: 0, active: true}
- {name: "owl-4.0", joined: 0, active: true}
reserved: ["mine", "owl-4.0"]
rounds:
- {sets: "1-2:0+1"}
digest: "b12329ecaeb74fe6fac24b6357646af77b4d5c44ddf68e94a9175e2cdd06dc56"
