format: "referee-run/2"
kind: "league"
game: "dominoes"
rules: 1
options: {}
seed: "443eca212d1011b0e16e22972a409b2d"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
sandbox: false
entries:
- {name: "ann", hash: "41b24ab76c6c60cde5dcac3673657a341675451010aac07f4f70e259844146d1"}
- {name: "bob", hash: "c7d0308377bdbec79473eeb37bcaefda737538dc3c9c729bbfc724af31e94b40"}
table: 2
fresh: false
versions:
- {name: "ann", joined: 0, active: true}
- {name: "bob", joined: 0, active: true}
rounds:
- {sets: "1-2:0+1"}
digest: "be20df72187d7e66a8c571e01269c282e966d9a641ace06b1509bc258b966f14"
