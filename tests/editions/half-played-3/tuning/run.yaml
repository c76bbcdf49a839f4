format: "referee-run/3"
kind: "tuning"
game: "dominoes"
rules: 1
options: {}
seed: "5"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
sandbox: false
entries:
- {name: "tuned", hash: "6dac013f292b9a073efd411130a0e62b303f31d65abb72ab4fe9fafa4451d5c8"}
- {name: "start", hash: "6dac013f292b9a073efd411130a0e62b303f31d65abb72ab4fe9fafa4451d5c8", params: {"place": "0"}}
- {name: "trial-a", hash: "6dac013f292b9a073efd411130a0e62b303f31d65abb72ab4fe9fafa4451d5c8"}
- {name: "trial-b", hash: "6dac013f292b9a073efd411130a0e62b303f31d65abb72ab4fe9fafa4451d5c8"}
fresh: false
bot: "picker"
parameters: {place: "0:0:3"}
games: 8
confirm_games: 8
digest: "749bb3babc78698c4c16c568fc7cbd46f64d9117e5efaf2133ba0f0d4bdfffc2"
