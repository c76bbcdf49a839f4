format: "referee-run/1"
kind: "contest"
game: "dominoes"
rules: 1
options: {}
seed: "4f9a1c7e52b8d3069ae1f47c20b5d98e"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
sandbox: false
name: "Cup"
seed_hash: "4f30eaae2744f525fc2f56c4f922c7d085dc458bb3c75fe2d94913d3464d7878"
entries:
- {name: "e", hash: "fa21c230e6a713d1f63fe3547b4e849ca4b07dcdae75d155415fdaa5425a3382", draw: 1}
- {name: "d", hash: "415ebdbaaf6b257fa38300c4d66cd55de923935ea42614a6508952328b412047", draw: 1}
- {name: "c", hash: "52ef33b3b067060258bf1bbddde187e6fdc65c32a1f721095013c4f8d75a735c", draw: 1}
- {name: "a", hash: "bef03955c5610f0159dc6d8dde3b733f77609bf601e6d6f0a9532268123b4e67", draw: 1}
- {name: "b", hash: "5a8acfca08fdf59a6022c253a6cfa3eaa651feb21499dcb1a908e626a5f5200b", draw: 1}
- {name: "broken", hash: "7a0d527de440c8bbc94d19742fe2792b41cb1eff5a32101cdd1d328d9886f794", draw: 1, left_out: "broken.py does not compile"}
stages:
- {name: "heats", format: "swiss", games: 2, table: 2, rounds: 2, advance: 3, third_place: false, extra_sets: 10}
- {name: "finals", format: "double-elimination", games: 2, table: 2, third_place: false, extra_sets: 1}
rulings:
- {kind: "redo", stage: 1, round: 2, replaced: {"e": "74ea40d412132033aadde26fa0021c4aaaab6062f6f9cc4f368f18903d51c074"}}
- {kind: "withdrawn", stage: 1, round: 2, name: "e", played: {"1": [[1, 1]]}}
digest: "0955d8da3d070be8f416c73bf6328ec444551867b51245be34a2108dbd7d923e"
