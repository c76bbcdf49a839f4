format: "referee-run/2"
kind: "contest"
game: "dominoes"
rules: 1
options: {}
seed: "3d8a61f07be24c95a1d0e7c2b49f5a86"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
sandbox: false
entries:
- {name: "Otter", hash: "6dac013f292b9a073efd411130a0e62b303f31d65abb72ab4fe9fafa4451d5c8"}
- {name: "Zoë", hash: "6dac013f292b9a073efd411130a0e62b303f31d65abb72ab4fe9fafa4451d5c8", params: {"place": "1"}}
- {name: "Wren", hash: "6dac013f292b9a073efd411130a0e62b303f31d65abb72ab4fe9fafa4451d5c8", params: {"place": "2"}}
- {name: "Lynx", hash: "cc984bbdf28b1cf44cf39e8c1bbe7cdf6a61953045c7eed825920e7aa6b62b88"}
- {name: "heavy", hash: "784db35861a73b623662eafe89d2853c304dee22114b6ec5bae9ffa539d7a279"}
name: "Stored"
seed_hash: "dd72d4728851d0449016651e2e5a58c18e9d5ebdbef2b532e4ba66ab16490ac2"
stages:
- {name: "marks", format: "benchmark", games: 2, table: 2, advance: 4, against: [{"name": "heavy", "bot": "heavy", "mark": "50%"}]}
- {name: "groups", format: "round-robin", games: 2, table: 2, advance: 2, groups: 2}
- {name: "final", format: "single-elimination", games: 2, table: 2, extra_sets: 10, third_place: false}
roster: true
rulings: []
until: "marks"
