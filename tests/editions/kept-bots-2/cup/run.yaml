format: "referee-run/2"
kind: "contest"
game: "dominoes"
rules: 1
options: {}
seed: "a0764994b0a19940786bf955c01d49c0"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
sandbox: false
entries:
- {name: "ann", hash: "41b24ab76c6c60cde5dcac3673657a341675451010aac07f4f70e259844146d1", draw: 1}
- {name: "bob", hash: "c7d0308377bdbec79473eeb37bcaefda737538dc3c9c729bbfc724af31e94b40", draw: 1}
- {name: "owl-4.0", hash: "4b48b100eacc96fa2bcdb482cc89082c3c26df034c724cdb30c077fedca11bc3"}
name: "contest"
seed_hash: "bba382f1bd0a9b8a460148d4e138fac19f37e8ad826aff1404e0517faa50b928"
stages:
- {name: "marks", format: "benchmark", games: 2, table: 2, against: [{"name": "owl-4.0", "bot": "owl-4.0", "mark": "50%"}]}
rulings: []
digest: "892ec86613721e659a42b61969f9098048c5034fa8ab1b8aa55fe189970f65a5"
