format: "referee-run/3"
kind: "match"
game: "lightcycles"
rules: 1
options: {}
seed: "5"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
sandbox: false
deals: {hash: "765859764b66f10221685887454570d79eab3b721d0d446235aeb338a73b63ba", count: 1}
entries:
- {name: "a", hash: "6dac013f292b9a073efd411130a0e62b303f31d65abb72ab4fe9fafa4451d5c8", limits: {"increment_ms": 1000}}
- {name: "b", hash: "6dac013f292b9a073efd411130a0e62b303f31d65abb72ab4fe9fafa4451d5c8", params: {"place": "1"}}
fresh: false
games: 2
sprt: null
finished: true
digest: "131d6203750b498bfdadfcc20eeec6334b120e00b8874ba9faca157e6ef3cbea"
