format: "referee-run/2"
kind: "match"
game: "chess"
rules: 1
options: {}
seed: "1"
limits: {move_ms: 1000, bank_ms: 8000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1, increment_ms: 80}
sandbox: false
deals: {hash: "a4a1adebb6ac23ebe738105dce7d71399b247a9c8ef13c5dc97eccc4170cbc13", count: 1}
entries:
- {name: "a", hash: "9e5869dbaf6ed44eef76b077f17f30c4d7e60a0ec891f166e7a46e638577929b"}
- {name: "b", hash: "9e5869dbaf6ed44eef76b077f17f30c4d7e60a0ec891f166e7a46e638577929b"}
games: 2
sprt: null
fresh: false
finished: true
digest: "2f8d6afdb11c7810e9a6eead2a6a6392843d49caaa6d95f567943219c1e07fcf"
