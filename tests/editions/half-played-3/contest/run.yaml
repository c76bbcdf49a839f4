format: "referee-run/3"
kind: "contest"
game: "dominoes"
rules: 1
options: {}
seed: "3d8a61f07be24c95a1d0e7c2b49f5a86"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
sandbox: false
entries:
- {name: "Otter", hash: "0ad2ce428d73ba5d13d247e08a97a9f49f359b79d503eb1ad0ac25d2973a4dc2"}
- {name: "Zoë", hash: "fd34d294b82d47f54b13eb4501e4de0a33ffb696da8e09d711ae5672ada751a6", params: {"place": "1"}}
- {name: "Wren", hash: "30435da05aa2db93a5ff6b146c5d0d9c0c2ea5ceaa5539d68e9ff0d268b88ced", params: {"place": "2"}}
- {name: "Lynx", hash: "e048ceb9b32faf47595506bf8f14f44dd4eca4ffe8d9970b2d4d39b250dc3b38"}
- {name: "heavy", hash: "784db35861a73b623662eafe89d2853c304dee22114b6ec5bae9ffa539d7a279"}
name: "Stored"
seed_hash: "dd72d4728851d0449016651e2e5a58c18e9d5ebdbef2b532e4ba66ab16490ac2"
stages:
- {name: "marks", format: "benchmark", games: 2, table: 2, advance: 4, against: [{"name": "heavy", "bot": "heavy", "mark": "50%"}]}
- {name: "groups", format: "round-robin", games: 2, table: 2, advance: 2, groups: 2}
- {name: "final", format: "single-elimination", games: 2, table: 2, extra_sets: 10, third_place: false}
roster: true
salted: true
rulings: []
until: "marks"
