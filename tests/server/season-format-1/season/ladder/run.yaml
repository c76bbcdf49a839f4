format: "referee-run/3"
kind: "league"
game: "dominoes"
rules: 1
options: {}
seed: "598bdde580acb79f504c47a28fec8a9b"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
sandbox: true
entries:
- {name: "Owl", hash: "e641656a1a1dc01ad585404e259138fa6a727b8a0a1959ef70634f22d6661eed"}
- {name: "Fox", hash: "e992410057a5651d1282238619e5ede640ed4e76e21abf755f68ecd8c48ea660"}
name: "Cup"
roster: true
salted: true
table: 2
fresh: false
versions:
- {name: "Owl", joined: 0, active: false, replaced: {"name": "Owl", "hash": "e44e2997c81b4ba09c38e4148e37775c6abd6879e2b0a3156e2f5206e7dd662e"}}
- {name: "Owl", joined: 0, active: true}
- {name: "Fox", joined: 0, active: true}
reserved: ["Owl", "Fox"]
rounds:
- {sets: "2-3:0+8"}
- {sets: "2-3:8+8"}
digest: "7f68c9ca9c2c3e5499d01b89ea94a220dd132addce77c9f945ac2fb2c01eec20"
